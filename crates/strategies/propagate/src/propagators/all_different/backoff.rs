//! Runs a costly optional propagator less and less often while it finds nothing.

use crate::engine::{Memory, RunStatus, StatefulPropagator, UntrailedArray};
use arcwise_core::Conflict;
use arcwise_core::engine::SearchStore;

/// A propagator skips one more wake-up for each this many fruitless runs.
const RUNS_PER_SKIP: u32 = 8;

/// It never skips more than this many in a row.
const MOST_SKIPS: u32 = 64;

/// The two counts of a record: recent runs that found nothing, and wake-ups still to skip.
const FRUITLESS: usize = 0;
const SKIPS: usize = 1;

pub(super) struct Backoff<F> {
    propagator: F,
    record: UntrailedArray,
}

impl<F> Backoff<F> {
    pub fn new(memory: &mut Memory, propagator: F) -> Self {
        Self { propagator, record: memory.new_untrailed([0, 0]) }
    }
}

impl<F: StatefulPropagator> StatefulPropagator for Backoff<F> {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let skips = &mut memory.untrailed[self.record][SKIPS];
        if *skips > 0 {
            *skips -= 1;
            return Ok(RunStatus::Fixpoint);
        }
        let result = self.propagator.run(store, memory);
        let record = &mut memory.untrailed[self.record];
        record[FRUITLESS] = match result {
            Err(Conflict) => 0,
            Ok(_) if store.changes().is_empty() => {
                (record[FRUITLESS] + 1).min(MOST_SKIPS * RUNS_PER_SKIP)
            }
            Ok(_) => record[FRUITLESS] * 3 / 4,
        };
        record[SKIPS] = record[FRUITLESS] / RUNS_PER_SKIP;
        result
    }
}
