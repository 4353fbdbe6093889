//! `arcwise compare` and `arcwise report`.

use crate::support::{BINARY, PUZZLE, Run, arcwise, many_puzzles, text};
use std::fs;

/// Limits that a busy machine does not reach.
const PATIENT: [&str; 5] = ["compare", "--runs", "1", "--timeout", "100"];

fn compare(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    arcwise(&[&PATIENT, arguments].concat(), input)
}

/// The first cells of each CSV row, up to the number answered, in alphabetical order.
fn tallies(run: &Run) -> Vec<String> {
    let cells = |line: &str| line.split(',').take(5).collect::<Vec<_>>().join(" ");
    let mut rows: Vec<_> = run.out.lines().skip(1).map(cells).collect();
    rows.sort();
    rows
}

#[test]
fn every_strategy_races_and_one_that_cannot_is_listed_with_the_reason() {
    let run = compare(&[], "1...............\n");
    assert_eq!(run.code, 0, "{run:?}");
    assert!(["backtrack", "dlx", "sat", "propagate"].iter().all(|name| run.out.contains(name)));
    assert!(run.out.contains("simd cannot run this input: ") && !run.out.contains("auto"));
    assert_eq!(compare(&["--strategies", "dlx,simd"], "1...............\n").code, 2);
}

#[test]
fn an_external_solver_may_count_or_solve() {
    for (limit, command) in [("2", "count --limit 2 {}"), ("1", "solve")] {
        let twin = format!("twin='{BINARY}' {command}");
        let options = ["-s", "dlx", "--format", "csv", "--limit", limit, "--external", &twin];
        let run = compare(&options, many_puzzles(6));
        assert_eq!(tallies(&run), ["dlx ranked batch 6 6", "twin ranked process 6 6"], "{run:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_disagreement_names_the_puzzle_and_exits_4() {
    let run = compare(&["-s", "dlx", "--external", "liar=sed s/.*/0/"], text(&[PUZZLE]));
    assert_eq!(run.code, 4);
    assert!(run.err.contains("(<stdin>:1): dlx found 1 solution; liar found no solution"));
}

#[test]
fn a_missing_program_or_a_bad_line_is_an_error_but_the_race_goes_on() {
    let run = compare(&["-s", "dlx", "--external", "ghost=./no-such-solver"], text(&[PUZZLE]));
    assert!(run.code == 2 && run.out.contains("ghost failed") && run.out.contains("1.00×"));
    let run = compare(&["-s", "dlx"], text(&[PUZZLE, &PUZZLE[1..], PUZZLE]));
    assert!(run.code == 2 && run.err.contains(":2: ") && run.out.contains("2 puzzles"), "{run:?}");
}

#[test]
fn shards_merge_and_one_under_other_rules_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let [first, second, foreign, page] = ["1", "2", "foreign", "page.html"].map(path);
    for (file, options) in
        [(&first, &["1/2"][..]), (&second, &["2/2"]), (&foreign, &["2/2", "--diagonal"])]
    {
        let common = ["-s", "dlx", "--shuffle", "7", "--save", file, "--shard"];
        assert_eq!(compare(&[&common, options].concat(), many_puzzles(7)).code, 0);
    }
    let run = arcwise(&["report", &first, &second, "--format", "csv", "--html", &page], "");
    assert_eq!((run.code, tallies(&run)), (0, vec!["dlx ranked batch 7 7".to_owned()]));
    assert!(fs::read_to_string(page).unwrap().contains("shuffled with seed 7"));

    let run = arcwise(&["report", &first, &foreign], "");
    assert!(
        run.code == 2 && run.err.contains("another input") && run.err.contains("2/2 is missing")
    );
    let run =
        arcwise(&["report", &first, &second, "--baseline", &first, "--baseline", &second], "");
    assert!(run.out.contains("Against the baseline"), "{run:?}");
}

#[test]
fn no_output_may_replace_an_input_or_another_output() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["in", "out"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&input, PUZZLE).unwrap();
    assert_eq!(compare(&[&input, "--save", &input], "").code, 2);
    assert_eq!(compare(&[&input, "--html", &input], "").code, 2);
    assert_eq!(compare(&[&input, "--html", &output, "--save", &output], "").code, 2);
    assert_eq!(fs::read_to_string(input).unwrap(), PUZZLE);
}

#[test]
fn flatzinc_models_are_raced_to_their_optimum() {
    let folder = tempfile::tempdir().unwrap();
    let [model, saved] =
        ["m.fzn", "saved"].map(|name| folder.path().join(name).display().to_string());
    let source = "var 1..5: x;\nvar 1..5: y;\nconstraint int_lt(x, y);\nsolve maximize x;\n";
    fs::write(&model, source).unwrap();
    assert_eq!(compare(&[&model, "--save", &saved], "").code, 0);
    let optima = fs::read_to_string(saved).unwrap().matches(r#"{"maximum":4}"#).count();
    assert_eq!(optima, arcwise::BuiltIn::general().len());
}

#[test]
fn an_external_solver_gets_only_grids_that_a_line_describes() {
    let twin = format!("twin='{BINARY}' count --limit 2");
    let race = |puzzle: &str| compare(&["-s", "dlx", "--external", &twin], puzzle);
    for puzzle in [".Shape~4x6.~R1C1_1", ".Shape~4x4~6.~R1C1_6"] {
        let run = race(puzzle);
        assert!(run.code == 2 && run.err.contains("--external needs square grids"), "{run:?}");
    }
    // With its extra variables, the model has as many as a larger grid has cells.
    let run = race(".Shape~4x4.Var~L~loop~4x4");
    assert!(run.code == 0 && run.out.contains("twin"), "{run:?}");
}
