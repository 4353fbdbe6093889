//! Locked candidates: a value that a permutation must take cannot also go next to all its places.

use crate::engine::{Builder, Filter, Memory, Progress};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Var};
use std::array::from_fn;

/// In a permutation no longer than its square, more places than this seldom have a rival in common.
const MOST_PLACES: usize = 4;

pub(super) struct LockedValues {
    variables: Box<[Var]>,
    /// A cell for each variable: its mask at the last run.
    seen: usize,
}

impl LockedValues {
    pub fn new(builder: &mut Builder, variables: &[Var]) -> Self {
        let seen = builder.memory.reserve_cells(variables.iter().map(|_| u64::MAX));
        Self { variables: variables.into(), seen }
    }
}

impl Filter for LockedValues {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<Progress, Conflict> {
        // Entry `i` holds the values that have more than `i` places.
        let (mut moved, mut above) = (0, [0; MOST_PLACES + 1]);
        for (&var, cell) in self.variables.iter().zip(self.seen..) {
            let mask = store.mask(var);
            moved |= memory.get(cell) ^ mask;
            above = from_fn(|i| above[i] | mask & if i == 0 { mask } else { above[i - 1] });
            memory.set(cell, mask);
        }
        let is_short = self.variables.len() <= MOST_PLACES * MOST_PLACES;
        let few = moved & above[1] & if is_short { !above[MOST_PLACES] } else { u64::MAX };
        if few != 0 {
            store.require(&self.variables, few)?;
        }
        Ok(Progress::Unsettled)
    }
}
