//! `arcwise solve --explain`.

use crate::support::{PUZZLE, SOLUTION, arcwise, text};

#[test]
fn a_hidden_clash_is_cut_down_to_what_it_needs() {
    let puzzle = format!("12345678.{}9{}5", ".".repeat(35), ".".repeat(35));
    let run = arcwise(&["solve", "--explain"], text(&[PUZZLE, &puzzle]));
    assert_eq!((run.lines(), run.code), (vec![SOLUTION, "unsolvable"], 1));
    let ending = "r1c8=8, r5c9=9 cannot stand with row 1, column 9\n";
    assert!(
        run.err.contains(":2: no solution: r1c1=1, ") && run.err.contains(ending),
        "{}",
        run.err
    );
}

#[test]
fn every_puzzle_with_several_solutions_is_explained() {
    let run = arcwise(&["solve", "--explain"], text(&[".2.4.4.221434321"; 30]));
    assert_eq!((run.lines().len(), run.code), (30, 0));
    assert_eq!(run.err.matches("several solutions: two differ in r1c1 (").count(), 30);
}

#[test]
fn an_explanation_that_is_cut_short_exits_as_a_time_out() {
    // The clash is found at once, but cutting it down means filling many grids of 49x49.
    let mut cells: Vec<usize> = (1..49).chain([0; 2353]).collect();
    cells[2400] = 49;
    let puzzle = cells.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    let run = arcwise(&["solve", "--explain", "--timeout", "1"], text(&[&puzzle]));
    assert!(run.code == 3 && run.err.contains("time"), "{}", run.err);
}
