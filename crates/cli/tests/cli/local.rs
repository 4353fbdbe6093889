//! What each command does with a strategy that proves nothing.

use crate::support::*;

#[test]
fn a_command_that_needs_a_proof_refuses_it() {
    let commands: [&[&str]; 8] = [
        &["exact-cover", "--all"],
        &["exact-cover", "--count"],
        &["count"],
        &["solve", "--all"],
        &["generate"],
        &["compare"],
        &["chess", "queens", "6", "--count"],
        &["chess", "knight", "a1", "h8"],
    ];
    for command in commands {
        let run = arcwise(&[command, &["-s", "local"]].concat(), PUZZLE);
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{command:?}");
        assert!(run.err.contains("needs a proof"), "{}", run.err);
    }
}

#[test]
fn it_says_unknown_where_the_others_say_no() {
    let clash = format!("11{}", ".".repeat(79));
    let run = arcwise(&["solve", "-s", "local"], text(&[&clash, PUZZLE]));
    assert_eq!((run.code, run.lines()), (3, vec!["unknown", SOLUTION]));
    let run = arcwise(&["exact-cover", "-s", "local"], "a b c\na b\nb c\n");
    assert_eq!((run.code, run.lines()), (3, vec!["unknown"]));
    let problems: [&[&str]; 2] =
        [&["chess", "queens", "3"], &["pair-difference", "--difference", "7", "1", "2"]];
    for problem in problems {
        let run = arcwise(&[problem, &["-s", "local"]].concat(), "");
        assert_eq!((run.code, run.lines()), (3, vec!["unknown"]), "{problem:?}");
    }
}

#[test]
fn it_races_for_a_first_solution() {
    let run = arcwise(&["compare", "-s", "local,dlx", "--limit", "1", "--runs", "1"], PUZZLE);
    assert_eq!(run.code, 0, "{}", run.err);
    assert!(run.out.contains("local"));
}

#[test]
fn on_flatzinc_it_writes_solutions_and_no_closing_marker() {
    let solve = |rest: &str| {
        let model = format!("var 1..4: x :: output_var; var 1..4: y; {rest}");
        let run = arcwise(&["flatzinc", "--strategy", "local", "-"], model);
        assert_eq!(run.code, 0, "{}", run.err);
        run.out
    };
    assert_eq!(solve("constraint int_lt(x, y); solve maximize x;"), "x = 3;\n----------\n");
    let impossible = "constraint int_lt(x, y); constraint int_lt(y, x); solve satisfy;";
    assert_eq!(solve(impossible), "=====UNKNOWN=====\n");
}
