//! `sat` against brute force, and under its limits.

mod dimacs;
mod optimize;
mod sums;

use crate::Sat;
use crate::formula::{Formula, Settings};
use crate::sums::SumEncoding;
use arcwise_core::*;
use arcwise_testkit::Checker;
use std::ops::ControlFlow;
use std::time::Duration;

const ENCODINGS: [SumEncoding; 4] =
    [SumEncoding::Auto, SumEncoding::Diagram, SumEncoding::Totalizer, SumEncoding::Adder];

impl Strategy for SumEncoding {
    fn name(&self) -> &str {
        "sat"
    }

    fn compile(&self, model: &Model, _: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(compile(model, *self)))
    }
}

fn compile(model: &Model, sums: SumEncoding) -> Formula {
    Formula::new(model, Settings { sums, is_exported: false }, Deadline::NEVER).unwrap()
}

/// Lists or optimises. Gives the solutions in the order found.
fn run(
    plan: &dyn Plan,
    goal: Option<Objective>,
    givens: Givens<'_>,
    limits: &Limits,
) -> (Vec<Vec<i64>>, Outcome) {
    let mut found = Vec::new();
    let mut sink = |values: &[i64]| {
        found.push(values.to_vec());
        ControlFlow::Continue(())
    };
    let outcome = match goal {
        Some(goal) => plan.searcher().optimize(goal, givens, limits, &mut sink),
        None => plan.searcher().search(givens, limits, &mut sink),
    };
    (found, outcome)
}

/// Ascending.
fn solutions(model: &Model, sums: SumEncoding, givens: Givens<'_>) -> Vec<Vec<i64>> {
    let mut found = run(&compile(model, sums), None, givens, &Limits::NONE).0;
    found.sort();
    found
}

/// Ascending.
fn brute_force(model: &Model) -> Vec<Vec<i64>> {
    let mut all = vec![Vec::new()];
    for domain in model.domains() {
        all = all
            .iter()
            .flat_map(|start| domain.iter().map(|last| [start, &[last][..]].concat()))
            .collect();
    }
    all.retain(|values| model.check(Givens::NONE, values).is_ok());
    all
}

fn search(model: &Model, limits: &Limits) -> (Status, u64) {
    let outcome = run(&compile(model, SumEncoding::Auto), None, Givens::NONE, limits).1;
    (outcome.status, outcome.solutions)
}

#[test]
fn it_keeps_the_whole_contract() {
    Checker::new().with_rounds(200).check_strategy(&Sat::new()).unwrap();
}

#[test]
fn so_does_each_encoding_of_sums() {
    for (seed, sums) in (1..).zip(&ENCODINGS[1..]) {
        Checker::new().with_seed(seed).with_rounds(25).check_strategy(sums).unwrap();
    }
}

/// Refuting this takes clause learning longer than anyone will wait.
fn pigeons_in_too_few_holes() -> Model {
    let mut model = Model::new();
    let pigeons = model.variables(17, 1..=16);
    for (place, &first) in pigeons.iter().enumerate() {
        pigeons[..place].iter().for_each(|&second| model.add(AllDifferent::new([first, second])));
    }
    model
}

#[test]
fn limits_interrupt_a_single_long_call_of_the_solver() {
    let model = pigeons_in_too_few_holes();
    let briefly = Limits::NONE.with_time(Duration::from_millis(100));
    assert_eq!(search(&model, &briefly), (Status::OutOfTime, 0));
    assert_eq!(search(&model, &Limits::NONE.with_nodes(200)), (Status::OutOfNodes, 0));
}

#[test]
fn a_refusal_names_the_constraint_that_needs_every_value() {
    let mut model = Model::new();
    let pair = model.named_variables("p", 2, 0..=1_000_000_000);
    model.add(Linear::sum(pair.clone(), Relation::AtMost, 1_500_000_000));
    assert_eq!(search(&model, &Limits::FIRST), (Status::Stopped, 1));
    model.add_named("one odd", Predicate::new(pair, |values| values[0] % 2 + values[1] % 2 > 0));
    let error = Sat::new().compile(&model, Deadline::NEVER).err().unwrap();
    assert!(error.to_string().starts_with("`one odd` is too wide"), "{error}");
}
