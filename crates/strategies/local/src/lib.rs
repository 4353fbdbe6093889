//! Local search: every variable has a value, and moves change a few at a time until nothing is
//! violated. Weights on what stays violated lead it out of local minima.
//!
//! Propagation first narrows the domains, once. Then one of two walks takes over:
//!
//! - `cover`, if every constraint is a permutation: tabu search on an exact cover, which belief
//!   propagation starts and guides.
//! - `repair`, for any model: it changes or swaps the variables of violated constraints, and those
//!   that are defined by others follow.
//!
//! Floating point is kept to the operations that IEEE 754 rounds exactly, so that a seed gives the
//! same walk on every machine.

mod cover;
mod plan;
mod repair;
mod searcher;
mod session;
mod sparse_set;
#[cfg(test)]
mod tests;
mod walk;

pub use plan::LocalPlan;
pub use session::Session;

use arcwise_core::{CompileError, Deadline, Model, Plan, Strategy};

/// Local search. It finds solutions and improves them, but proves nothing.
///
/// A search never ends as [`Exhausted`](arcwise_core::Status::Exhausted). It goes on until a limit
/// is reached, or gives up as [`Inconclusive`](arcwise_core::Status::Inconclusive): when it sees
/// nothing left to try or, with no limit on time or nodes, after a long while with nothing new.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Local {
    seed: u64,
}

impl Local {
    /// The strategy with its default options.
    pub const fn new() -> Self {
        Self { seed: 0 }
    }

    /// Seeds the random choices. Each search starts from the seed again. The default is 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed }
    }
}

impl Strategy for Local {
    fn name(&self) -> &str {
        "local"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(LocalPlan::new(model, self.seed, deadline)?))
    }

    fn is_complete(&self) -> bool {
        false
    }
}
