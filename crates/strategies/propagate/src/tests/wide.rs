//! Domains with too many values to list, and models with very many variables.

use super::*;
use arcwise_core::{Linear, Literal, Objective, Predicate, Relation, Status};
use std::time::Duration;

const BILLION: i64 = 1_000_000_000;

#[test]
fn a_system_over_all_of_i64_is_solved() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.variable(i64::MIN..=i64::MAX));
    model.add(Linear::new([(1, x), (1, y)], Relation::Equal, 7 * BILLION));
    model.add(Linear::new([(1, x), (-1, y)], Relation::Equal, BILLION));
    let (found, outcome) = run(&Propagate::new(), &model, Limits::NONE.with_nodes(10_000));
    assert_eq!((found, outcome.status), (vec![vec![4 * BILLION, 3 * BILLION]], Status::Exhausted));
}

#[test]
fn an_objective_with_a_billion_improvements_is_reached_by_probing() {
    let mut model = Model::new();
    let [x, y, total] = [BILLION, BILLION, i64::MAX].map(|max| model.variable(0..=max));
    model.add(Linear::new([(2, x), (3, y), (-1, total)], Relation::Equal, 0));
    model.add(Linear::sum([x, y], Relation::AtMost, BILLION + 5));
    model.set_objective(Objective::Maximize(total));
    let (found, outcome) = run(&Propagate::new(), &model, Limits::NONE.with_nodes(100_000));
    assert_eq!(outcome.status, Status::Exhausted);
    assert_eq!(found.last().unwrap(), &[5, BILLION, 3 * BILLION + 10]);
}

#[test]
fn a_fixpoint_that_converges_slowly_still_obeys_the_limits() {
    let mut model = Model::new();
    let [x, y, z] = [(); 3].map(|()| model.variable(0..=BILLION * BILLION));
    model.add(Linear::new([(1, x), (-1, y)], Relation::AtMost, -1));
    model.add(Linear::new([(1, y), (1, z), (-1, x)], Relation::AtMost, -1));
    let (_, outcome) = run(&Propagate::new(), &model, Limits::NONE.with_time(Duration::ZERO));
    assert_eq!(outcome.status, Status::OutOfTime);
    let (_, outcome) = run(&Propagate::new(), &model, Limits::NONE.with_nodes(3));
    assert_eq!(outcome.status, Status::OutOfNodes);
}

#[test]
fn a_cycle_of_precedences_is_refuted_however_wide_the_domains() {
    let mut model = Model::new();
    let closes = model.variable(0..=1);
    let [x, y, z] = [(); 3].map(|()| model.variable(0..=BILLION * BILLION));
    model.add(Linear::new([(1, x), (-1, y)], Relation::AtMost, -5));
    model.add(Linear::new([(1, y), (-1, z)], Relation::Equal, 2));
    model.add(
        Linear::new([(1, z), (-1, x)], Relation::AtMost, 2).only_if(Literal::equals(closes, 0)),
    );
    let (found, _) = run(&Propagate::new(), &model, Limits::FIRST.with_nodes(100));
    assert_eq!(found, [[1, 0, 5, 3]]);
}

#[test]
fn a_cycle_with_no_slack_is_not_blamed_for_a_slow_fixpoint() {
    let mut model = Model::new();
    let [x, y, z] = [(); 3].map(|()| model.variable(0..=5000));
    model.add(Linear::new([(1, x), (-1, y)], Relation::Equal, 1));
    model.add(Linear::new([(1, y), (-1, z)], Relation::Equal, -1));
    model.add(Linear::new([(1, z), (-1, x)], Relation::AtMost, 0));
    model.add(Linear::new([(5001, x), (-5000, z)], Relation::AtMost, 1));
    let (found, outcome) = run(&Propagate::new(), &model, Limits::NONE);
    assert!(found == [[1, 0, 1]] && counter(&outcome, "nodes") > 0);
}

#[test]
fn a_rule_too_wide_to_tabulate_filters_its_last_variable() {
    let mut model = Model::new();
    let scope = [1000..=1000, 1..=1000, 1..=1000, 1..=1000].map(|range| model.variable(range));
    model.add(Linear::sum([scope[1], scope[2]], Relation::Equal, 3));
    model.add(Predicate::new(scope, |values| values[0] == values[1] * values[2] * values[3]));
    let (found, outcome) = run(&Propagate::new(), &model, Limits::NONE);
    assert_eq!(found.iter().map(|values| values[3]).collect::<Vec<_>>(), [500, 500]);
    assert_eq!(counter(&outcome, "failures"), 0);
}

#[test]
fn a_hundred_thousand_decisions_do_not_overflow_the_stack() {
    let mut model = Model::new();
    let chain = model.variables(100_000, 0..=2);
    for pair in chain.windows(2) {
        model.add(Linear::new([(1, pair[0]), (-1, pair[1])], Relation::NotEqual, 0));
    }
    let (found, _) = run(&Propagate::new(), &model, Limits::FIRST);
    assert_eq!(model.check(Givens::NONE, &found[0]), Ok(()));
}
