//! Logic over each kind of lowering.

use super::globals::check;
use crate::*;
use arcwise_core::{
    AllDifferent, Automaton, Clause, Element, Linear, Literal, Predicate, Relation, Table,
};
use arcwise_testkit::variables;

type Meaning = fn(&[i128]) -> bool;

fn parts() -> Vec<(Formula, Meaning)> {
    let [a, b, c] = variables();
    let rising = |&last: &i64, _, value| (value >= last).then_some(value);
    let when_zero =
        Linear::new([(2, a), (-1, b)], Relation::AtMost, 1).only_if(Literal::equals(c, 0));
    vec![
        (Formula::of(AllDifferent::with_offsets([(a, 1), (b, 0)])), |v| v[0] + 1 != v[1]),
        (Formula::of(when_zero), |v| v[2] != 0 || 2 * v[0] - v[1] <= 1),
        (Formula::of(Clause::new([!Literal::equals(a, 1)])), |v| v[0] != 1),
        (Formula::of(Element::new([a, b], c, a).starting_at(1)), |v| {
            v[2] == 1 || v[2] == 2 && v[0] == v[1]
        }),
        (Formula::of(Table::new([b], [[0], [2]])), |v| v[1] % 2 == 0),
        (Formula::of(Table::new([c, a], [[0, 1], [2, 2]])), |v| {
            [[0, 1], [2, 2]].contains(&[v[2], v[0]])
        }),
        (Formula::of(Automaton::new([a, b, a, c], 0, rising, |_| true)), |v| {
            v[0] == v[1] && v[0] <= v[2]
        }),
        (Formula::of(Predicate::new([a, c], |x| x[0] * x[1] == 2)), |v| v[0] * v[2] == 2),
        (Formula::of(NValue::new([a, b], c)), |v| v[2] == 1 + i128::from(v[0] != v[1])),
        (Formula::of((a / b).equals(c)), |v| v[1] != 0 && v[0] / v[1] == v[2]),
        (Formula::any([]), |_| false),
        (Formula::all([]), |_| true),
    ]
}

#[test]
fn any_constraint_can_be_negated() {
    for (formula, meaning) in parts() {
        check(!formula, 3, 0..=2, |v| !meaning(v));
    }
}

#[test]
fn a_solution_of_several_branches_counts_once() {
    for [(a, in_a), (b, in_b), (c, in_c)] in parts().array_windows() {
        let formula = Formula::any([a.clone(), Formula::all([b.clone(), !c.clone()])]);
        check(formula, 3, 0..=2, |v| in_a(v) || in_b(v) && !in_c(v));
    }
}

#[test]
fn a_fold_does_not_nest_and_a_wrapped_formula_stays_open() {
    let [a, b] = variables();
    let sums = (0..3).map(|total| Formula::of((a + b).equals(total)));
    let folded = sums.clone().reduce(|rest, last| Formula::any([Formula::of(rest), last])).unwrap();
    assert_eq!(format!("{folded:?}"), format!("{:?}", Formula::any(sums)));
    check(folded, 2, 0..=2, |v| v[0] + v[1] < 3);
}
