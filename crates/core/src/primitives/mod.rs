//! The closed set of constraints that every general strategy understands.

mod all_different;
mod clause;
mod diagram;
mod element;
mod linear;
mod mdd;
mod table;

pub use all_different::AllDifferent;
pub use clause::{Clause, Literal};
pub use diagram::{Edge, Layer};
pub use element::Element;
pub use linear::{Linear, Relation};
pub use mdd::Mdd;
pub use table::Table;

use crate::Constraint;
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
