//! The way out for searches that take no turns: those that follow hints, and those that optimise.

use crate::features::value_count;
use crate::lazy_plan::LazyPlan;
use arcwise_core::{Deadline, Givens, Limits, Model, Status};
use arcwise_propagate::{Opinion, Oracle};
use std::ops::ControlFlow;

/// About a second of search.
pub(crate) const PATIENCE: u64 = 1 << 19;

/// This keeps the share of `sat` to a few hundredths of the time.
const FAILURES_FOR_EACH_CONFLICT: u64 = 256;
const FEWEST_CONFLICTS: u64 = 100;

/// On a larger encoding, loading and conflicts are too slow for that.
const MOST_ENTRIES: u64 = 1 << 17;

/// Gives `sat` a brief try at what `propagate` is stuck on.
pub(crate) struct SatOracle {
    model: Model,
    sat: LazyPlan,
    patience: u64,
}

impl SatOracle {
    /// `None` if the values alone make the encoding too large.
    pub(crate) fn new(model: &Model, patience: u64) -> Option<Self> {
        let oracle = || Self { model: model.clone(), sat: LazyPlan::default(), patience };
        (value_count(model) <= MOST_ENTRIES / 2).then(oracle)
    }
}

impl Oracle for SatOracle {
    fn patience(&self) -> u64 {
        self.patience
    }

    fn consult(&self, givens: Givens<'_>, failures: u64, deadline: Deadline) -> Opinion {
        let compile = || arcwise_sat::compile_if_small(&self.model, MOST_ENTRIES, deadline);
        let Some(sat) = self.sat.get(deadline, compile) else { return Opinion::Unknown };
        let conflicts = FEWEST_CONFLICTS.max(failures / FAILURES_FOR_EACH_CONFLICT);
        let limits = Limits::FIRST.with_nodes(conflicts).with_deadline(deadline);
        let mut found = None;
        let outcome = sat.searcher().search(givens, &limits, &mut |values| {
            found = Some(values.to_vec());
            ControlFlow::Break(())
        });
        match found {
            Some(values) => Opinion::Solution(values),
            None if outcome.status == Status::Exhausted => Opinion::Unsatisfiable,
            None => Opinion::Unknown,
        }
    }
}
