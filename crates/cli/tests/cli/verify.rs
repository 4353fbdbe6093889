//! `arcwise verify`.

use crate::support::{PUZZLE, SOLUTION, arcwise, text};

#[test]
fn each_grid_is_valid_or_names_its_first_broken_rule() {
    assert_eq!(arcwise(&["verify"], SOLUTION).code, 0);
    let repeated = SOLUTION.replacen('4', "5", 1);
    let run = arcwise(&["verify"], text(&[SOLUTION, &repeated, PUZZLE]));
    let wanted = ["valid", "violates row 1: r1c1=5 r1c3=5", "violates filled grid: r1c1 is blank"];
    assert_eq!((run.lines(), run.code), (wanted.to_vec(), 1));
}

#[test]
fn a_solution_column_is_checked_against_its_puzzle() {
    let other = PUZZLE.replacen('2', "3", 1);
    let run =
        arcwise(&["verify"], format!("solution;puzzle\n{SOLUTION};{PUZZLE}\n{SOLUTION};{other}\n"));
    assert_eq!(run.lines(), ["valid", "violates givens: r1c4=2"]);
}

#[test]
fn a_verdict_from_solve_keeps_its_place() {
    let run = arcwise(&["verify"], text(&["unsolvable", SOLUTION]));
    assert_eq!((run.lines(), run.code), (vec!["invalid", "valid"], 2));
}
