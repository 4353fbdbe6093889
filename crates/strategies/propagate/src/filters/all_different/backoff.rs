//! Runs a costly optional filter less and less often while it finds nothing.

use crate::engine::{Filter, Memory, Progress};
use arcwise_core::Conflict;
use arcwise_core::engine::SearchStore;

/// A filter skips one more wake-up for each this many fruitless runs.
const RUNS_PER_SKIP: u32 = 8;

/// It never skips more than this many in a row.
const MOST_SKIPS: u32 = 64;

pub(super) struct Backoff<F> {
    filter: F,
    /// Two notes: the recent runs that found nothing, and the wake-ups still to skip.
    record: usize,
}

impl<F> Backoff<F> {
    pub fn new(memory: &mut Memory, filter: F) -> Self {
        Self { filter, record: memory.reserve_notes([0, 0]) }
    }
}

impl<F: Filter> Filter for Backoff<F> {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<Progress, Conflict> {
        let (fruitless, skips) = (self.record, self.record + 1);
        if memory.notes[skips] > 0 {
            memory.notes[skips] -= 1;
            return Ok(Progress::Settled);
        }
        let result = self.filter.run(store, memory);
        let notes = &mut memory.notes;
        notes[fruitless] = match result {
            Err(Conflict) => 0,
            Ok(_) if store.changes().is_empty() => {
                (notes[fruitless] + 1).min(MOST_SKIPS * RUNS_PER_SKIP)
            }
            Ok(_) => notes[fruitless] * 3 / 4,
        };
        notes[skips] = notes[fruitless] / RUNS_PER_SKIP;
        result
    }
}
