//! How `propagate` and `learn` share a search, by the kind of model.

use arcwise_core::Model;
use arcwise_core::lowering::{Layer, Lowered, Primitive};
use arcwise_propagate::{SearchPlan, Tree};

/// Some tenths of a second, in which `propagate` finishes most puzzles, often long before `learn`.
const OPENING: u64 = 40_000_000;

/// About a hundredth of a second.
const TURN: u64 = 1_000_000;

/// `propagate` has the end in sight while it projects at most this many times the work so far, unless
/// it has long overrun its own projection.
const MOST_TIMES_THE_WORK: f64 = 10.0;
const MOST_OVERRUN: f64 = 6.0;

/// The lengths of the turns, in steps of work.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// What `propagate` has to itself, before `learn` is even compiled.
    pub opening: u64,
    /// Each later turn of `propagate`: as a rule, and with the end in sight.
    pub propagate: u64,
    pub finishing: u64,
    pub learn: u64,
}

impl Schedule {
    pub(crate) fn new(model: &Model, plan: &SearchPlan, makeup: Makeup, is_hinted: bool) -> Self {
        // On the same tree, learning often saves too few nodes for its cost. Free, it mostly wins.
        let (opening, propagate, finishing) = match (is_hinted, model.objective(), makeup) {
            (true, ..) => (OPENING, TURN, TURN),
            (_, Some(_), _) => (OPENING / 10, TURN / 10, TURN / 10),
            (.., Makeup::Latin) => (OPENING / 10, TURN / 20, 4 * TURN),
            (.., Makeup::Flags) => (OPENING / 200, TURN / 100, TURN / 100),
            (.., Makeup::Diagrams) => (OPENING / 200, TURN / 5, TURN),
            // Clauses have no match for the combinations of a cage.
            _ if plan.has_cages() => (OPENING, 2 * TURN, 16 * TURN),
            (.., Makeup::Other) => (OPENING / 10, TURN / 2, 3 * TURN),
        };
        // Propagation fills a large, sparse grid in a few descents, sooner than its clauses could load.
        let descents =
            if makeup == Makeup::Latin { (model.domains().len() as u64).pow(2) } else { 0 };
        // Only `learn` follows a warm start or a policy for restarts.
        let has_advice = !model.warm_start().is_empty() || model.restart_policy().is_some();
        let opening = if has_advice { 0 } else { opening + descents };
        Self { opening, propagate, finishing, learn: TURN }
    }

    /// The next turn of `tree`, when `learn` has done `other_work`.
    pub(crate) fn turn_of(&self, tree: &Tree<'_>, other_work: u64) -> u64 {
        let (own, all) = (tree.work() as f64, (tree.work() + other_work) as f64);
        let is_near = (own / MOST_OVERRUN..all * MOST_TIMES_THE_WORK).contains(&tree.projection());
        if is_near { self.finishing } else { self.propagate }
    }
}

/// What a model mostly comes to once it is lowered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Makeup {
    /// Nothing but all-different constraints.
    Latin,
    /// Auxiliary variables, on which learning saves most nodes.
    Flags,
    /// Either may win: learning on their nodes is strong, but slow.
    Diagrams,
    Other,
}

impl Makeup {
    pub(crate) fn of(lowered: &Lowered, is_latin: bool) -> Self {
        let nodes = |primitive: &Primitive| match primitive {
            Primitive::Mdd(diagram) => diagram.layers().iter().map(Layer::node_count).sum(),
            _ => 0,
        };
        let auxiliary = lowered.domains.len() - lowered.model_variables;
        let nodes: usize = lowered.primitives.iter().map(nodes).sum();
        if is_latin {
            Self::Latin
        } else if 4 * auxiliary > lowered.model_variables {
            Self::Flags
        } else if 4 * auxiliary + nodes / 2 > lowered.model_variables {
            Self::Diagrams
        } else {
            Self::Other
        }
    }
}
