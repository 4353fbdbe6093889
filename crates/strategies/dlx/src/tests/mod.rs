//! `dlx` against brute force, and on models past the sizes that brute force reaches.

mod covers;

use crate::Dlx;
use arcwise_core::*;
use std::ops::ControlFlow;

fn count(model: &Model, limits: &Limits) -> u64 {
    let plan = Dlx::new().compile(model, Deadline::NEVER).unwrap();
    let outcome = plan.searcher().search(Givens::NONE, limits, &mut |values| {
        model.check(Givens::NONE, values).unwrap();
        ControlFlow::Continue(())
    });
    outcome.solutions
}

#[test]
fn it_keeps_the_whole_contract() {
    arcwise_testkit::check_strategy(&Dlx::new()).unwrap();
}

#[test]
fn eight_queens_have_92_placements_with_dense_masks_and_with_sparse_ones() {
    for bystanders in [0, 3000] {
        let mut model = Model::new();
        model.variables(bystanders, [7]);
        let queens = model.variables(8, 1..=8);
        for slope in -1..=1 {
            let terms = queens.iter().zip(0..).map(|(&queen, row)| (queen, slope * row));
            model.add(AllDifferent::with_offsets(terms));
        }
        assert_eq!(count(&model, &Limits::NONE), 92);
    }
}

#[test]
fn an_equation_over_wide_domains_is_encoded() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.variable(0..=5000));
    model.add(Linear::new([(7, x), (-100, y)], Relation::Equal, 3));
    assert_eq!(count(&model, &Limits::NONE), 50);
}

#[test]
fn a_search_thousands_of_guesses_deep_needs_no_stack() {
    let mut model = Model::new();
    model.variables(2000, 0..=1);
    let thread = std::thread::Builder::new().stack_size(64 << 10);
    let search = thread.spawn(move || count(&model, &Limits::NONE.with_solutions(2)));
    assert_eq!(search.unwrap().join().unwrap(), 2);
}

#[test]
fn a_model_too_wide_to_list_is_declined() {
    let mut wide_domain = Model::new();
    wide_domain.variable(0..=i64::MAX);
    let mut wide_sum = Model::new();
    let terms = wide_sum.variables(3, 0..=9999);
    wide_sum.add(Linear::sum(terms, Relation::AtMost, 15_000));
    for (model, reason) in [(wide_domain, "values in all"), (wide_sum, "too many states")] {
        let error = Dlx::new().compile(&model, Deadline::NEVER).err().unwrap();
        assert!(
            matches!(&error, CompileError::Unsupported(why) if why.contains(reason)),
            "{error}"
        );
    }
}
