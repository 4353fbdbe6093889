//! Checks a constraint, a model or a strategy against brute force, in one call.
//!
//! A failure comes with a small counter-example. For other seeds or strategies, use a [`Checker`].

use crate::{BuiltIn, Constraint, Domain, Model, Strategy};
pub use arcwise_testkit::{Checker, Failure, Part, check_strategy, variables};

/// Checks `constraint` against its own `is_satisfied`, with each of its variables on random small
/// subsets of `values`: its early check, its lowering, its propagator, every general strategy, and
/// the explanations that clause learning draws from it. Build it on [`variables`].
pub fn check_constraint(
    constraint: impl Constraint,
    values: impl Into<Domain>,
) -> Result<(), Failure> {
    with_general_strategies(|all| arcwise_testkit::check_constraint(constraint, values, all))
}

/// Checks `model`, and its constraints one at a time, as [`check_constraint`] does. The domains
/// are narrowed at random, mostly around a solution, so the model may be of any size.
pub fn check_model(model: &Model) -> Result<(), Failure> {
    with_general_strategies(|all| arcwise_testkit::check_model(model, all))
}

fn with_general_strategies<T>(check: impl FnOnce(&[&dyn Strategy]) -> T) -> T {
    check(&BuiltIn::general().iter().map(AsRef::as_ref).collect::<Vec<_>>())
}
