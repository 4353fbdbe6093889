//! Locked candidates: a value that a permutation must take cannot also go next to all its places.

use crate::engine::{Builder, Filter, Memory, Progress};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Var};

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
        let (mut moved, mut possible) = (0, 0);
        for (&var, cell) in self.variables.iter().zip(self.seen..) {
            let mask = store.mask(var);
            moved |= memory.get(cell) ^ mask;
            possible |= mask;
            memory.set(cell, mask);
        }
        store.require(&self.variables, moved & possible)?;
        Ok(Progress::Unsettled)
    }
}
