//! Expressions as constraints.
//!
//! The core builds the tree. Here it is laid out as a [`Tape`], on which every pass is a loop: its
//! value, its bounds, and its flattening into primitives and filters.

mod bounds;
mod condition;
mod flatten;
mod flooring;
mod functions;
mod modelling;
mod offset;
mod sums;
mod tape;

pub use condition::{Condition, Operand};
pub(crate) use flatten::variables_for;
pub use flooring::floored_division;
pub use functions::{all_of, any_of, element, if_then_else, maximum, minimum, sum};
pub use modelling::Modelling;
pub use offset::as_offset;
pub(crate) use tape::Tape;
pub use tape::value_of;
