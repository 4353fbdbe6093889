//! Naked and hidden singles among values that fit one word.

use super::Aligned;
use crate::engine::{Builder, Cost, Filter, Memory, Progress, Wake};
use crate::filters::bits;
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Var};

/// There are at most 64 entries.
pub(super) fn post(builder: &mut Builder, entries: &[Aligned], is_permutation: bool) {
    let store = &builder.store;
    let is_plain = entries.iter().all(|entry| {
        entry.start == entries[0].start && store.min(entry.var) >= 0 && store.max(entry.var) < 64
    });
    let variables: Vec<Var> = entries.iter().map(|entry| entry.var).collect();
    let wake = if is_permutation { Wake::AnyChange } else { Wake::Fixed };
    let watches = variables.iter().map(|&var| (var, wake));
    if !is_plain {
        let filter = Singles::new(store, entries.to_vec(), is_permutation);
        builder.add(filter, Cost::Low, watches);
    } else if let Ok(nine) = <[Var; 9]>::try_from(&variables[..]) {
        builder.add(Singles::new(store, nine, is_permutation), Cost::Low, watches);
    } else {
        builder.add(Singles::new(store, variables.clone(), is_permutation), Cost::Low, watches);
    }
}

/// A variable whose domain is read and written as one word.
trait Word: Copy + Send + Sync {
    fn read(self, store: &SearchStore) -> u64;
    fn retain(self, store: &mut SearchStore, kept: u64) -> Result<(), Conflict>;
}

impl Word for Var {
    #[inline(always)]
    fn read(self, store: &SearchStore) -> u64 {
        store.mask(self)
    }

    #[inline(always)]
    fn retain(self, store: &mut SearchStore, kept: u64) -> Result<(), Conflict> {
        store.retain_mask(self, kept)
    }
}

impl Word for Aligned {
    #[inline(always)]
    fn read(self, store: &SearchStore) -> u64 {
        store.window(self.var, self.start)
    }

    #[inline(always)]
    fn retain(self, store: &mut SearchStore, kept: u64) -> Result<(), Conflict> {
        store.remove_window(self.var, self.start, !kept)
    }
}

/// A list of entries. An array lets the compiler unroll the loops for the commonest length.
trait Entries: Send + Sync {
    type Entry: Word;
    fn as_slice(&self) -> &[Self::Entry];
}

impl<W: Word> Entries for Vec<W> {
    type Entry = W;

    fn as_slice(&self) -> &[W] {
        self
    }
}

impl<W: Word, const LENGTH: usize> Entries for [W; LENGTH] {
    type Entry = W;

    fn as_slice(&self) -> &[W] {
        self
    }
}

struct Singles<E> {
    entries: E,
    /// The values that some entry must take: all of them in a permutation, else none.
    required: u64,
}

impl<E: Entries> Singles<E> {
    fn new(store: &SearchStore, entries: E, is_permutation: bool) -> Self {
        let all = entries.as_slice().iter().fold(0, |all, entry| all | entry.read(store));
        Self { entries, required: if is_permutation { all } else { 0 } }
    }
}

impl<E: Entries> Filter for Singles<E> {
    fn run(&self, store: &mut SearchStore, _: &mut Memory) -> Result<Progress, Conflict> {
        let entries = self.entries.as_slice();
        loop {
            let (mut once, mut twice, mut taken, mut clashes) = (0, 0, 0, 0);
            for entry in entries {
                let values = entry.read(store);
                let single = if values & (values - 1) == 0 { values } else { 0 };
                clashes |= taken & single;
                taken |= single;
                twice |= once & values;
                once |= values;
            }
            if clashes | self.required & !once != 0 {
                return Err(Conflict);
            }
            let hidden = self.required & !twice & !taken;
            let news = hidden | taken & twice;
            if news == 0 {
                return Ok(Progress::Settled);
            }
            let mut affected = 0;
            for (index, entry) in entries.iter().enumerate() {
                let values = entry.read(store);
                affected |= u64::from((values & news != 0) & (values & (values - 1) != 0)) << index;
            }
            let mut fixed_another = false;
            for index in bits(affected) {
                let values = entries[index].read(store);
                let own = values & hidden;
                // An entry that is the only place for two values keeps one: the next round fails.
                let kept = if own == 0 { values & !taken } else { own & own.wrapping_neg() };
                entries[index].retain(store, kept)?;
                fixed_another |= kept & (kept - 1) == 0;
            }
            if !fixed_another {
                return Ok(Progress::Settled);
            }
        }
    }
}
