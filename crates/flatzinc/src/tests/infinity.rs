//! `infinity`, wherever MiniZinc leaves it.

use super::{PROPAGATE, all, run, solutions};
use crate::{Options, Problem, Verdict};

fn sorted(items: &str) -> Vec<Vec<i64>> {
    let (verdict, output) = run(&format!("{items} solve satisfy;"), PROPAGATE, all());
    assert!(matches!(verdict, Verdict::Complete | Verdict::Unsatisfiable), "{items}");
    let mut found = solutions(&output);
    found.sort();
    found
}

#[test]
fn an_infinite_set_has_its_members_for_bounded_and_unbounded_variables() {
    for (set, members) in [
        ("3..infinity", &[3, 4][..]),
        ("-infinity..1", &[0, 1]),
        ("-infinity..+infinity", &[0, 1, 2, 3, 4]),
        ("-infinity..0 union {2} union 4..infinity", &[0, 2, 4]),
        ("infinity..infinity", &[]),
    ] {
        for domain in ["0..4", "int"] {
            let case = |constraint: &str, allows: fn(bool, bool) -> bool| {
                let items = format!(
                    "var {domain}: x :: output_var; var bool: b :: output_var;
                     constraint {constraint}; constraint int_le(0, x); constraint int_le(x, 4);"
                );
                let pairs = (0..=4).flat_map(|x| [vec![x, 0], vec![x, 1]]);
                let allowed = pairs.filter(|it| allows(members.contains(&it[0]), it[1] == 1));
                assert_eq!(sorted(&items), allowed.collect::<Vec<_>>(), "{items}");
            };
            case(&format!("set_in(x, {set})"), |is_member, _| is_member);
            case(&format!("set_in_reif(x, {set}, b)"), |is_member, b| is_member == b);
            case(&format!("set_in_imp(x, {set}, b)"), |is_member, b| is_member || !b);
        }
    }
}

#[test]
fn an_infinite_set_does_not_bound_a_variable() {
    for items in ["var 3..infinity: x;", "var int: x; constraint set_in(x, 3..infinity);"] {
        let verdict =
            |goal| run(&format!("{items} solve {goal} x;"), PROPAGATE, Options::default());
        assert_eq!(verdict("minimize").0, Verdict::Complete);
        assert_eq!(verdict("maximize").0, Verdict::OutOfRange);
    }
}

#[test]
fn no_variable_is_infinite() {
    let declared = "var 1..3: x :: output_var; var 0..9: y :: output_var;";
    let same = [[1, 1], [2, 2], [3, 3]];
    for (items, expected) in [
        ("constraint array_int_element(x, [7, infinity, 5], y);", &[[1, 7], [3, 5]][..]),
        ("constraint array_var_int_element(x, [-infinity, x], y);", &[[2, 2]]),
        ("constraint array_int_element(x, [infinity], y);", &[]),
        ("constraint int_max(x, -infinity, y);", &same),
        ("array [1..2] of var int: a = [infinity, x]; constraint array_int_minimum(y, a);", &same),
        ("constraint int_eq(x, y); constraint int_lt(x, infinity);", &same),
        ("constraint int_eq(x, y); constraint int_le_reif(infinity, x, false);", &same),
        ("constraint int_lin_le([1], [x], -infinity);", &[]),
    ] {
        assert_eq!(sorted(&format!("{declared} {items}")), expected, "{items}");
    }
}

#[test]
fn arithmetic_on_infinity_is_refused_by_name() {
    for name in ["int_plus", "int_max"] {
        let text = format!("var 1..3: x; constraint {name}(x, infinity, x); solve satisfy;");
        let error = Problem::parse(&text).err().unwrap().to_string();
        assert!(error.starts_with(&format!("line 1: in `{name}`: `infinity` is not")), "{error}");
    }
}

#[test]
fn an_unbounded_variable_stops_short_of_the_integer_that_minizinc_cannot_read() {
    let least = (Verdict::OutOfRange, format!("x = {};\n----------\n", -i64::MAX));
    let solve = |items: &str| {
        let text = format!("var int: x :: output_var; {items} solve minimize x;");
        run(&text, PROPAGATE, Options::default())
    };
    assert_eq!(solve(""), least);
    let just_below = format!("constraint int_plus(x, 1, {});", -i64::MAX);
    assert_eq!(solve(&just_below), (Verdict::OutOfRange, "=====UNKNOWN=====\n".to_owned()));
}
