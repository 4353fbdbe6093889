//! Locked candidates: a permutation takes each of its values somewhere, so a variable that must
//! differ from every place of a value cannot take it.

use crate::engine::{Builder, Memory, RunStatus, StatefulPropagator, TrailedArray};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Var};
use std::array::from_fn;

/// In a permutation of up to 16 variables, a value with more places than this is skipped: hardly
/// ever must another variable differ from all of them.
const MOST_PLACES: usize = 4;

pub(super) struct LockedValues {
    variables: Box<[Var]>,
    /// The mask of each variable at the last run.
    seen: TrailedArray,
}

impl LockedValues {
    pub fn new(builder: &mut Builder, variables: &[Var]) -> Self {
        let seen = builder.memory.new_trailed_array(variables.iter().map(|_| u64::MAX));
        Self { variables: variables.into(), seen }
    }
}

impl StatefulPropagator for LockedValues {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        // Entry `i` holds the values that have more than `i` places.
        let (mut moved, mut above) = (0, [0; MOST_PLACES + 1]);
        for (index, &var) in self.variables.iter().enumerate() {
            let (mask, seen) = (store.mask(var), self.seen.at(index));
            moved |= memory.get(seen) ^ mask;
            above = from_fn(|i| above[i] | mask & if i == 0 { mask } else { above[i - 1] });
            memory.set(seen, mask);
        }
        let is_short = self.variables.len() <= MOST_PLACES * MOST_PLACES;
        let few = moved & above[1] & if is_short { !above[MOST_PLACES] } else { u64::MAX };
        if few != 0 {
            store.require(&self.variables, few)?;
        }
        Ok(RunStatus::NoFixpoint)
    }
}
