//! Facts that follow from a grid's rules together, and that no single rule can propagate.

mod area;
mod equation;
mod houses;
mod sums;

pub(super) use equation::Equation;
pub(super) use houses::{hidden_houses, leftovers};
pub(super) use sums::sums;
