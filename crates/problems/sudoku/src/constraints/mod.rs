//! Constraints that several rules share, with propagators on bit masks of candidates.
//!
//! They are for variables whose values lie in `1..=49`, as those of cells do.

mod cases;
mod chain;
mod decomposed;
mod filtered;
mod flanked;
mod found_regions;
mod group;
mod large_sum;
pub(crate) mod mask;
mod rewritten;
mod same_values;
mod sum;

pub(crate) use arcwise_core::engine::Combinations;
pub(crate) use cases::Cases;
pub(crate) use chain::{Chain, PairRelation};
pub(crate) use decomposed::{Decomposed, flags};
pub(crate) use filtered::{Distinct, Filtered};
pub(crate) use flanked::flanked;
pub(crate) use found_regions::FoundRegions;
pub(crate) use group::Group;
pub(crate) use rewritten::Rewritten;
pub(crate) use same_values::SameValues;
pub(crate) use sum::CageSum;
