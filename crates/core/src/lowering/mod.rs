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

pub use crate::primitives::{Edge, Layer};
#[doc(hidden)]
pub use choice_model::{ChoiceBuilder, LARGEST_ENCODING, TooWide, encode_choices};
pub use choice_model::{ChoiceModel, Forms, Group, lower_to_choices};
pub use choices::Choices;
#[doc(hidden)]
pub use origins::{Origin, Origins};
pub use rewriter::{NoRewrite, Rewriter, Selection};

use crate::{
    AllDifferent, Clause, CompileError, Constraint, Deadline, Domain, Element, Linear, Mdd, Model,
    Propagator, Table,
};
use std::any::Any;
use std::sync::Arc;

/// A constraint in one of the forms that every general strategy handles. The set is closed.
#[derive(Clone)]
pub enum Primitive {
    /// Its variables are distinct, and no value plus its offset overflows.
    AllDifferent(AllDifferent),
    /// Its terms have distinct variables, no zero coefficient, and a sum that stays far inside
    /// `i128`. There may be no terms, and the condition may be on a variable of a term.
    Linear(Linear),
    /// It may be empty, repeat a variable, or mention a value outside a domain.
    Clause(Clause),
    /// It may repeat a variable, and its index may reach outside the array.
    Element(Element),
    /// It has at least two variables, all distinct. A row may hold a value outside a domain.
    Table(Table),
    /// It has a path and at least one variable, all distinct. An edge may carry a value outside
    /// a domain.
    Mdd(Mdd),
    /// It can only be asked whether it holds.
    Check(Arc<dyn Constraint>),
}

impl Primitive {
    /// The primitive as a constraint, for its scope and its checks.
    pub fn as_constraint(&self) -> &dyn Constraint {
        match self {
            Self::AllDifferent(constraint) => constraint,
            Self::Linear(constraint) => constraint,
            Self::Clause(constraint) => constraint,
            Self::Element(constraint) => constraint,
            Self::Table(constraint) => constraint,
            Self::Mdd(constraint) => constraint,
            Self::Check(constraint) => constraint.as_ref(),
        }
    }
}

/// Whether `constraint` is of a primitive's type, so that lowering it runs no one else's code.
pub fn is_primitive(constraint: &dyn Constraint) -> bool {
    let any: &dyn Any = constraint;
    any.is::<AllDifferent>()
        || any.is::<Linear>()
        || any.is::<Clause>()
        || any.is::<Element>()
        || any.is::<Table>()
        || any.is::<Mdd>()
}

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
    Ok(Rewriter::lower(model, deadline, |_| false, u64::MAX)?.0)
}

/// As [`lower`], for a strategy to which [sums are cheap](Rewriter::prefers_sums).
#[doc(hidden)]
pub fn lower_preferring_sums(model: &Model, deadline: Deadline) -> Result<Lowered, CompileError> {
    Ok(Rewriter::new(model, deadline, |_| false, u64::MAX).preferring_sums().run(model)?.0)
}

/// Lowers the constraints of `model` that have no propagator of their own.
pub fn lower_with_propagators(model: &Model, deadline: Deadline) -> Result<Lowered, CompileError> {
    Ok(Rewriter::lower(model, deadline, |_| true, u64::MAX)?.0)
}

/// As [`lower_with_propagators`], but only the constraints that `keeps` picks keep theirs.
pub fn lower_keeping(
    model: &Model,
    keeps: Selection,
    deadline: Deadline,
) -> Result<Lowered, CompileError> {
    Ok(Rewriter::lower(model, deadline, keeps, u64::MAX)?.0)
}

/// As [`lower`], but only small listings are made, and the rest stay checks.
pub fn lower_without_listing(model: &Model, deadline: Deadline) -> Result<Lowered, CompileError> {
    Ok(Rewriter::lower(model, deadline, |_| false, 0)?.0)
}

/// As [`lower_with_propagators`], but once listings have taken `listing_steps` in all, the large
/// ones stay checks. Also gives the most steps that those would take, which is 0 if there are none.
pub fn lower_briefly(
    model: &Model,
    listing_steps: u64,
    deadline: Deadline,
) -> Result<(Lowered, u64), CompileError> {
    Rewriter::lower(model, deadline, |_| true, listing_steps)
}
