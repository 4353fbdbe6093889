//! Lazy clause generation: propagation that can say why, and a search that learns a clause from
//! each conflict.
//!
//! - `trail` holds what is known: literals, and bounds that get a literal only once a clause needs one.
//! - `clauses`, `sums` and `propagators` extend it, and `engine` runs them and analyses conflicts.
//! - `encode` states each primitive in those terms.
//! - `relaxation` states them as a linear program too, which bounds the objective.
//! - `search` decides, restarts, lists solutions and optimises.
//! - `portfolio` runs one search on several threads.
//! - `audit` checks the explanations against brute force, for the test kit.

mod audit;
mod clauses;
mod decomposition;
mod encode;
mod engine;
mod fact;
mod order;
mod plan;
mod portfolio;
mod propagators;
mod relaxation;
mod search;
mod searcher;
mod sums;
#[cfg(test)]
mod tests;
mod trail;
mod variables;

pub use audit::{Flaw, audit};
pub use plan::{LearnPlan, Options};
pub use portfolio::Portfolio;
pub use search::Session;

use arcwise_core::{
    CompileError, Deadline, Model, Plan, RestartPolicy, Strategy, ValueOrder, VariableOrder,
};

/// Propagation with clause learning. It runs every model, however wide its domains.
///
/// Every constraint takes part in learning, even one that has only `is_satisfied`. It follows the
/// model's [warm start](Model::warm_start), [hints](Model::hints) and [restart
/// policy](Model::restart_policy). Without hints, it branches on what recent conflicts had in them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Learn {
    options: Options,
}

impl Learn {
    /// The strategy with its default options.
    pub const fn new() -> Self {
        Self { options: Options::PLAIN }
    }

    /// Seeds the random choices. Each search starts from the seed again. Any but the default, 0, also
    /// breaks ties at random and varies the time between restarts.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { options: Options { seed, ..self.options } }
    }

    /// With `true`, the model's hints get only some of the search, and conflicts guide the rest.
    pub fn with_free_search(self, is_free: bool) -> Self {
        Self { options: Options { is_free, ..self.options } }
    }

    /// Decides the variables in this order, whatever the model's hints say.
    pub fn with_variable_order(mut self, order: VariableOrder) -> Self {
        self.options.orders.variables = Some(order);
        self
    }

    /// Tries the values in this order, whatever the model's hints say.
    pub fn with_value_order(mut self, order: ValueOrder) -> Self {
        self.options.orders.values = Some(order);
        self
    }

    /// Restarts by this policy, with or without hints.
    pub fn with_restarts(mut self, policy: RestartPolicy) -> Self {
        self.options.restarts = Some(policy);
        self
    }
}

impl Strategy for Learn {
    fn name(&self) -> &str {
        "learn"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(LearnPlan::new(model, self.options, deadline)?))
    }
}
