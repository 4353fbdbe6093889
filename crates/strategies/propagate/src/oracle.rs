//! A second opinion for a search that has long been fruitless.

use arcwise_core::{Deadline, Givens};

/// Another solver on the same model. Asking it costs the search none of its progress.
pub trait Oracle: Send + Sync {
    /// The failures in a row after which it is first asked.
    fn patience(&self) -> u64;

    /// Looks for a solution that agrees with `givens`, with an effort in proportion to the
    /// search's `failures`.
    fn consult(&self, givens: Givens<'_>, failures: u64, deadline: Deadline) -> Opinion;
}

/// What an [`Oracle`] found.
pub enum Opinion {
    /// A value for each variable of the model.
    Solution(Vec<i64>),
    /// There is no solution.
    Unsatisfiable,
    /// It gave up.
    Unknown,
}
