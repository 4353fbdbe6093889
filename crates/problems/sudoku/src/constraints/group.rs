//! One part of a sum.

use arcwise_core::Var;

/// Variables that differ from each other and have the same weight, which is not 0.
#[derive(Clone)]
pub(crate) struct Group {
    pub(crate) weight: i64,
    pub(crate) vars: Vec<Var>,
}
