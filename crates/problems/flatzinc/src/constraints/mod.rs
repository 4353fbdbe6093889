//! The constraints that FlatZinc needs beyond the core's primitives.
//!
//! Each is its own propagator, and has a rewrite for the strategies that do not propagate.

mod arithmetic;
mod circuit;
mod count;
mod cumulative;
mod dfa;
mod disjunctive;
mod extremum;
mod filtering;
mod lookup;
mod membership;
mod operation;
mod parity;
mod supported_sum;

pub(crate) use arithmetic::Arithmetic;
pub(crate) use circuit::Circuit;
pub(crate) use count::Count;
pub(crate) use cumulative::Cumulative;
pub(crate) use dfa::Dfa;
pub(crate) use disjunctive::Disjunctive;
pub(crate) use extremum::{Extreme, Extremum};
pub(crate) use lookup::Lookup;
pub(crate) use membership::Membership;
pub(crate) use operation::Operation;
pub(crate) use parity::Parity;
pub(crate) use supported_sum::SupportedSum;
