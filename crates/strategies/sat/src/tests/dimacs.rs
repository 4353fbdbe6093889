//! The formula that other solvers are given.

use super::brute_force;
use super::sums::draw;
use crate::{DimacsError, write_dimacs};
use arcwise_core::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use varisat::{ExtendFormula, Solver};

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

/// The satisfying assignments, of the auxiliary variables too.
fn count_assignments(model: &Model) -> usize {
    let (mut text, mut solver, mut count) = (Vec::new(), Solver::new(), 0);
    write_dimacs(model, Givens::NONE, &mut text).unwrap();
    solver.add_dimacs_cnf(&text[..]).unwrap();
    while solver.solve().unwrap() {
        solver.add_clause(&solver.model().unwrap().iter().map(|&each| !each).collect::<Vec<_>>());
        count += 1;
    }
    count
}

#[test]
fn a_model_counter_gets_the_number_of_solutions() {
    let random = &mut ChaCha8Rng::seed_from_u64(4);
    for _ in 0..60 {
        let model = draw(random, Domain::clone).0;
        assert_eq!(count_assignments(&model), brute_force(&model).len(), "{model}");
    }
    let mut model = Model::new();
    let flags = model.variables(100, 0..=1);
    model.add(Linear::sum(flags, Relation::AtMost, 1));
    assert_eq!(count_assignments(&model), 101);

    // Each value is a long group that may stay empty.
    let mut model = Model::new();
    let entries: Vec<_> = (1..=30).map(|own| model.variable([0, own])).collect();
    model.add(AllDifferent::new(entries));
    assert_eq!(count_assignments(&model), 31);
}

#[test]
fn every_value_keeps_its_literal_however_wide_the_variable() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.variable(1..=100));
    model.add(Linear::new([(1, x), (-1, y)], Relation::AtMost, -98));
    let mut text = Vec::new();
    write_dimacs(&model, Givens::NONE, &mut text).unwrap();
    assert!(String::from_utf8_lossy(&text).contains(" 100=100\nc x1 1=101 2=102 "));
    assert_eq!(count_assignments(&model), 3);

    model.named_variable("huge", 0..=i64::MAX);
    let error = write_dimacs(&model, Givens::NONE, Vec::new()).unwrap_err();
    assert!(error.to_string().starts_with("the variable `huge` is too wide"), "{error}");
}
