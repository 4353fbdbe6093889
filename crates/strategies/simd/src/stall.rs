//! What is left of a search that the kernel gives up, for `auto` to finish by other means.

use arcwise_core::{Domain, Outcome, Var};
use std::time::Duration;

/// A part of a puzzle's search space: the digits that each cell may hold, row by row.
pub type Cube = Vec<(Var, Domain)>;

/// A search that went too long without a solution.
pub struct Stall {
    /// The place of its puzzle in the batch.
    pub puzzle: usize,
    /// Its solutions and guesses so far.
    pub outcome: Outcome,
    /// What its limit on time had left.
    pub time_left: Option<Duration>,
    /// Disjoint cubes that hold just the solutions not yet reported. The last was to come next.
    pub rest: Vec<Cube>,
}
