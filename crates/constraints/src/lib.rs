//! Global constraints, for every front end.
//!
//! Each is its own propagator, and has a rewrite for the strategies that do not propagate.

#![allow(missing_docs)]

mod arithmetic;
mod circuit;
mod count;
mod cumulative;
mod disjunctive;
mod extremum;
mod filtering;
pub mod interval;
mod lookup;
mod membership;
mod operation;
mod parity;
mod supported_sum;

pub use arithmetic::Arithmetic;
pub use circuit::Circuit;
pub use count::Count;
pub use cumulative::Cumulative;
pub use disjunctive::Disjunctive;
pub use extremum::{Extreme, Extremum};
pub use lookup::Lookup;
pub use membership::Membership;
pub use operation::Operation;
pub use parity::Parity;
pub use supported_sum::SupportedSum;
