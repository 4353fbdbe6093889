//! Naked and hidden singles among values that fit one word.

use super::Entry;
use crate::bits::bits;
use crate::engine::{Builder, Cost, Memory, RunStatus, StatefulPropagator, Wake};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Var};
use std::hint::select_unpredictable;

/// There are at most 64 entries, and their values are less than 64 apart.
pub(super) fn post(builder: &mut Builder, entries: &[Entry], is_permutation: bool) {
    let variables: Box<[Var]> = entries.iter().map(|entry| entry.var).collect();
    if entries.iter().any(|entry| entry.offset != entries[0].offset) {
        add(builder, Box::<[Entry]>::from(entries), is_permutation);
    } else if let Ok(nine) = <[Var; 9]>::try_from(&variables[..]) {
        add(builder, nine, is_permutation);
    } else {
        add(builder, variables, is_permutation);
    }
}

fn add<L: List + 'static>(builder: &mut Builder, list: L, is_permutation: bool) {
    let all = list.entries().iter().fold(0, |all, entry| all | entry.read(&builder.store));
    let (required, wake) = if is_permutation { (all, Wake::AnyChange) } else { (0, Wake::Fixed) };
    let watches: Vec<_> = list.entries().iter().map(|entry| (entry.var(), wake)).collect();
    builder.memory.reserve_scratch(watches.len());
    builder.add(Singles { list, required }, Cost::Low, watches);
}

/// An entry whose values are read and written as one word, modulo 64.
trait Word: Copy + Send + Sync {
    fn var(self) -> Var;
    fn rotation(self) -> u32;

    #[inline(always)]
    fn read(self, store: &SearchStore) -> u64 {
        store.residues(self.var()).rotate_left(self.rotation())
    }
}

impl Word for Var {
    #[inline]
    fn var(self) -> Var {
        self
    }

    #[inline]
    fn rotation(self) -> u32 {
        0
    }
}

impl Word for Entry {
    #[inline]
    fn var(self) -> Var {
        self.var
    }

    #[inline]
    fn rotation(self) -> u32 {
        self.offset as u32
    }
}

/// An array lets the compiler unroll the loops for the commonest length.
trait List: Send + Sync {
    type Entry: Word;
    fn entries(&self) -> &[Self::Entry];
}

impl<W: Word> List for Box<[W]> {
    type Entry = W;

    #[inline]
    fn entries(&self) -> &[W] {
        self
    }
}

impl<W: Word, const LENGTH: usize> List for [W; LENGTH] {
    type Entry = W;

    #[inline]
    fn entries(&self) -> &[W] {
        self
    }
}

struct Singles<L> {
    list: L,
    /// The values that some entry must take: all of them in a permutation, else none.
    required: u64,
}

impl<L: List> StatefulPropagator for Singles<L> {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let entries = self.list.entries();
        // The values of each open entry, and zero for a fixed one.
        let open = &mut memory.scratch[..entries.len()];
        loop {
            let (mut once, mut twice, mut taken, mut total) = (0_u64, 0, 0, 0_u128);
            for (entry, open) in entries.iter().zip(&mut *open) {
                let values = entry.read(store);
                *open = select_unpredictable(values & (values - 1) == 0, 0, values);
                taken |= values ^ *open;
                total += u128::from(values ^ *open);
                twice |= once & values;
                once |= values;
            }
            // Two entries fixed to one value make the sum of the fixed bits differ from their
            // union.
            if total != u128::from(taken) || self.required & !once != 0 {
                return Err(Conflict);
            }
            let hidden = self.required & !twice & !taken;
            let news = hidden | taken & twice;
            if news == 0 {
                return Ok(RunStatus::Fixpoint);
            }
            let affected =
                open.iter().rev().fold(0, |all, open| all << 1 | u64::from(open & news != 0));
            let mut fixed_another = false;
            for index in bits(affected) {
                let (entry, own) = (entries[index], open[index] & hidden);
                // An entry that is the only place for two values keeps one: the next round fails.
                let kept =
                    select_unpredictable(own == 0, open[index] & !taken, own & own.wrapping_neg());
                store.shrink_residues(entry.var(), kept.rotate_right(entry.rotation()))?;
                fixed_another |= kept & (kept - 1) == 0;
            }
            if !fixed_another {
                return Ok(RunStatus::Fixpoint);
            }
        }
    }
}
