//! A finite-domain engine: propagators wake when domains change, and a depth-first search branches
//! when they have nothing more to remove.
//!
//! - `engine` runs propagators to a fixpoint and takes their work back.
//! - `propagators` turns each primitive into the propagators that suit it.
//! - `search` chooses the branches, restarts, and bounds the objective.

mod brancher;
mod engine;
mod propagators;
mod search;
#[cfg(test)]
mod tests;

pub use brancher::{Brancher, Decision};
pub use search::{SearchPlan, Tree};

use arcwise_core::lowering::{Lowered, lower_with_propagators};
use arcwise_core::{CompileError, Deadline, Model, Plan, Strategy};
use std::fmt;
use std::sync::Arc;

/// Propagation and search. It runs every model, however wide its domains.
///
/// It follows the model's [hints](Model::hints). Without any, it branches on the variable with the
/// fewest values for the conflicts it has been part of (dom/wdeg), and restarts now and then.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Propagate {
    seed: u64,
    ignores_hints: bool,
    brancher: Option<Arc<dyn Brancher>>,
}

impl Propagate {
    /// The strategy with its default options.
    pub const fn new() -> Self {
        Self { seed: 0, ignores_hints: false, brancher: None }
    }

    /// Seeds the random choices. Each search starts from the seed again. The default is 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// With `true`, ignores the model's hints.
    pub fn with_free_search(self, ignores_hints: bool) -> Self {
        Self { ignores_hints, ..self }
    }

    /// Asks `brancher` for each decision, before the hints and the built-in heuristic.
    pub fn with_brancher(self, brancher: impl Brancher + 'static) -> Self {
        Self { brancher: Some(Arc::new(brancher)), ..self }
    }
}

impl fmt::Debug for Propagate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Propagate")
            .field("seed", &self.seed)
            .field("ignores_hints", &self.ignores_hints)
            .field("has_brancher", &self.brancher.is_some())
            .finish()
    }
}

impl Strategy for Propagate {
    fn name(&self) -> &str {
        "propagate"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        let lowered = lower_with_propagators(model, deadline)?;
        Ok(Box::new(compile_lowered(self, model, lowered, deadline)?))
    }
}

/// The plan of `strategy` for `model`, which is already `lowered`.
pub fn compile_lowered(
    strategy: &Propagate,
    model: &Model,
    lowered: Lowered,
    deadline: Deadline,
) -> Result<SearchPlan, CompileError> {
    Ok(SearchPlan {
        is_option: search::options(&lowered),
        network: propagators::compile(lowered, deadline)?,
        model_variables: model.domains().len(),
        hints: if strategy.ignores_hints { Vec::new() } else { model.hints().to_vec() },
        primary: model.primary_variables().to_vec(),
        brancher: strategy.brancher.clone(),
        seed: strategy.seed,
    })
}
