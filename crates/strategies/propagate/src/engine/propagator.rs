//! What the engine asks of a propagator.

use super::memory::Memory;
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Var};

/// Removes values that one constraint rules out. Threads share it, so its state is in [`Memory`].
///
/// Unless it is [`Cost::Optional`], it must fail once its variables are fixed to a non-solution.
/// One run takes bounded time: a propagator that converges slowly returns
/// [`RunStatus::NoFixpoint`].
pub(crate) trait StatefulPropagator: Send + Sync {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict>;

    /// If it stands for many constraints, about how many variables each reads.
    fn usual_scope(&self) -> Option<usize> {
        None
    }

    /// Likewise, the scope of one of them.
    fn part(&self, _number: usize) -> Option<&[Var]> {
        None
    }
}

/// What a propagator knows after a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RunStatus {
    /// A second run would remove nothing, so its own changes need not wake it.
    Fixpoint,
    /// Its own changes may let it remove more.
    NoFixpoint,
    /// The constraint holds whatever happens, so it sleeps until the search backtracks.
    Entailed,
    /// The deadline has passed, so the run may be unfinished and the search must end.
    Interrupted,
}

/// A propagator runs only when no cheaper one is waiting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cost {
    Low,
    High,
    /// Stronger reasoning for a constraint that another propagator already enforces. It sleeps
    /// until [`Engine::strengthen`](super::Engine::strengthen), and never reports entailment.
    Optional,
}

impl Cost {
    pub(super) const COUNT: usize = 3;

    /// The cost of a propagator that reads each of `variables` once.
    pub fn of_reading(variables: usize) -> Self {
        if variables <= 4 { Self::Low } else { Self::High }
    }
}
