//! `arcwise flatzinc`, run directly.

use crate::support::{arcwise, spawn};
use std::io::Write;

const RECTANGLE: &str = "puzzles/minizinc/rectangle.fzn";

fn output(flags: &[&str], model: &str) -> String {
    let run = arcwise(&[&["flatzinc", "-"], flags].concat(), model);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    run.out
}

#[test]
fn the_flags_choose_how_many_solutions_are_printed() {
    let count = |flags: &[&str], goal: &str| {
        let search = "int_search([x], input_order, indomain_min, complete)";
        let out = output(flags, &format!("var 1..3: x :: output_var; solve :: {search} {goal};"));
        (out.matches("----------").count(), out.contains("=========="))
    };
    assert_eq!(count(&[], "satisfy"), (1, false));
    assert_eq!(count(&["-i"], "satisfy"), (1, false));
    assert_eq!(count(&["-a", "-p", "4", "-t", "0"], "satisfy"), (3, true));
    assert_eq!(count(&["-a", "-n", "2"], "satisfy"), (2, false));
    assert_eq!(count(&[], "maximize x"), (1, true));
    assert_eq!(count(&["-i"], "maximize x"), (3, true));
}

#[test]
fn the_seed_and_free_search_change_the_first_solution() {
    let model = "var 1..1000000: x :: output_var;
        solve :: int_search([x], input_order, indomain_random, complete) satisfy;";
    assert_eq!(output(&["-r", "-1"], model), output(&["-r", "-1"], model));
    assert_ne!(output(&["-r", "1"], model), output(&["-r", "2"], model));
    assert_eq!(output(&["-f", "-r", "1"], model), "x = 1;\n----------\n");
}

#[test]
fn a_time_out_is_unknown_and_exits_with_zero() {
    let pigeons = (0..30).map(|pigeon| format!("var 1..29: p{pigeon};"));
    let pairs =
        (0..30).flat_map(|a| (0..a).map(move |b| format!("constraint int_ne(p{a}, p{b});")));
    let endless: String = pigeons.chain(pairs).chain(["solve satisfy;".into()]).collect();
    assert_eq!(output(&["-t", "50"], &endless), "=====UNKNOWN=====\n");
}

#[test]
fn the_time_limit_ends_a_read_that_never_would() {
    for (flags, statistics) in [("-t", ""), ("-st", "%%%mzn-stat: nSolutions=0\n%%%mzn-stat-end\n")]
    {
        let mut child = spawn(&["flatzinc", "-", flags, "20"]);
        let mut input = child.stdin.take().unwrap();
        // On a busy machine the limit may pass first.
        _ = input.write_all(b"var 1..3: x;");
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(0));
        assert_eq!(ended.stdout, format!("=====UNKNOWN=====\n{statistics}").as_bytes());
    }
}

#[test]
fn json_is_told_from_text_by_its_content() {
    let model = r#"{"variables": {"a": {"type": "int", "domain": [[2, 6]]}}, "output": ["a"],
        "constraints": [{"id": "int_le", "args": ["a", 4]}],
        "solve": {"method": "maximize", "objective": "a"}}"#;
    assert_eq!(output(&[], model), "a = 4;\n----------\n==========\n");
}

#[test]
fn a_search_cut_to_64_bits_says_so() {
    let run = arcwise(&["flatzinc", "-"], "var int: x :: output_var; solve maximize x;");
    assert_eq!((run.code, run.lines()), (0, vec!["x = 9223372036854775807;", "----------"]));
    assert!(run.err.contains("beyond 64 bits"), "{run:?}");
}

#[test]
fn faults_exit_with_two_and_name_their_cause() {
    for (arguments, input, message) in [
        (&["-"][..], "var bool: b;\nvar float: f;", "standard input: line 2: floats are not"),
        (&["missing.fzn"], "", "cannot read missing.fzn"),
        (&["puzzles/minizinc/ruler.mzn"], "", "run it with `minizinc --solver arcwise`"),
        (&["--strategy", "simd", RECTANGLE], "", "simd cannot run this model"),
        (&["--install", RECTANGLE], "", "cannot install into"),
    ] {
        let run = arcwise(&[&["flatzinc"], arguments].concat(), input);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(message), "{run:?}");
    }
}
