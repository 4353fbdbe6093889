//! `sat` against brute force, under its limits, and as DIMACS.

use crate::{DimacsError, Sat, write_dimacs};
use arcwise_core::*;
use std::ops::ControlFlow;
use std::time::Duration;
use varisat::{ExtendFormula, Solver};

fn search(model: &Model, limits: &Limits) -> (Status, u64) {
    let plan = Sat::new().compile(model, Deadline::NEVER).unwrap();
    let outcome = plan.searcher().search(Givens::NONE, limits, &mut |values| {
        model.check(Givens::NONE, values).unwrap();
        ControlFlow::Continue(())
    });
    (outcome.status, outcome.solutions)
}

#[test]
fn it_keeps_the_whole_contract() {
    arcwise_testkit::Checker::new().with_rounds(200).check_strategy(&Sat::new()).unwrap();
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
fn a_group_too_long_for_pairs_still_allows_each_member_once() {
    let mut model = Model::new();
    model.variable(1..=100);
    assert_eq!(search(&model, &Limits::NONE), (Status::Exhausted, 100));
}

#[test]
fn the_dimacs_form_has_the_solutions_of_the_model_under_its_numbering() {
    let mut model = Model::new();
    let cage = model.variables(3, 1..=4);
    model.add(AllDifferent::new(cage.clone()));
    model.add(Linear::sum(cage.clone(), Relation::AtLeast, 8));
    let not_one = [(cage[1], Domain::from(2..=4))];
    let mut text = Vec::new();
    write_dimacs(&model, Givens::from_bytes(&[3]).with_domains(&not_one), &mut text).unwrap();
    assert!(String::from_utf8_lossy(&text).contains("\nc x1 1=5 2=6 3=7 4=8\n"));

    let mut solver = Solver::new();
    solver.add_dimacs_cnf(&text[..]).unwrap();
    let mut found = Vec::new();
    while solver.solve().unwrap() {
        let made = solver.model().unwrap().into_iter().take(12).filter(|each| each.is_positive());
        found.push(made.clone().map(|each| each.index() % 4 + 1).collect::<Vec<_>>());
        solver.add_clause(&made.map(|each| !each).collect::<Vec<_>>());
    }
    found.sort();
    assert_eq!(found, [[3, 2, 4], [3, 4, 1], [3, 4, 2]]);
}

#[test]
fn a_constraint_that_can_only_be_checked_has_no_dimacs_form() {
    let mut model = Model::new();
    let scope = model.variables(200, 0..=1);
    model.add(Predicate::new(scope, |values| values[0] == values[199]));
    let written = write_dimacs(&model, Givens::NONE, Vec::new());
    assert!(matches!(written, Err(DimacsError::CheckOnly(name)) if name == "Predicate"));
}
