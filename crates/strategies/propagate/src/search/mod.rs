//! Depth-first search with binary branches, restarts, and branch and bound.

mod activity;
mod bound;
mod descent;
mod failure_rates;
mod hints;
mod nogoods;
mod placements;
mod progress;
mod root;
mod tree;

pub use descent::Descent;
pub use tree::Tree;

use crate::brancher::BranchAnew;
use crate::engine::Network;
use arcwise_core::lowering::{Lowered, Primitive};
use arcwise_core::{
    Adaptation, Cutting, Givens, Limits, Objective, Outcome, Plan, Relation, RestartPolicy,
    SearchHint, Searcher, Sink, Status, Var,
};
use std::sync::Arc;

/// A model, compiled for propagation.
pub struct SearchPlan {
    /// `None` if the model has no solution whatever the givens.
    pub(crate) network: Option<Network>,
    pub(crate) model_variables: usize,
    pub(crate) hints: Vec<SearchHint>,
    pub(crate) primary: Vec<Var>,
    /// See [`options`].
    pub(crate) is_option: Vec<bool>,
    /// `None` leaves them to the search.
    pub(crate) restarts: Option<RestartPolicy>,
    pub(crate) brancher: Option<Arc<BranchAnew>>,
    pub(crate) seed: u64,
}

impl SearchPlan {
    /// Whether the model is a puzzle with many sums of variables that differ.
    pub fn has_cages(&self) -> bool {
        self.network.as_ref().is_some_and(|network| network.has_cages)
    }

    /// A searcher that can be paused, or `None` if the model has no solution whatever the givens.
    pub fn tree(&self) -> Option<Tree<'_>> {
        Some(Tree::new(self, self.network.as_ref()?))
    }
}

impl Plan for SearchPlan {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        match self.tree() {
            Some(tree) => Box::new(tree),
            None => Box::new(NoSolutions),
        }
    }

    fn cutting(&self) -> Cutting {
        Cutting::scaled(Adaptation::Restarting, 12_000, self.model_variables)
    }
}

/// Which variables are the 0/1 terms of an "exactly one".
pub(crate) fn options(lowered: &Lowered) -> Vec<bool> {
    let mut is_option = vec![false; lowered.domains.len()];
    exactly_ones(lowered).flatten().for_each(|var| is_option[var.index()] = true);
    is_option
}

/// The sets of 0/1 variables of which exactly one is 1.
pub(crate) fn exactly_ones(lowered: &Lowered) -> impl Iterator<Item = Vec<Var>> {
    let is_bit = |var: Var| {
        let domain = &lowered.domains[var.index()];
        domain.min() >= Some(0) && domain.max() <= Some(1)
    };
    lowered.primitives.iter().filter_map(move |primitive| {
        let Primitive::Linear(sum) = primitive else { return None };
        let is_one =
            (sum.relation(), sum.constant(), sum.condition()) == (Relation::Equal, 1, None);
        let is_plain = is_one && sum.terms().all(|(by, var)| by == 1 && is_bit(var));
        is_plain.then(|| sum.terms().map(|term| term.1).collect())
    })
}

struct NoSolutions;

impl Searcher for NoSolutions {
    fn search(&mut self, _: Givens<'_>, _: &Limits, _: &mut Sink<'_>) -> Outcome {
        Outcome::new(Status::Exhausted, 0).with_statistics(tree::statistics([0; 4]))
    }
}

impl Searcher for Tree<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        self.run(None, givens, limits, sink)
    }

    fn start_series(&mut self) -> bool {
        self.begin_series();
        true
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
