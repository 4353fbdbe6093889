//! What the caller asks of a run.

use arcwise_core::Deadline;

/// What [`Problem::solve`](crate::Problem::solve) looks for and writes. The default is the first solution or, with an
/// objective, the best.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub(super) solutions: Option<u64>,
    pub(super) deadline: Deadline,
    pub(super) has_statistics: bool,
    /// `None` is one.
    pub(super) workers: Option<usize>,
}

impl Options {
    /// Writes every solution, or every improving one, up to `count`. 0 is no limit.
    pub fn with_solutions(self, count: u64) -> Self {
        Self { solutions: Some(count), ..self }
    }

    /// Gives up at `deadline`, and keeps the best solution so far.
    pub fn with_deadline(self, deadline: Deadline) -> Self {
        Self { deadline, ..self }
    }

    /// Searches on `count` threads, as `Solver::with_workers` does. They do not wait for each other,
    /// so the solutions may differ from run to run. 0 is every core.
    pub fn with_workers(self, count: usize) -> Self {
        Self { workers: Some(count), ..self }
    }

    /// Whether to end with `%%%mzn-stat` lines.
    pub fn with_statistics(self, has_statistics: bool) -> Self {
        Self { has_statistics, ..self }
    }
}
