//! Naked and hidden singles among values that need more than one word.

use super::{Aligned, Entry};
use crate::engine::{
    LENGTHY_SCOPE, Memory, RunStatus, StatefulPropagator, Trailed, UntrailedArray,
};
use arcwise_core::Conflict;
use arcwise_core::engine::SearchStore;

/// Removes the value of each fixed entry from the others.
pub(super) struct NakedSingles {
    entries: Box<[Entry]>,
    /// The numbers of the entries. The last are those whose values have left the others.
    order: UntrailedArray,
    /// How many come before those.
    open: Trailed,
}

impl NakedSingles {
    pub fn new(memory: &mut Memory, entries: Box<[Entry]>) -> Self {
        let order = memory.new_untrailed(0..entries.len() as u32);
        Self { order, open: memory.new_trailed(entries.len() as u64), entries }
    }
}

impl StatefulPropagator for NakedSingles {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let mut open = memory.get(self.open) as usize;
        let order = &mut memory.untrailed[self.order][..open];
        let taken = &mut memory.values;
        taken.clear();
        for position in (0..open).rev() {
            let entry = self.entries[order[position] as usize];
            if let Some(value) = store.value(entry.var) {
                taken.push(value + entry.offset);
                open -= 1;
                order.swap(position, open);
            }
        }
        taken.sort_unstable();
        if taken.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(Conflict);
        }
        for &number in &order[..open] {
            if taken.len() >= LENGTHY_SCOPE && store.deadline().has_passed() {
                return Ok(RunStatus::Interrupted);
            }
            let Entry { var, offset } = self.entries[number as usize];
            let (low, high) = (store.min(var) + offset, store.max(var) + offset);
            let within = taken[taken.partition_point(|&value| value < low)..].iter();
            for &value in within.take_while(|&&value| value <= high) {
                store.remove(var, value - offset)?;
            }
        }
        memory.set(self.open, open as u64);
        Ok(if open <= 1 { RunStatus::Entailed } else { RunStatus::NoFixpoint })
    }
}

/// In a permutation, gives each value that has one place left to that entry.
pub(super) struct HiddenSingles {
    pub words: Vec<Box<[Aligned]>>,
    /// How many values there are, each of which must be taken.
    pub values: usize,
}

impl StatefulPropagator for HiddenSingles {
    fn run(&self, store: &mut SearchStore, _: &mut Memory) -> Result<RunStatus, Conflict> {
        let mut possible = 0;
        for word in &self.words {
            let (mut once, mut twice, mut taken) = (0_u64, 0, 0);
            for entry in word {
                let values = store.window(entry.var, entry.start);
                twice |= once & values;
                once |= values;
                taken |= if store.value(entry.var).is_some() { values } else { 0 };
            }
            possible += once.count_ones() as usize;
            let hidden = once & !twice & !taken;
            for entry in if hidden == 0 { &[] } else { &word[..] } {
                let own = store.window(entry.var, entry.start) & hidden;
                if own != 0 {
                    store.assign(entry.var, entry.start + i64::from(own.trailing_zeros()))?;
                }
            }
        }
        if possible < self.values { Err(Conflict) } else { Ok(RunStatus::NoFixpoint) }
    }
}
