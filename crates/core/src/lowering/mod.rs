//! Turns any model into primitives, for authors of strategies.
//!
//! Each constraint gets its own [`rewrite`](Constraint::rewrite) if it has one. Otherwise its
//! `is_satisfied` is enumerated into a table or diagram, within a budget. Past the budget it stays
//! a [`Primitive::Check`].
//!
//! A strategy that gives each value a symbol of its own can go one step further, to the fewer
//! forms of [`lower_to_choices`].

mod choice_model;
mod choices;
mod diagrams;
mod origins;
mod rewriter;
mod tabulate;

#[doc(hidden)]
pub use crate::model::Origin;
pub use crate::primitives::{Edge, Layer, Primitive, is_primitive};
#[doc(hidden)]
pub use choice_model::{ChoiceBuilder, LARGEST_ENCODING, TooWide, encode_choices};
pub use choice_model::{ChoiceModel, Forms, Group, lower_to_choices};
pub use choices::Choices;
#[doc(hidden)]
pub use origins::Origins;
pub use rewriter::{NoRewrite, Rewriter, Selection};

use crate::{CompileError, Constraint, Deadline, Domain, Model, Propagator};
use rewriter::Settings;
use std::sync::Arc;

/// A model as primitives. Its solutions, cut to the model's variables, are the model's, one for one.
#[non_exhaustive]
pub struct Lowered {
    /// The domains of the model's variables, then of the auxiliary ones. Any may be empty.
    pub domains: Vec<Domain>,
    /// How many of the variables are the model's own.
    pub model_variables: usize,
    /// The constraints.
    pub primitives: Vec<Primitive>,
    /// The constraints that were kept whole by [`lower_with_propagators`].
    pub propagators: Vec<(Arc<dyn Constraint>, Box<dyn Propagator>)>,
    /// Where the primitives and the auxiliary variables come from.
    #[doc(hidden)]
    pub origins: Origins,
}

/// Lowers every constraint of `model`.
pub fn lower(model: &Model, deadline: Deadline) -> Result<Lowered, CompileError> {
    Ok(Rewriter::lower(model, Settings::PLAIN, deadline)?.0)
}

/// As [`lower`], for a strategy to which [sums are cheap](Rewriter::prefers_sums).
#[doc(hidden)]
pub fn lower_preferring_sums(model: &Model, deadline: Deadline) -> Result<Lowered, CompileError> {
    Ok(Rewriter::lower(model, Settings { prefers_sums: true, ..Settings::PLAIN }, deadline)?.0)
}

/// Lowers the constraints of `model` that have no propagator of their own.
pub fn lower_with_propagators(model: &Model, deadline: Deadline) -> Result<Lowered, CompileError> {
    lower_keeping(model, |_| true, deadline)
}

/// As [`lower_with_propagators`], but only the constraints that `keeps` picks keep theirs.
pub fn lower_keeping(
    model: &Model,
    keeps: Selection,
    deadline: Deadline,
) -> Result<Lowered, CompileError> {
    Ok(Rewriter::lower(model, Settings { keeps_propagator: keeps, ..Settings::PLAIN }, deadline)?.0)
}

/// As [`lower`], but only small listings are made, and the rest stay checks.
pub fn lower_without_listing(model: &Model, deadline: Deadline) -> Result<Lowered, CompileError> {
    Ok(Rewriter::lower(model, Settings { listing_steps: 0, ..Settings::PLAIN }, deadline)?.0)
}

/// As [`lower_with_propagators`], but once listings have taken `listing_steps` in all, the large
/// ones stay checks. Also gives the most steps that those would take, which is 0 if there are none.
pub fn lower_briefly(
    model: &Model,
    listing_steps: u64,
    deadline: Deadline,
) -> Result<(Lowered, u64), CompileError> {
    let settings = Settings { keeps_propagator: |_| true, listing_steps, ..Settings::PLAIN };
    Rewriter::lower(model, settings, deadline)
}
