//! Constraints that several rules share, with propagators on bit masks of candidates.

mod chain;
pub(crate) mod mask;

pub(crate) use chain::{Chain, PairRelation};
