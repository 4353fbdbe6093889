//! Wide domains, on which bounds can creep and values cannot all have literals.

use super::{AllModes, counter, run};
use crate::trail::Trail;
use crate::{Learn, LearnPlan, Options, Session};
use arcwise_constraints::{Modelling, Operand, maximum};
use arcwise_core::{
    AllDifferent, Deadline, Givens, Limits, Linear, Literal, Model, Objective, Relation,
    SearchHint, Status, Strategy, Table, Tracker, ValueOrder, Var, VariableOrder,
};
use std::ops::ControlFlow;

/// The trail of a search that `limits` end with `status`.
fn trail_after(model: &Model, limits: Limits, status: Status) -> Trail {
    let plan = LearnPlan::new(model, Options::PLAIN, Deadline::NEVER).unwrap();
    let mut session = Session::new(&plan, None, Givens::NONE);
    let mut sink = |_: &[i64]| ControlFlow::Continue(());
    assert_eq!(session.advance(u64::MAX, &mut Tracker::new(&limits, &mut sink)), Err(status));
    session.into_engine().trail
}

/// A switch that is tried on first, and then says `x <= y`. The rest of a cycle is up to `close`.
fn cycle(width: i64, close: impl Fn(&mut Model, Var, Var)) -> Model {
    let mut model = Model::new();
    let (switch, x, y) =
        (model.variable(0..=1), model.variable(0..=width), model.variable(0..=width));
    model.add(
        Linear::new([(1, x), (-1, y)], Relation::AtMost, 0).only_if(Literal::equals(switch, 1)),
    );
    model.add_hint(SearchHint::new([switch], VariableOrder::Listed, ValueOrder::Max));
    close(&mut model, x, y);
    model
}

#[test]
fn a_negative_cycle_is_refuted_at_once() {
    let closings: [fn(&mut Model, Var, Var); 3] = [
        |model, x, y| model.add(y.less_than(x)),
        |model, x, y| {
            let duration = model.variable(1..=5);
            model.add((y + duration).at_most(x));
        },
        |model, x, y| {
            let (z, gap) = (model.variable(0..=1 << 50), model.variable(1..=2));
            model.add((y * 3 + gap).at_most(z * 3));
            model.add(z.at_most(x));
        },
    ];
    for close in closings {
        let limits = Limits::FIRST.with_nodes(300);
        let (found, _) = run(&Learn::new(), &cycle(1 << 50, close), limits);
        assert_eq!(found[0][0], 0);
    }
}

/// No sum shows this cycle.
fn through_a_maximum(model: &mut Model, x: Var, y: Var) {
    let other = model.variable(0..=5);
    let larger = model.variable_for(maximum([y, other]));
    model.add(larger.less_than(x));
}

#[test]
fn a_long_creep_is_analysed_whether_or_not_it_was_condensed() {
    for width in [30_000, 150_000] {
        let (found, outcome) = run(&Learn::new(), &cycle(width, through_a_maximum), Limits::FIRST);
        assert_eq!((found[0][0], counter(outcome, "failures")), (0, 1));
    }
}

#[test]
fn an_endless_creep_obeys_a_limit_in_bounded_memory() {
    let model = cycle(1 << 50, through_a_maximum);
    let trail = trail_after(&model, Limits::NONE.with_nodes(120), Status::OutOfNodes);
    assert!(trail.raises.capacity() <= 1 << 18);
}

#[test]
fn listing_a_wide_domain_keeps_the_trail_short() {
    let mut model = Model::new();
    model.variable(0..=1 << 40);
    assert!(trail_after(&model, Limits::NONE.with_solutions(5000), Status::Stopped).level() < 500);
}

#[test]
fn an_optimum_may_lie_at_either_end_of_the_integers() {
    for strategy in [&Learn::new() as &dyn Strategy, &AllModes] {
        for order in [ValueOrder::Min, ValueOrder::Max, ValueOrder::Median, ValueOrder::Random] {
            let mut model = Model::new();
            let [x, y] = [(); 2].map(|()| model.variable(i64::MIN..=i64::MAX));
            model.add(x.less_than(y));
            model.add_hint(SearchHint::new([x, y], VariableOrder::FewestValues, order));
            for (objective, optimum) in [
                (Objective::Minimize(x), i64::MIN),
                (Objective::Maximize(x), i64::MAX - 1),
                (Objective::Maximize(y), i64::MAX),
            ] {
                model.set_objective(objective);
                let outcome = run(strategy, &model, Limits::NONE.with_nodes(50_000)).1;
                assert_eq!((outcome.status, outcome.bound()), (Status::Exhausted, Some(optimum)));
            }
        }
    }
}

#[test]
fn a_table_gives_a_wide_domain_a_literal_for_each_value() {
    let mut model = Model::new();
    let pair = model.variables(2, 0..=1 << 40);
    model.add(Table::new(pair.clone(), (0..5000).map(|it| [it * 1000, it * 7919 % 5003])));
    model.add(pair[1].at_most(9));
    let expected = (0..5000).filter(|it| it * 7919 % 5003 <= 9).count() as u64;
    let outcome = run(&Learn::new(), &model, Limits::NONE.with_nodes(1000)).1;
    assert_eq!((outcome.status, outcome.solutions), (Status::Exhausted, expected));
}

#[test]
fn a_long_all_different_keeps_short_reasons() {
    let mut model = Model::new();
    let entries = model.variables(100, 1..=5000);
    model.add(AllDifferent::new(entries.clone()));
    model.add_hint(SearchHint::new(entries, VariableOrder::Listed, ValueOrder::Min));
    assert!(
        trail_after(&model, Limits::FIRST, Status::Stopped).premises.capacity() < 4 * 100 * 100
    );
}

#[test]
fn values_that_nothing_reads_get_no_literals() {
    let mut model = Model::new();
    model.variables(100, 1..=1000);
    let plan = LearnPlan::new(&model, Options::PLAIN, Deadline::NEVER).unwrap();
    assert!(plan.engine.unwrap().trail.boolean_count() < 100);
}
