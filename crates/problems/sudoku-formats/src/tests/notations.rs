//! The notations of other programs, and records that are not understood.

use super::*;
use crate::parse_puzzle;
use arcwise_core::{Domain, Var};
use arcwise_sudoku::Cell;

const LAYOUT: &str =
    "111112222111122222333333333444555666444555666444555666777888999777888999777888999";

fn rule_count(text: &str) -> usize {
    parse_puzzle(text).unwrap().rules().added().len()
}

#[test]
fn hodoku_lines_keep_placed_digits_and_deleted_candidates() {
    let placed = PUZZLE.replace('7', "+7");
    check([
        (format!("{PUZZLE}\n:0000:x:{placed}:::\n{placed}\n"), &[PUZZLE; 3]),
        (
            format!(":0000:x:{}:::\n:0000:x:{PUZZLE}:51::\n", &PUZZLE[1..]),
            &["!80 cells", "!deleted candidate"],
        ),
    ]);
    let puzzle = parse_puzzle(&format!(":0300-1:5:{placed}:512 912:311::")).unwrap();
    assert_eq!(puzzle.givens().domains(), [(Var::new(1), Domain::from([1, 2, 3, 4, 6, 7, 8]))]);
}

#[test]
fn both_killer_strings_give_the_same_cages() {
    let short = "F<<".repeat(27);
    let numbers: String = (0..81).map(|cell| format!("{}:", 15 * 256 + cell / 3)).collect();
    let long = format!("3x3::k:{numbers}");
    assert_eq!((rule_count(&short), rule_count(&long.replace("::", ":d:"))), (27, 28));
    assert_eq!(
        rule_count(
            &format!("{}{}", "F".repeat(9), "^".to_owned() + &"`".repeat(8)).repeat(5)[..81]
        ),
        45
    );
    assert_eq!(parse_puzzle(&format!("7,{short}")).unwrap(), parse_puzzle(&long).unwrap());
    check([
        (format!("{}\n{}\n", &short[1..], short.replacen('F', ">", 1)), &["!80 cells", "!r1c1"]),
        (format!("{long}1:\n"), &["!82 cells"]),
    ]);
}

#[test]
fn a_jigsaw_keeps_its_layout_anywhere_in_a_list() {
    let letters: String = LAYOUT.bytes().map(|label| char::from(label + 16)).collect();
    for (joint, layout) in [(" ", LAYOUT), (",", &letters), ("", LAYOUT)] {
        let text = format!("{PUZZLE}\n{PUZZLE}{joint}{layout}\n");
        let puzzle =
            Reader::new(Cursor::new(text), ReadOptions::default()).nth(1).unwrap().unwrap();
        assert!(
            puzzle.rules().regions().iter().any(
                |region| region.contains(&Cell::new(0, 0)) && region.contains(&Cell::new(0, 4))
            )
        );
    }
    check([
        (format!("{PUZZLE} {}\n", LAYOUT.replacen('2', "1", 1)), &["!10 cells, not 9"]),
        (laid_out(LAYOUT, "ccccccccc", "."), &["!regions of a jigsaw"]),
    ]);
}

#[test]
fn solo_ids_and_sudokuwiki_strings_are_read_or_named() {
    let pair = |cell: char| {
        let bits = cell.to_digit(10).map_or(1022, |value| 1 << value | 1);
        [bits / 32, bits % 32].map(|digit| char::from_digit(digit, 32).unwrap())
    };
    let packed: String = PUZZLE.chars().flat_map(pair).collect();
    let wiki = "https://www.sudokuwiki.org";
    check([
        ("2x2:a3_2_1b3b4b2_1b\n2x2:a3_2_1b3\n".into(), &[SMALL, "!16 cells"]),
        ("3x3#123456789012345\n9j:a1b2,c3d\n".into(), &["!Solo random seed", "!Solo's jigsaws"]),
        (format!("{wiki}/sudoku.htm?bd={packed}\n{packed}\n"), &[PUZZLE; 2]),
        (format!("S9B{packed}\n{wiki}/jigsaw.aspx?shape=3&bd={PUZZLE}\n"), &["!SudokuWiki"; 2]),
        ("https://example.org/penpa-edit/#m=edit&p=7VRNb5tA\n".into(), &["!Penpa+"]),
    ]);
    assert_eq!(
        (
            rule_count("2x2x:a3_2_1b3b4b2_1b"),
            rule_count(&format!("{wiki}/sudokux.aspx?bd={PUZZLE}"))
        ),
        (1, 1)
    );
}

