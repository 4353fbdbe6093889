//! The JSON form, which means what the text form does.

use super::{PROPAGATE, all, run};
use crate::Problem;

const TEXT: &str = "var {1, 3, 4}: x :: output_var; var int: y :: var_is_introduced;
    var bool: b :: output_var; var 0..3: same :: output_var = x;
    array [1..2] of int: costs = [2, infinity];
    array [1..2] of var bool: bs :: output_array([1..2]) = [true, b];
    array [1..2] of var int: grid :: output_array([0..0, 1..2]) = [y, 7];
    constraint int_lin_le([1, -1], [y, x], 0) :: domain;
    constraint set_in_reif(y, -infinity..0 union 3..3, b);
    constraint int_le(0, y);
    solve :: seq_search([int_search([x, y], input_order, indomain_max, complete)]) satisfy;";

const JSON: &str = r#"{
  "variables": {
    "x": {"type": "int", "domain": [[1, 1], [3, 4]]},
    "y": {"type": "int", "introduced": true},
    "b": {"type": "bool", "defined": true},
    "same": {"type": "int", "domain": [[0, 3]], "rhs": "x"}
  },
  "arrays": {
    "costs": {"a": [2, infinity], "ann": [{"string": "\"infinity\\"}]},
    "bs": {"a": [true, "b"]},
    "grid": {"a": ["y", 7], "ann": [
      {"id": "output_array", "args": [[{"set": [[0, 0]]}, {"set": [[1, 2]]}]]}]}
  },
  "constraints": [
    {"id": "int_lin_le", "args": [[1, -1], ["y", "x"], 0], "ann": ["domain"]},
    {"id": "set_in_reif", "args": ["y", {"set": [[-infinity, 0], [3, 3]]}, "b"], "defines": "b"},
    {"id": "int_le", "args": [0, "y"]}
  ],
  "output": ["x", "b", "same", "bs", "grid"],
  "solve": {"method": "satisfy", "ann": [{"id": "seq_search", "args": [[
    {"id": "int_search", "args": [["x", "y"], "input_order", "indomain_max", "complete"]}]]}]},
  "version": "1.0"
}"#;

#[test]
fn both_forms_give_the_same_solutions_in_the_same_order() {
    let expected = run(TEXT, PROPAGATE, all());
    assert_eq!(expected.1.matches("----------").count(), 6);
    assert_eq!(run(JSON, PROPAGATE, all()), expected);
    assert_eq!(run(&format!("\u{feff}\r\n{JSON}"), PROPAGATE, all()), expected);

    let text = TEXT.replace("satisfy", "minimize y");
    let json = JSON.replace(r#""satisfy""#, r#""minimize", "objective": "y""#);
    assert_eq!(run(&json, PROPAGATE, all()), run(&text, PROPAGATE, all()));
}

#[test]
fn a_faulty_item_gets_its_line_and_cause() {
    for (old, new, message) in [
        (r#""bool""#, r#""float""#, "line 5: floats are not supported"),
        (r#""bool""#, r#""set of int""#, "line 5: set variables are not supported"),
        (r#""same": {"#, r#""x": {"#, "line 6: `x` is declared twice"),
        (r#""rhs": "x""#, r#""rhs": "z""#, "line 6: `z` is not declared"),
        ("[[0, 3]]", "[0, 3]", "line 6: expected ranges such as"),
        (r#"[0, "y"]"#, r#"[0.5, "y"]"#, "line 17: floats are not supported"),
        (r#"[0, "y"]"#, r#"[9223372036854775808, "y"]"#, "line 17: 9223372036854775808 does not"),
        (r#""int_le", "args""#, r#""int_le", "ar""#, "line 17: not FlatZinc JSON: missing field"),
        (r#"["x", "b","#, r#"["z", "b","#, "line 19: `z` is not declared"),
        (r#""satisfy""#, r#""maximize""#, "line 20: expected an objective"),
        (r#""1.0""#, r#""2.0""#, "line 22: expected version 1"),
        (r#""constraints""#, r#""rules""#, "line 23: not FlatZinc JSON: missing field"),
    ] {
        let error = Problem::parse(&JSON.replace(old, new)).err().expect(new).to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_file_with_any_one_character_damaged_is_refused_or_solved() {
    let mut refused = 0;
    for at in 0..JSON.len() {
        let patch = ["", "é", "[", "}", "\"", "\\", "-", "9", "infinity"][at % 9];
        match Problem::parse(&[&JSON[..at], patch, &JSON[at + 1..]].concat()) {
            Ok(problem) => {
                problem.solve(PROPAGATE, &all().with_solutions(3), &mut Vec::new()).unwrap();
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > JSON.len() / 2);
}

#[test]
fn deep_nesting_is_refused() {
    let nested = "[".repeat(100_000) + &"]".repeat(100_000);
    let error = Problem::parse(&JSON.replace(r#"[0, "y"]"#, &nested)).err().unwrap();
    assert!(error.to_string().contains("recursion limit"), "{error}");
}
