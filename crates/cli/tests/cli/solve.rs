use crate::support::*;
use std::io::{BufRead, BufReader, Write};

#[test]
fn every_strategy_solves_the_example() {
    for built_in in arcwise::BuiltIn::all() {
        let run = arcwise(&["solve", "-s", built_in.strategy().name()], PUZZLE);
        assert_eq!((run.code, run.lines()), (0, vec![SOLUTION]));
    }
}

#[test]
fn each_record_gets_one_line_and_the_highest_exit_code_wins() {
    let clash = format!("11{}", ".".repeat(79));
    let run = arcwise(&["solve"], text(&[PUZZLE, &clash, PUZZLE]));
    assert_eq!((run.code, run.lines()), (1, vec![SOLUTION, "unsolvable", SOLUTION]));
    assert!(run.err.contains("<stdin>:2: the givens in r1c1 and r1c2 clash"), "{}", run.err);

    let run = arcwise(&["solve"], text(&[PUZZLE, &clash, &PUZZLE[..80], PUZZLE]));
    assert_eq!((run.code, run.lines()), (2, vec![SOLUTION, "unsolvable", "invalid", SOLUTION]));
    assert!(run.err.contains("<stdin>:3:") && run.err.contains("80"), "{}", run.err);
}

#[test]
fn all_puts_an_empty_line_between_puzzles_and_none_at_the_end() {
    let run = arcwise(
        &["solve", "--all"],
        text(&["1234341221......", "11..............", "1234341221434..."]),
    );
    assert_eq!(run.lines(), ["1234341221434321", "", "unsolvable", "", "1234341221434321"]);

    let run = arcwise(&["solve", "--all", "--limit", "5"], ".".repeat(16));
    assert_eq!(run.lines().into_iter().collect::<std::collections::BTreeSet<_>>().len(), 5);
    assert!(run.err.contains("stopped at --limit 5"));
}

#[test]
fn the_output_is_the_same_for_any_jobs_and_any_sharding() {
    let input = many_puzzles(300);
    let whole = arcwise(&["solve", "-j", "1"], input.clone()).out;
    assert_eq!(whole.lines().count(), 300);
    assert_eq!(arcwise(&["solve", "-j", "5"], input.clone()).out, whole);
    let shard = |part| arcwise(&["solve", "--shard", part], input.clone()).out;
    assert_eq!(["1/3", "2/3", "3/3"].map(shard).concat(), whole);
}

#[test]
fn a_piped_puzzle_is_answered_before_the_input_ends() {
    let mut child = spawn(&["solve"]);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        writeln!(child.stdin.as_ref().unwrap(), "{PUZZLE}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_missing_file_is_named_and_the_others_are_still_solved() {
    let run = arcwise(&["solve", "no-such-file", "-"], PUZZLE);
    assert_eq!((run.code, run.lines()), (2, vec![SOLUTION]));
    assert!(run.err.contains("no-such-file"));
}

#[test]
fn a_puzzle_in_place_of_a_file_name_gets_advice() {
    let run = arcwise(&["solve", PUZZLE], "");
    assert!(run.code == 2 && run.err.contains("pipe it in"), "{run:?}");
    assert!(!arcwise(&["solve", "no-such-file-of-puzzles"], "").err.contains("pipe it in"));
}
