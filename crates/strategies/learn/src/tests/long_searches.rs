//! Searches that last through restarts, collections of clauses and the retiring of rungs.

use super::{Portfolio, counter, run, sorted};
use crate::Learn;
use arcwise_constraints::{Modelling, Operand, sum};
use arcwise_core::{AllDifferent, Limits, Model, RestartPolicy, SearchHint, Status, Strategy};
use arcwise_core::{ValueOrder, VariableOrder};

pub fn queens(size: usize) -> Model {
    let mut model = Model::new();
    let files = model.variables(size, 1..=size as i64);
    for slope in [-1, 0, 1] {
        model.add(AllDifferent::with_offsets((0..).zip(&files).map(|(at, &it)| (it, slope * at))));
    }
    model.add_hint(SearchHint::new(files, VariableOrder::Listed, ValueOrder::Min));
    model
}

#[test]
fn listing_finds_each_solution_once_with_restarts_and_without() {
    let mut model = queens(10);
    model.set_restart_policy(RestartPolicy::Never);
    for strategy in [&Learn::new() as &dyn Strategy, &Portfolio] {
        let (found, outcome) = run(strategy, &model, Limits::NONE);
        let mut distinct = sorted(found);
        distinct.dedup();
        assert_eq!((outcome.solutions, distinct.len()), (724, 724));
        assert!(counter(outcome, "failures") > 3000, "{outcome:?}");
    }
}

/// One machine, by pairs of tasks, so that every learnt clause is about bounds. The best order is by
/// duration for weight (Smith's rule).
#[test]
fn a_schedule_on_wide_domains_is_proved_best() {
    let mut tasks =
        [(1310, 3), (2170, 5), (970, 2), (3050, 7), (1730, 4), (2590, 6), (1130, 3_i64)];
    let mut model = Model::new();
    let starts = model.variables(tasks.len(), 0..=1_000_000);
    for (a, b) in (0..tasks.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let precedes = |a: usize, b: usize| (starts[a] + tasks[a].0).at_most(starts[b]);
        model.add(precedes(a, b).or(precedes(b, a)));
    }
    let cost = model.minimize(sum(starts.iter().zip(tasks).map(|(start, task)| start * task.1)));
    tasks.sort_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)));
    let add =
        |(time, cost), &(duration, weight): &(i64, i64)| (time + duration, cost + time * weight);
    let optimum = tasks.iter().fold((0, 0), add).1;
    for strategy in [&Learn::new() as &dyn Strategy, &Portfolio] {
        let (found, outcome) = run(strategy, &model, Limits::NONE);
        assert_eq!(
            (outcome.status, found.last().unwrap()[cost.index()]),
            (Status::Exhausted, optimum)
        );
        assert!(counter(outcome, "failures") > 2000, "{outcome:?}");
    }
}
