<?xml version='1.0'?>
<opensudoku><game data='...26.7.168..7..9.19...45..82.1...4...46.29...5...3.28..93...74.4..5..367.3.18...'/><game data='version: 1&#10;1|-|0|'/><puzzle>.321..3..4..21..</puzzle></opensudoku>
