//! Searches that last through restarts, collections of clauses and the retiring of rungs.

use super::{AllModes, counter, run, sorted};
use crate::{Learn, LearnPlan, Options, Session};
use arcwise_constraints::{Modelling, Operand, sum};
use arcwise_core::{AllDifferent, Limits, Model, RestartPolicy, SearchHint, Status, Strategy};
use arcwise_core::{Deadline, Givens, Tracker, ValueOrder, VariableOrder};
use arcwise_propagate::Propagate;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::ops::ControlFlow;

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
    for strategy in [&Learn::new() as &dyn Strategy, &AllModes] {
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
    for strategy in [&Learn::new() as &dyn Strategy, &AllModes] {
        let (found, outcome) = run(strategy, &model, Limits::NONE);
        assert_eq!(
            (outcome.status, found.last().unwrap()[cost.index()]),
            (Status::Exhausted, optimum)
        );
        assert!(counter(outcome, "failures") > 2000, "{outcome:?}");
    }
}

/// A hundred conflicts come before the first solution, so the search is encoded anew.
#[test]
fn a_square_with_many_givens_has_the_same_completions_as_by_propagation() {
    let (size, mut model, mut repacked) = (13, Model::new(), 0);
    let cells = model.variables(size * size, 0..=size as i64 - 1);
    for line in 0..size {
        model.add(AllDifferent::new((0..size).map(|at| cells[line * size + at])));
        model.add(AllDifferent::new((0..size).map(|at| cells[at * size + line])));
    }
    let plans = [&Learn::new() as &dyn Strategy, &AllModes, &Propagate::new()]
        .map(|strategy| strategy.compile(&model, Deadline::NEVER).unwrap());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for _ in 0..6 {
        let mut allowed = |at: usize| {
            let planted = (at / size + at % size) % size;
            let values = (0..size).filter(|&value| value == planted || random.random_bool(0.28));
            values.map(|value| value as i64).collect()
        };
        let givens: Vec<_> = cells.iter().map(|&cell| (cell, allowed(cell.index()))).collect();
        let [learn, all_modes, propagate] = plans.each_ref().map(|plan| {
            let mut found = Vec::new();
            plan.searcher().search(Givens::from_domains(&givens), &Limits::NONE, &mut |values| {
                found.push(values.to_vec());
                ControlFlow::Continue(())
            });
            sorted(found)
        });
        assert!(learn == propagate && all_modes == propagate && !learn.is_empty());

        let plan = LearnPlan::new(&model, Options::PLAIN, Deadline::NEVER).unwrap();
        let mut session = Session::new(&plan, None, Givens::from_domains(&givens));
        let mut sink = |_: &[i64]| ControlFlow::Continue(());
        session.advance(u64::MAX, &mut Tracker::new(&Limits::NONE, &mut sink)).unwrap();
        repacked += usize::from(session.into_engine().trail.boolean_count() < size.pow(3) / 2);
    }
    assert!(repacked > 1, "{repacked}");
}
