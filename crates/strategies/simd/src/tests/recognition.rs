//! Which models the strategy takes, and why it declines the others.

use super::*;
use arcwise_core::{CompileError, Predicate, Status};

fn reason_to_decline(model: &Model) -> String {
    match Simd::new().compile(model, Deadline::NEVER) {
        Err(CompileError::Unsupported(reason)) => reason,
        _ => panic!("the model was not declined"),
    }
}

#[test]
fn other_variables_are_declined() {
    assert!(reason_to_decline(&Model::new()).contains("81 variables"));
    assert!(reason_to_decline(&classic_on(|_| (0..=8).into())).contains("from 1 to 9"));
    assert!(reason_to_decline(&classic_on(|_| (1..=10).into())).contains("from 1 to 9"));
}

#[test]
fn a_grid_without_boxes_is_declined() {
    assert!(reason_to_decline(&latin_square()).contains("boxes"));
}

#[test]
fn other_rules_are_declined() {
    let corners = [0, 80].map(Var::new);
    let (mut ordered, mut shifted) = (classic(), classic());
    ordered.add_named("corners", Predicate::new(corners, |values| values[0] < values[1]));
    shifted.add(AllDifferent::with_offsets(corners.into_iter().zip([0, 1])));
    assert!(reason_to_decline(&ordered).ends_with("all differ, unlike `corners`"));
    assert!(reason_to_decline(&shifted).contains("no rule but"));
}

#[test]
fn narrow_domains_hold_in_every_solution() {
    let model = classic_on(|cell| if cell % 10 == 0 { 5..=7 } else { 1..=9 }.into());
    let limits = Limits::NONE.with_solutions(20);
    let (solutions, _) = search(&mut *plan(&model).searcher(), Givens::NONE, &limits);
    assert_eq!(solutions.len(), 20);
    solutions.iter().for_each(|solution| model.check(Givens::NONE, solution).unwrap());
}

#[test]
fn a_group_of_ten_cells_is_refuted_without_a_guess() {
    let mut model = classic();
    model.add(AllDifferent::new((0..10).map(|index| Var::new(index * 7))));
    let (_, outcome) = search(&mut *plan(&model).searcher(), Givens::NONE, &Limits::NONE);
    assert_eq!((outcome.status, outcome.solutions, guesses(&outcome)), (Status::Exhausted, 0, 0));
}
