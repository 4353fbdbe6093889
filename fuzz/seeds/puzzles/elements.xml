<?xml version="1.0"?>
<puzzles><sudoku type="x"><grid><row>.321</row><row>..3.</row><row>.4..</row><row>21..</row></grid><solution>4321123434122143</solution><cage/></sudoku><puzzle><![CDATA[.321..3..4..21..]]></puzzle></puzzles>
<!DOCTYPE ksudoku>
<ksudoku><game/></ksudoku>
