//! `arcwise convert`.

use crate::support::{PUZZLE, SOLUTION, arcwise, text};

#[test]
fn every_text_format_converts_back() {
    let input = text(&[PUZZLE, "too short", ".321..3..4..21..", SOLUTION]);
    for format in ["line", "grid", "brackets", "json", "csv"] {
        let written = arcwise(&["convert", "--to", format], input.as_str());
        let read = arcwise(&["convert", "--to", "line"], written.out);
        assert_eq!(read.lines(), [PUZZLE, "invalid", ".321..3..4..21..", SOLUTION], "{format}");
        assert_eq!((written.code, read.code), (2, 2));
    }
}

#[test]
fn a_solution_column_is_kept_only_where_there_is_room_for_both() {
    let input = format!("{PUZZLE},{SOLUTION}\n");
    let convert = |format| arcwise(&["convert", "--to", format], input.as_str()).out;
    assert_eq!(convert("csv"), format!("puzzle,solution\n{input}"));
    assert_eq!(convert("line"), text(&[PUZZLE]));
}

#[test]
fn losing_rules_is_warned_of() {
    let run = arcwise(&["convert", "--diagonal", "--to", "line"], PUZZLE);
    assert!(run.code == 0 && run.err.contains("toml keeps the rules"), "{run:?}");
}

#[test]
fn cnf_holds_one_puzzle_with_its_givens_as_unit_clauses() {
    let two = text(&[SOLUTION, PUZZLE]);
    let refused = arcwise(&["convert", "--to", "cnf"], two.as_str());
    assert!(refused.code == 2 && refused.out.is_empty() && refused.err.contains("--shard"));
    let run = arcwise(&["convert", "--to", "cnf", "--shard", "2/2"], two);
    assert!(run.code == 0 && run.out.contains("\np cnf "), "{}", run.err);
    // r1c4 is 2, and r1c1 is open.
    assert!(run.lines().contains(&"29 0") && !run.lines().contains(&"4 0"));
}
