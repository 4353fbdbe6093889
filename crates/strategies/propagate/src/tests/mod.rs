//! Tests through the public interface, against brute force and known counts.

mod board;
mod propagators;
mod search;
mod wide;

use crate::Propagate;
use arcwise_core::{AllDifferent, Deadline, Givens, Limits, Model, Outcome, Strategy};
use std::ops::ControlFlow;

/// The solutions in the order found; only the improving ones if the model has an objective.
fn run(strategy: &dyn Strategy, model: &Model, limits: Limits) -> (Vec<Vec<i64>>, Outcome) {
    let plan = strategy.compile(model, Deadline::NEVER).unwrap();
    let mut solutions = Vec::new();
    let mut sink = |values: &[i64]| {
        solutions.push(values.to_vec());
        ControlFlow::Continue(())
    };
    let outcome = match model.objective() {
        Some(objective) => plan.searcher().optimize(objective, Givens::NONE, &limits, &mut sink),
        None => plan.searcher().search(Givens::NONE, &limits, &mut sink),
    };
    (solutions, outcome)
}

fn solutions(model: &Model) -> Vec<Vec<i64>> {
    run(&Propagate::new(), model, Limits::NONE).0
}

fn counter(outcome: &Outcome, name: &str) -> u64 {
    outcome.statistics.get(name).unwrap()
}

fn queens(size: i64) -> Model {
    let mut model = Model::new();
    let rows = model.variables(size as usize, 1..=size);
    for slope in -1..=1 {
        model.add(AllDifferent::with_offsets(
            rows.iter().copied().zip((0..).map(|row| slope * row)),
        ));
    }
    model
}

#[test]
fn it_keeps_the_contract_of_a_strategy() {
    arcwise_testkit::check_strategy(&Propagate::new()).unwrap();
}
