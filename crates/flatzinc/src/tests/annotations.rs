//! Restarts and warm starts, in both forms of FlatZinc.

use super::{run, solutions};
use crate::{Options, Problem};
use arcwise_core::RestartPolicy;
use arcwise_learn::Learn;

fn json(annotations: &str) -> String {
    format!(
        r#"{{"variables": {{"x": {{"type": "int", "domain": [[1, 9]]}}, "b": {{"type": "bool"}}}},
        "arrays": {{}}, "constraints": [], "output": ["x", "b"],
        "solve": {{"method": "satisfy", "ann": [{annotations}]}}}}"#
    )
}

#[test]
fn each_restart_annotation_is_read() {
    let geometric = RestartPolicy::Geometric { base: 1.5, scale: 20 };
    for (name, arguments, policy) in [
        ("restart_constant", "7", Some(RestartPolicy::Constant(7))),
        ("restart_constant", "-7", Some(RestartPolicy::Constant(1))),
        ("restart_linear", "8", Some(RestartPolicy::Linear(8))),
        ("restart_luby", "9", Some(RestartPolicy::Luby(9))),
        ("restart_geometric", "1.5, 20", Some(geometric)),
        ("restart_geometric", "15e-1, 20", Some(geometric)),
        ("restart_sometimes", "3", None),
    ] {
        for source in [
            format!("var 1..3: x; solve :: {name}({arguments}) satisfy;"),
            format!("var 1..3: x; solve :: seq_search([{name}({arguments})]) satisfy;"),
            json(&format!(r#"{{"id": "{name}", "args": [{arguments}]}}"#)),
        ] {
            let model = Problem::parse(&source).unwrap().into_model();
            assert_eq!(model.restart_policy(), policy, "{source}");
        }
    }
    for source in ["var 1..3: x; solve :: restart_none satisfy;", &json(r#""restart_none""#)] {
        let model = Problem::parse(source).unwrap().into_model();
        assert_eq!(model.restart_policy(), Some(RestartPolicy::Never));
    }
}

#[test]
fn a_warm_start_survives_merging_and_skips_what_is_impossible() {
    let text = "array [1..4] of int: guess = [7, 5, 7, 123456];
        var 1..9: unused; var 1..9: x :: output_var; var 1..9: same; var 1..9: y :: output_var;
        var 0..1000000: wide :: output_var; var bool: is_four; var 1..9: z :: output_var;
        constraint int_eq(x, same); constraint int_ne(x, y); constraint int_eq_reif(z, 4, is_four);
        solve :: seq_search([
            warm_start_array([warm_start([same, 3, y, wide], guess), warm_start([is_four], [true])]),
            warm_start([x], []), warm_start([1.5], [2.5]),
            int_search([x, y, z, wide], input_order, indomain_min, complete)]) satisfy;";
    assert_eq!(solutions(&run(text, &Learn::new(), Options::default()).1), [[7, 1, 123_456, 4]]);

    let source = json(
        r#"{"id": "warm_start_array", "args": [[{"id": "warm_start", "args": [["x"], [6]]},
            {"id": "warm_start", "args": [["b"], [true]]}]]}"#,
    );
    assert_eq!(solutions(&run(&source, &Learn::new(), Options::default()).1), [[6, 1]]);
}
