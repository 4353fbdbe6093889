//! Which solutions and markers are written.

use super::{PROPAGATE, STRATEGIES, all, run, solutions};
use crate::{Options, Problem, SolveError, Verdict};
use arcwise_core::{CompileError, Deadline, Model, Plan, Strategy};
use arcwise_dlx::Dlx;
use arcwise_sat::Sat;
use std::time::Duration;

const THREE: &str = "var 1..3: x :: output_var; solve satisfy;";
const CLIMB: &str = "var 1..3: x :: output_var; var 0..9: y :: output_var;
    constraint int_times(x, x, y);
    solve :: int_search([x], input_order, indomain_min, complete) maximize y;";

#[test]
fn the_closing_marker_needs_an_exhausted_search() {
    let output = |options| run(THREE, PROPAGATE, options).1;
    assert_eq!(output(Options::default()), "x = 1;\n----------\n");
    assert_eq!(output(all().with_solutions(2)), "x = 1;\n----------\nx = 2;\n----------\n");
    assert!(output(all()).ends_with("x = 3;\n----------\n==========\n"));
    let impossible = "var 1..0: unused; solve satisfy;";
    assert_eq!(run(impossible, PROPAGATE, all()).1, "=====UNSATISFIABLE=====\n");
}

#[test]
fn every_strategy_writes_only_the_optimum_unless_asked_for_more() {
    for strategy in STRATEGIES {
        let expected = "x = 3;\ny = 9;\n----------\n==========\n";
        assert_eq!(run(CLIMB, strategy, Options::default()).1, expected);
    }
    assert_eq!(solutions(&run(CLIMB, PROPAGATE, all()).1), [[1, 1], [2, 4], [3, 9]]);
    let (verdict, output) = run(CLIMB, PROPAGATE, all().with_solutions(2));
    assert_eq!((verdict, solutions(&output).len()), (Verdict::Stopped, 2));
}

#[test]
fn a_passed_deadline_is_unknown_and_no_error() {
    let options = all().with_deadline(Deadline::after(Duration::ZERO));
    for strategy in STRATEGIES {
        assert_eq!(
            run(CLIMB, strategy, options),
            (Verdict::OutOfTime, "=====UNKNOWN=====\n".into())
        );
    }
}

#[test]
fn hidden_variables_never_repeat_a_solution_however_many_values_they_have() {
    let text = "var 1..2: x :: output_var; var 0..1000000000: a; var 0..1000000000: b;
        constraint int_lin_le([1, -1, -1], [x, a, b], 0); solve satisfy;";
    let expected = "x = 1;\n----------\nx = 2;\n----------\n==========\n";
    assert_eq!(run(text, PROPAGATE, all()).1, expected);
}

#[test]
fn wide_domains_are_halved_or_declined_with_a_reason() {
    let text = "var 0..1000000000: x :: output_var; var 0..1000000000: y :: output_var;
        var int: total; constraint int_lin_le([3, 1], [x, y], 2000000002);
        constraint int_lin_eq([1, 1, -1], [x, y, total], 0); solve maximize total;";
    for strategy in [PROPAGATE, &Sat::new()] {
        let (verdict, output) = run(text, strategy, Options::default());
        assert_eq!(verdict, Verdict::Complete);
        assert_eq!(solutions(&output), [[333_333_334, 1_000_000_000]]);
    }
    let ending = Problem::parse(text).unwrap().solve(&Dlx::new(), &all(), &mut Vec::new());
    assert!(matches!(ending, Err(SolveError::Declined(CompileError::Unsupported(_)))));
}

#[test]
fn a_refusal_names_what_the_file_has() {
    let refusal = |domain: &str| {
        let text = format!(
            "var 0..9: a; var 0..9999: b; var {domain}: c; var 0..9999: d :: output_var;
            array [1..4] of var int: grid :: output_array([0..1, 1..2]) = [a, a, c, b];
            constraint int_le(a, b); constraint int_lin_le([1, 1, 1], [b, c, d], 15000);
            solve satisfy;"
        );
        let ending = Problem::parse(&text).unwrap().solve(&Dlx::new(), &all(), &mut Vec::new());
        ending.unwrap_err().to_string()
    };
    let sum = "constraint 2 (`int_lin_le` on grid[1,2], grid[1,1], d) is too wide";
    assert!(refusal("0..9999").starts_with(sum), "{}", refusal("0..9999"));
    assert!(refusal("-99999999..9").starts_with("the variable `grid[1,1]` is too wide"));
}

#[test]
fn statistics_follow_the_marker() {
    let output = run(CLIMB, PROPAGATE, Options::default().with_statistics(true)).1;
    let statistics = output.split_once("==========\n").unwrap().1;
    assert!(statistics.contains("%%%mzn-stat: objective=9\n"), "{statistics}");
    assert!(
        statistics.contains("%%%mzn-stat: nodes=") && statistics.ends_with("%%%mzn-stat-end\n")
    );
}

#[test]
fn the_statistics_give_only_a_bound_that_is_proved() {
    let bound = |text, strategy, options: Options| {
        let output = run(text, strategy, options.with_statistics(true)).1;
        let value = |line: &str| line.strip_prefix("%%%mzn-stat: objectiveBound=")?.parse().ok();
        output.lines().find_map(value)
    };
    let first = all().with_solutions(1);
    for strategy in STRATEGIES {
        assert_eq!(bound(CLIMB, strategy, Options::default()), Some(9_i64));
        assert_eq!(bound(CLIMB, strategy, first), Some(9));
        assert_eq!(bound(THREE, strategy, all()), None);
        let impossible = "var 1..3: x; constraint int_lt(x, x); solve minimize x;";
        assert_eq!(bound(impossible, strategy, all()), None);
    }
    let endless = "var int: x :: output_var; constraint int_le(0, x); solve maximize x;";
    assert_eq!(bound(endless, PROPAGATE, first), None);
    let floored = "var int: x :: output_var; constraint int_le(5, x); solve minimize x;";
    assert_eq!(bound(floored, PROPAGATE, Options::default()), Some(5));
}

#[test]
fn a_wrong_answer_is_never_written() {
    struct Careless;
    impl Strategy for Careless {
        fn name(&self) -> &str {
            "careless"
        }

        fn compile(
            &self,
            model: &Model,
            deadline: Deadline,
        ) -> Result<Box<dyn Plan>, CompileError> {
            PROPAGATE.compile(&model.relaxed(|_| false), deadline)
        }
    }
    let mut out = Vec::new();
    let ending = Problem::parse(CLIMB).unwrap().solve(&Careless, &Options::default(), &mut out);
    assert!(matches!(ending, Err(SolveError::WrongAnswer(_))) && out.is_empty());
}
