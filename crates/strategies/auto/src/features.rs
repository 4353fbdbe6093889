//! What `auto` reads off a model without lowering it.

use arcwise_core::{AllDifferent, Domain, Model};
use std::any::Any;

pub(crate) fn value_count(model: &Model) -> u64 {
    model.domains().iter().map(Domain::size).fold(0, u64::saturating_add)
}

/// Whether `model` has no other kind of constraint. Lowering would tell too, but may take long, and
/// a wrong guess here only costs time.
pub(crate) fn has_only_all_different(model: &Model) -> bool {
    model.constraints().iter().all(|constraint| (&**constraint as &dyn Any).is::<AllDifferent>())
}
