//! The syntax that is accepted, and the messages for what is not.

use super::{PROPAGATE, all, run};
use crate::{Options, Problem, Verdict};
use arcwise_core::{ValueOrder, Var, VariableOrder};
use std::fmt::Write;

const EVERY_FORM: &str = "\u{feff}% a comment; with a semicolon\r
predicate unused(array [int] of var int: xs, set of int: s);
int: three = 0x3; bool: yes = true; set of int: odd = {1, 3};
array [1..2] of int: weights = [ 1 , -0o1 ];
array [1..2] of set of int: sets = [1..2, {}];
var -1 .. 5 : x :: output_var :: mzn_path(\"a;\\\"b%\") :: is_defined_var;
var int: false_alarms::output_var = x;
var bool: true_or_not :: output_var = yes;
array [1..4] of var int: grid :: output_array([0..1, 1..2]) = [1, x, three, % inside
   x];
array [1..0] of var bool: none :: output_array([1..0]) = [];
constraint set_in ( x , odd ) :: name(\"n\") :: defines_var(x) ;
constraint int_lin_le(weights, [x, 1], 5);
solve :: restart_luby(10) :: seq_search([]) :: unknown(nested(1.5, [a]))
      maximize false_alarms;";

fn error(text: &str) -> String {
    Problem::parse(text).err().expect(text).to_string()
}

#[test]
fn every_form_of_item_is_read_and_arrays_keep_their_index_sets() {
    let expected = "x = 3;\nfalse_alarms = 3;\ntrue_or_not = true;\n\
        grid = array2d(0..1, 1..2, [1, 3, 3, 3]);\nnone = array1d(1..0, []);\n\
        ----------\n==========\n";
    assert_eq!(run(EVERY_FORM, PROPAGATE, Options::default()).1, expected);
}

#[test]
fn an_entry_of_an_array_stands_wherever_its_value_can() {
    let text = "array [1..2] of int: ns = [3, 2]; int: second = 2;
        array [1..2] of set of int: sets = [{}, {1, 3}]; array [1..0] of set of int: no_sets = [];
        array [1..0] of var set of int: none :: output_array([1..0]) = [];
        var 1..ns[1]: a; var 1..9: b; array [1..2] of var int: xs = [a, b];
        var int: shown :: output_var = xs [ second ];
        constraint set_in(xs[1], sets[2]);
        constraint int_lin_eq([ns[2], -1], [xs[1], xs[2]], 0);
        solve :: int_search([xs[2]], input_order, indomain_min, complete) maximize xs[2];";
    let expected = "none = array1d(1..0, []);\nshown = 6;\n----------\n==========\n";
    assert_eq!(run(text, PROPAGATE, Options::default()).1, expected);
}

#[test]
fn a_faulty_item_gets_its_line_and_cause() {
    for (item, cause) in [
        ("constraint int_le(x, y);", "`y` is not declared"),
        ("var bool: x;", "`x` is declared twice"),
        ("constraint foo(x, 1);", "the constraint `foo` with 2 arguments is not supported"),
        ("constraint int_le(x, 1..2);", "in `int_le`: expected a variable or a constant"),
        ("constraint bool_not(x, true);", "in `bool_not`: expected a Boolean"),
        ("constraint int_le(x, 1;", "the brackets of this item do not match"),
        ("constraint int_le(x, $);", "expected an expression, found `$`"),
        ("constraint int_le(x,, 1);", "expected an expression, found nothing"),
        (
            "constraint int_lin_eq([1], [], 0);",
            "in `int_lin_eq`: expected an array of 1 entries, found 0",
        ),
        ("array [1..3] of int: a = [1];", "expected an array of 3 entries, found 1"),
        ("int: n = 9223372036854775808;", "9223372036854775808 does not fit in 64 bits"),
        ("array [1..1] of int: a = [1]; int: n = a[2];", "the index 2 is outside 1..1"),
        ("array [1..1] of int: a = [1]; int: n = a[0];", "the index 0 is outside 1..1"),
        ("array [1..1] of int: a = [1]; int: n = a[x];", "expected a constant"),
        ("constraint int_le(x[1], 2);", "expected an array before `[`"),
        ("constraint int_le(x, --2);", "expected an expression, found `--2`"),
        ("var 1..: y;", "expected a type, found `var 1..`"),
        ("int: n = x;", "expected a constant of the declared type"),
        ("solve quickly;", "expected `satisfy`, `minimize` or `maximize`, found `quickly`"),
        ("solve satisfy; solve satisfy;", "nothing may follow the solve item"),
        ("solve satisfy", "the file ends before this item's `;`"),
        ("var bool: y;", "the file has no solve item"),
        (
            "constraint arcwise_regular([x], 1, [2], 1, {1});",
            "in `arcwise_regular`: expected a well-formed automaton",
        ),
    ] {
        assert_eq!(error(&format!("var 1..3: x;\n% note\n{item}")), format!("line 3: {cause}"));
    }
}

#[test]
fn floats_and_set_variables_are_refused_by_name() {
    for item in ["var float: f;", "var 0.0..1.5: f;", "array [1..1] of float: f = [1e3];"] {
        assert!(error(item).starts_with("line 1: floats are not supported"), "{item}");
    }
    for item in ["var set of 1..3: s;", "var set of int: s;"] {
        assert!(error(item).starts_with("line 1: set variables are not supported"), "{item}");
    }
}

#[test]
fn a_file_with_any_one_character_damaged_is_refused_or_solved() {
    let options = all().with_solutions(3);
    let mut refused = 0;
    for (at, symbol) in EVERY_FORM.char_indices() {
        let (before, after) = (&EVERY_FORM[..at], &EVERY_FORM[at + symbol.len_utf8()..]);
        let patch = ["", "é", "(", "]", "\"", ":", "-", ",", "0x"][at % 9];
        match Problem::parse(&[before, patch, after].concat()) {
            Ok(problem) => _ = problem.solve(PROPAGATE, &options, &mut Vec::new()).unwrap(),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > EVERY_FORM.len() / 2);
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let nested = |open: &str, close: &str| open.repeat(3000) + &close.repeat(3000);
    let comments = "%\n".repeat(100_000);
    assert!(
        Problem::parse(&format!("{comments}solve :: {} satisfy;", nested("a([", "])"))).is_ok()
    );
    assert!(
        error(&format!("solve :: {} satisfy;", nested("seq_search([", "])"))).contains("levels")
    );
    assert!(error(&format!("int: n = {};", nested("[", "]"))).contains("expected an expression"));
}

#[test]
fn search_annotations_become_hints_in_order() {
    let text = "var 1..3: x; var bool: b;
        solve :: seq_search([int_search([x], first_fail, indomain_split, complete),
            seq_search([bool_search([b, true], input_order, indomain_max, complete)])]) satisfy;";
    let model = Problem::parse(text).unwrap().into_model();
    let orders: Vec<_> =
        model.hints().iter().map(|it| (it.variable_order(), it.value_order())).collect();
    let own = [
        (VariableOrder::FewestValues, ValueOrder::LowerHalf),
        (VariableOrder::Listed, ValueOrder::Max),
    ];
    assert_eq!(orders, own);
}

#[test]
fn equal_variables_merge_and_names_of_literals_vanish() {
    let text = "var 1..9: x; var 1..9: y; var bool: p; var bool: q; var int: n; var 1..9: unused;
        constraint int_eq(x, y); constraint bool2int(q, n); constraint int_eq_reif(y, 3, p);
        constraint bool_clause([p, q], []); solve minimize n;";
    let model = Problem::parse(text).unwrap().into_model();
    assert_eq!(model.domains(), [(1..=9).into(), (0..=1).into()]);
    assert_eq!(model.constraints().len(), 1);
}

#[test]
fn the_modellers_variables_are_primary_but_for_the_objective() {
    let text = "var 1..9: x :: is_defined_var; var 1..3: y; var 1..3: z :: var_is_introduced;
        constraint int_times(y, z, x); solve maximize x;";
    assert_eq!(Problem::parse(text).unwrap().model().primary_variables(), [Var::new(1)]);
}

#[test]
fn a_hundred_thousand_variables_are_read_and_solved() {
    let mut text = String::from("var bool: x0;");
    (1..100_000).for_each(|n| writeln!(text, "var bool: x{n};").unwrap());
    for first in (0..100_000).step_by(1000) {
        let names: Vec<_> = (first..first + 1000).map(|n| format!("x{n}")).collect();
        writeln!(text, "constraint bool_clause([{}], []);", names.join(",")).unwrap();
    }
    text += "solve satisfy;";
    assert_eq!(
        run(&text, PROPAGATE, Options::default()),
        (Verdict::Stopped, "----------\n".into())
    );
}
