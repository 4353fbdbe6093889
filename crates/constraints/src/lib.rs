//! Expressions and global constraints, for every front end.
//!
//! Both are lowered to the core's primitives and to a few [`filters`]. A filter is written once,
//! over [`narrowing`], for engines that want its reasons and for those that do not.

mod expression;
pub mod filters;
mod formula;
mod globals;
pub mod interval;
pub mod narrowing;
mod nfa;
pub mod operation;
mod rewriting;
#[cfg(test)]
mod tests;

pub use expression::{
    Condition, Modelling, Operand, all_of, any_of, as_offset, element, floored_division,
    if_then_else, maximum, minimum, sum, value_of,
};
pub use formula::Formula;
pub use globals::{
    AllDifferentExcept, Applied, AtMostOne, BinPacking, Circuit, Connected, Count, Cumulative,
    ExactlyOne, GlobalCardinality, Increasing, Inverse, LexOrder, NValue, NoOverlap, NoOverlap2d,
    Regular, Subcircuit, Task, ValuePrecedence,
};
pub use nfa::Nfa;
