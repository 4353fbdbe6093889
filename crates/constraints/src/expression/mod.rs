//! Expressions as constraints.
//!
//! The core builds the tree. Here it is laid out as a [`Tape`], on which every pass is a loop: its
//! value, its bounds, and its flattening into primitives and filters.

mod bounds;
mod condition;
mod flatten;
mod functions;
mod modelling;
mod sums;
mod tape;

pub use condition::{Condition, Operand};
pub(crate) use flatten::variables_for;
pub use functions::{all_of, any_of, element, if_then_else, maximum, minimum, sum};
pub use modelling::Modelling;
pub(crate) use tape::Tape;
