//! The constraints that are neither clauses nor sums.

mod all_different;
mod checked;
mod context;
mod hull;
mod mirror;

pub(crate) use all_different::Distinct;
pub(crate) use checked::Checked;
pub(crate) use context::{Context, Scratch};
pub(crate) use hull::Hull;
pub(crate) use mirror::Mirrored;

use crate::fact::Fact;
use crate::variables::Reading;
use arcwise_constraints::narrowing::Filter;
use arcwise_core::Conflict;

/// It keeps no state, and must fail once its variables are fixed to a non-solution.
pub(crate) trait Propagator: Send + Sync {
    fn propagate(&self, context: &mut Context<'_>) -> Result<(), Conflict>;

    /// Gives the premises of a narrowing that it left unexplained: those true before the event at
    /// `position` that imply `fact`.
    fn explain(
        &self,
        _question: Question,
        _reading: Reading<'_>,
        _scratch: &mut Scratch,
        _out: &mut Vec<Fact>,
    ) {
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub fact: Fact,
    pub position: usize,
    /// What the propagator noted when it narrowed.
    pub note: u32,
}

/// A filter of the globals, which gives its reasons as it goes.
pub(crate) struct Explained<F>(pub F);

impl<F: Filter> Propagator for Explained<F> {
    fn propagate(&self, context: &mut Context<'_>) -> Result<(), Conflict> {
        self.0.filter(context)?;
        context.confirm(&self.0)
    }
}
