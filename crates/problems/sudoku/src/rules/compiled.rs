//! What a rule keeps of its expressions.

use crate::constraints::PairRelation;
use arcwise_core::Mdd;
use std::sync::Arc;

/// What is left of a rule once its expressions have run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Compiled {
    pub(crate) form: Form,
    /// What this rule and those before it took.
    pub(crate) operations: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Pairs(PairRelation),
    /// The graph is kept for later rules that say the same of other cells.
    Diagram(Mdd, Recipe, Arc<Graph>),
}

/// All that a graph depends on, on one grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Recipe {
    Holds { source: String, places: Vec<Place> },
    StateMachine { sources: [String; 3], length: usize, size: usize },
}

/// Numbered nodes, each with an edge or none for every value.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Graph {
    pub(crate) size: usize,
    pub(crate) root: Option<usize>,
    pub(crate) edges: Vec<Option<usize>>,
}

/// How one cell of a list stands to the cells before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// How many values it has.
    pub(crate) size: usize,
    pub(crate) same_as: Option<usize>,
    /// The earlier cells of its row, its column and its region.
    pub(crate) differs_from: Vec<usize>,
    /// The most of them that are in one of the three.
    pub(crate) values_taken: usize,
}