#[test]
fn no_record_vanishes() {
    let code = "Ky5Nyc8u1TEBQmMLHQMdQxC0NABjI3MQMoDCkMySnFQrBR3H0pKM";
    let long = "1".repeat(2 << 20);
    check([
        (format!("https://example.org/?p={code}\n{PUZZLE}\n"), &["!no puzzle", PUZZLE]),
        (format!("https://example.org/the-hardest-sudokus-t6539.html\n{PUZZLE}\n"), &[PUZZLE]),
        (format!("id,puzzle\n#1,{PUZZLE}\n#2,lost\n#3,{SMALL}\n"), &[PUZZLE, "!no puzzle", SMALL]),
        (format!("id,puzzle\n1,lost\n2,{PUZZLE}\n"), &["!no puzzle", PUZZLE]),
        (format!("#1 easy\n#{PUZZLE}\n# 2,{PUZZLE}\n#3 {PUZZLE}\n"), &[PUZZLE]),
        (format!("{PUZZLE}\n{long}\n# {long}\n{PUZZLE}\n"), &[PUZZLE, "!limit of 1 MiB", PUZZLE]),
    ]);
}

#[test]
fn files_for_other_solvers_are_refused_once() {
    check([
        ("% x\narray [1..2] of int: a = [1,2];\nsolve satisfy;\n".into(), &["!arcwise flatzinc"]),
        ("var 1..9: x :: output_var;\n".into(), &["!arcwise flatzinc"]),
        ("include \"globals.mzn\";\nint: n = 9;\n".into(), &["!minizinc --solver"]),
        ("c 1 2 3 4\np cnf 4 1\n1 -2 3 4 0\n".into(), &["!DIMACS"]),
        (format!("var puzzle = \"{PUZZLE}\";\nsolve this:\n{PUZZLE}\n"), &[PUZZLE; 2]),
    ]);
}

#[test]
fn an_exact_cover_file_names_its_command() {
    let named: &[_] = &["!line 2: this is an exact-cover problem"];
    let queens = "| Queens\nr1 r2 c1 c2 | a1 a2\nr1 c1 a1\nr1 c2 a2\nr2 c1 a2\nr2 c2\nr2 c2 a1\n";
    check([
        (queens.into(), named),
        ("\nday 2:3|night | nurse\nday nurse:ann\nnight\n".into(), named),
        ("A B C D\nC D A B\nB A D C\nD C B A\n".into(), &["ABCDCDABBADCDCBA"]),
        (format!("An easy puzzle\neasy\n{PUZZLE}\n{}", "easy\n".repeat(5)), &[PUZZLE]),
    ]);
}

#[test]
fn a_jigsaw_layout_by_itself_is_no_puzzle() {
    const REGIONS: &str =
        "111222333111222333114222333144555666444555666447555669477888699777888999777888999";
    let relabelled = |first: u8| -> String {
        REGIONS.bytes().map(|label| char::from(label - b'1' + first)).collect()
    };
    for layout in [b'0', b'1', b'A', b'a'].map(relabelled) {
        let rows = |cells: &str| laid_out(cells, "c,c,c,c,c,c,c,c,c", "0");
        let named: &[_] = &[PUZZLE, "!regions of a jigsaw"];
        check([
            (format!("{PUZZLE}\n{layout}\n"), named),
            (format!("{}\n{}", rows(PUZZLE), rows(&layout)), named),
            (laid_out(&format!("{PUZZLE}{layout}"), "ccccccccc", "."), named),
            (
                format!("{PUZZLE}\n{PUZZLE}\n{layout}\n{PUZZLE}\n"),
                &[PUZZLE, PUZZLE, named[1], PUZZLE],
            ),
        ]);
    }
    check([(format!("{SMALL}\n1112132233243444\n"), &[SMALL, "!regions of a jigsaw"])]);
}
