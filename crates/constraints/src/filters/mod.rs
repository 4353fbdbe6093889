//! The constraints over plain variables that have a filter of their own.
//!
//! Expressions and globals are lowered to these and to the primitives. Each also has a rewrite, for
//! the strategies that do not propagate.

mod arithmetic;
mod circuit;
mod connectivity;
mod count;
mod cumulative;
mod disjunctive;
mod districts;
mod edge_finding;
mod extremum;
mod lookup;
mod membership;
mod parity;
mod runs;
mod supported_sum;
mod supports;

pub use arithmetic::Arithmetic;
pub use circuit::Cycle;
pub use connectivity::{Connectivity, Graph};
pub use count::Occurrences;
pub use cumulative::TimeTable;
pub use disjunctive::Disjunctive;
pub use districts::Districts;
pub use extremum::{Extreme, Extremum};
pub use lookup::Lookup;
pub use membership::Membership;
pub use parity::Parity;
pub use runs::Runs;
pub use supported_sum::SupportedSum;
