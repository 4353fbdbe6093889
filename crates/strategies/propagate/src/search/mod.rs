//! Depth-first search with binary branches, restarts, and branch and bound.

mod activity;
mod bound;
mod consult;
mod failure_rates;
mod hints;
mod nogoods;
mod placements;
mod tree;

use crate::engine::Network;
use crate::{Brancher, Oracle};
use arcwise_core::{
    Givens, Limits, Objective, Outcome, Plan, SearchHint, Searcher, Sink, Status, Var,
};
use std::sync::Arc;

pub(crate) struct SearchPlan {
    /// `None` if the model has no solution whatever the givens.
    pub network: Option<Network>,
    pub model_variables: usize,
    pub hints: Vec<SearchHint>,
    pub primary: Vec<Var>,
    pub brancher: Option<Arc<dyn Brancher>>,
    pub oracle: Option<Box<dyn Oracle>>,
    pub seed: u64,
}

impl Plan for SearchPlan {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        match &self.network {
            Some(network) => Box::new(tree::Tree::new(self, network)),
            None => Box::new(NoSolutions),
        }
    }
}

struct NoSolutions;

impl Searcher for NoSolutions {
    fn search(&mut self, _: Givens<'_>, _: &Limits, _: &mut Sink<'_>) -> Outcome {
        Outcome::new(Status::Exhausted, 0).with_statistics(tree::statistics([0; 4]))
    }
}

impl Searcher for tree::Tree<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        self.run(None, givens, limits, sink)
    }

    fn optimize(
        &mut self,
        objective: Objective,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        self.run(Some(objective), givens, limits, sink)
    }
}
