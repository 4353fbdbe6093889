//! A finite-domain engine: propagators wake when domains change, and a depth-first search branches
//! when they have nothing more to remove.
//!
//! - `engine` runs propagators to a fixpoint and takes their work back.
//! - `propagators` turns each primitive into the propagators that suit it.
//! - `search` chooses the branches, restarts, and bounds the objective.
//! - `cubes` cuts a search into parts, for any strategy.

mod bits;
mod brancher;
mod cubes;
mod engine;
mod propagators;
mod search;
#[cfg(test)]
mod tests;

pub use brancher::{AdaptiveBrancher, Brancher, Decision, Reaction};
pub use cubes::{Cube, Cutter, Grain, Part, Sizes};
pub use search::{Descent, SearchPlan, Tree};

use arcwise_core::lowering::{Lowered, lower_with_propagators};
use arcwise_core::{
    CompileError, Deadline, Model, Orders, Plan, RestartPolicy, Strategy, ValueOrder, VariableOrder,
};
use brancher::{BranchAnew, Stateless};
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
    orders: Orders,
    restarts: Option<RestartPolicy>,
    brancher: Option<Arc<BranchAnew>>,
}

impl Propagate {
    /// The strategy with its default options.
    pub const fn new() -> Self {
        Self { seed: 0, ignores_hints: false, orders: Orders::NONE, restarts: None, brancher: None }
    }

    /// Seeds the random choices. Each search starts from the seed again. Any but the default, 0, also
    /// breaks the built-in heuristic's ties at random.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// With `true`, ignores the model's hints.
    pub fn with_free_search(self, ignores_hints: bool) -> Self {
        Self { ignores_hints, ..self }
    }

    /// Decides the variables in this order, whatever the model's hints say.
    pub fn with_variable_order(mut self, order: VariableOrder) -> Self {
        self.orders.variables = Some(order);
        self
    }

    /// Tries the values in this order, whatever the model's hints say.
    pub fn with_value_order(mut self, order: ValueOrder) -> Self {
        self.orders.values = Some(order);
        self
    }

    /// Restarts by this policy, with or without hints.
    pub fn with_restarts(mut self, policy: RestartPolicy) -> Self {
        self.restarts = Some(policy);
        self
    }

    /// Asks `brancher` for each decision, before the hints and the built-in heuristic.
    pub fn with_brancher(self, brancher: impl Brancher + 'static) -> Self {
        self.with_adaptive_brancher(Stateless(Arc::new(brancher)))
    }

    /// As [`with_brancher`](Self::with_brancher). Each search starts with a clone of `brancher`.
    pub fn with_adaptive_brancher(self, brancher: impl AdaptiveBrancher + Clone + 'static) -> Self {
        Self { brancher: Some(Arc::new(move || Box::new(brancher.clone()))), ..self }
    }
}

impl fmt::Debug for Propagate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Propagate")
            .field("seed", &self.seed)
            .field("ignores_hints", &self.ignores_hints)
            .field("orders", &self.orders)
            .field("restarts", &self.restarts)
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
    let hints = if strategy.ignores_hints { &[] } else { model.hints() };
    Ok(SearchPlan {
        is_option: search::options(&lowered),
        network: propagators::compile(lowered, deadline)?,
        model_variables: model.domains().len(),
        hints: strategy.orders.applied_to(hints, model),
        restarts: strategy.restarts,
        primary: model.primary_variables().to_vec(),
        brancher: strategy.brancher.clone(),
        seed: strategy.seed,
    })
}
