//! What may be claimed about variables that have no bounds.

use super::{PROPAGATE, all, run, solutions};
use crate::{Options, Verdict};

/// Runs `items` on an unbounded `x` and `y`, and gives the values of `x`, ascending.
fn solve(items: &str, options: Options) -> (Verdict, Vec<i64>) {
    let text = format!("var int: x :: output_var; var int: y; {items}");
    let (verdict, output) = run(&text, PROPAGATE, options);
    let is_proved = matches!(verdict, Verdict::Complete | Verdict::Unsatisfiable);
    assert_eq!(output.contains("==========") || output.contains("UNSAT"), is_proved, "{output}");
    let mut values = solutions(&output).concat();
    values.sort_unstable();
    (verdict, values)
}

#[test]
fn bounds_that_follow_from_the_constraints_allow_a_proof() {
    for (items, expected) in [
        ("constraint int_times(x, x, 49);", &[-7, 7][..]),
        ("constraint int_abs(x, y); constraint int_le(y, 1);", &[-1, 0, 1]),
        ("constraint int_div(x, 2, -3);", &[-7, -6]),
        ("constraint int_pow(2, x, 1024);", &[10]),
        ("constraint int_times(3037000499, 3037000499, x);", &[9_223_372_030_926_249_001]),
        ("constraint int_max(x, y, 2); constraint int_min(x, y, 1);", &[1, 2]),
        ("constraint array_int_element(y, [5, 8], x);", &[5, 8]),
        ("var 1..2: z; constraint array_var_int_element(y, [z, 3], x);", &[1, 2, 3]),
        ("constraint arcwise_table([x, y], [4, 5, 6, 7]);", &[4, 6]),
    ] {
        let found = solve(&format!("{items} solve satisfy;"), all());
        assert_eq!(found, (Verdict::Complete, expected.to_vec()), "{items}");
    }
}

#[test]
fn a_contradiction_over_all_the_integers_is_unsatisfiable() {
    for items in [
        "constraint int_lin_eq([2, 4], [x, y], 1);",
        "constraint int_lt(x, x);",
        "constraint int_le(x, 3); constraint int_lt(3, x);",
        "constraint int_times(x, x, -1);",
        "var 1..2: a; var 1..2: b; var 1..2: c; constraint fzn_all_different_int([a, b, c]);",
    ] {
        assert_eq!(
            solve(&format!("{items} solve satisfy;"), all()).0,
            Verdict::Unsatisfiable,
            "{items}"
        );
    }
}

#[test]
fn a_solution_beyond_64_bits_is_not_called_unsatisfiable() {
    for items in [
        "constraint int_times(4294967296, 4294967296, x);",
        "constraint int_pow(3, 100, x);",
        "constraint int_lt(9223372036854775807, x);",
        "constraint int_abs(-9223372036854775808, x);",
        "constraint set_in_reif(x, -9223372036854775808..9223372036854775807, false);",
    ] {
        let found = solve(&format!("{items} solve satisfy;"), all());
        assert_eq!(found, (Verdict::OutOfRange, vec![]), "{items}");
    }
}

#[test]
fn an_optimum_is_proved_only_on_the_bounded_side() {
    let best = |items: &str| solve(items, Options::default());
    let above = "constraint int_lt(5000, y); constraint int_le(y, x);";
    assert_eq!(best(&format!("{above} solve minimize x;")), (Verdict::Complete, vec![5001]));
    assert_eq!(best(&format!("{above} solve maximize x;")), (Verdict::OutOfRange, vec![i64::MAX]));
}

#[test]
fn bounds_that_depend_on_a_choice_allow_a_proof_in_a_wider_window() {
    let items = "var bool: p; var bool: q; constraint bool_not(p, q);
        constraint int_eq_imp(x, 7, p); constraint int_eq_imp(x, 5000000000, q); solve satisfy;";
    assert_eq!(solve(items, all()), (Verdict::Complete, vec![7, 5_000_000_000]));
}

#[test]
fn a_first_solution_is_small_if_it_can_be() {
    let items =
        "constraint int_lin_eq([1, 1], [x, y], 10); constraint int_lin_eq([1, -1], [x, y], 2);
        solve satisfy;";
    assert_eq!(solve(items, Options::default()), (Verdict::Stopped, vec![6]));
}
