//! `array[index] == result`.

use super::linear::{MOST_VALUES_COMPARED, can_be_equal, make_equal};
use super::table;
use crate::bits::{bits, windows};
use crate::engine::{Builder, Cost, Memory, RunStatus, StatefulPropagator, Wake};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Constraint, Element, Var};

pub(super) fn post(builder: &mut Builder, element: &Element) -> Result<(), Conflict> {
    let (index, result, first) = (element.index(), element.result(), element.first_index());
    let last_position = element.array().len().checked_sub(1).ok_or(Conflict)?;
    builder.store.set_bounds(index, first, first.saturating_add(last_position as i64))?;
    let store = &builder.store;
    let entries = || store.values(index).map(|at| (at, element.array()[(at - first) as usize]));
    let constants: Option<Vec<[i64; 2]>> =
        entries().map(|(at, var)| Some([at, store.value(var)?])).collect();
    if let Some(rows) = constants.filter(|_| index != result) {
        return table::post(builder, &[index, result], rows.iter().map(|row| &row[..]));
    }
    let has_repeats = index == result || entries().any(|(_, var)| var == index || var == result);
    let watched: Vec<_> = entries().map(|entry| entry.1).chain([index, result]).collect();
    let propagator = Pick { array: element.array().into(), first, index, result, has_repeats };
    builder.memory.reserve_scratch(MOST_VALUES_COMPARED as usize / 64);
    let cost = Cost::of_reading(element.scope().len());
    builder.add(propagator, cost, watched.into_iter().map(|var| (var, Wake::AnyChange)));
    Ok(())
}

struct Pick {
    array: Box<[Var]>,
    first: i64,
    index: Var,
    result: Var,
    /// Whether the index or the result plays a second part too.
    has_repeats: bool,
}

impl Pick {
    /// Removes each index whose entry `accept` refuses.
    #[inline]
    fn retain_indices(
        &self,
        store: &mut SearchStore,
        mut accept: impl FnMut(&SearchStore, Var) -> bool,
    ) -> Result<(), Conflict> {
        for start in windows(store.min(self.index), store.max(self.index)) {
            let entries = &self.array[(start - self.first) as usize..];
            let mut refused = 0;
            for bit in bits(store.window(self.index, start)) {
                refused |= u64::from(!accept(store, entries[bit])) << bit;
            }
            store.remove_window(self.index, start, refused)?;
        }
        Ok(())
    }

    /// Domain consistency, for a result of one word.
    fn filter_word(&self, store: &mut SearchStore) -> Result<(), Conflict> {
        let start = store.min(self.result);
        let (wanted, mut offered) = (store.window(self.result, start), 0);
        self.retain_indices(store, |store, entry| {
            let values = store.window(entry, start);
            offered |= values;
            values & wanted != 0
        })?;
        store.remove_window(self.result, start, !offered)
    }

    /// Domain consistency, for a result of a few words.
    fn filter_words(&self, store: &mut SearchStore, offered: &mut [u64]) -> Result<(), Conflict> {
        let (low, high) = (store.min(self.result), store.max(self.result));
        let word_of = |value: i64| (value - low) as usize / 64;
        offered[..=word_of(high)].fill(0);
        self.retain_indices(store, |store, entry| {
            let (min, max) = (store.min(entry).max(low), store.max(entry).min(high));
            let mut any_common = 0;
            for word in if min <= max { word_of(min)..word_of(max) + 1 } else { 0..0 } {
                let start = low + 64 * word as i64;
                let common = store.window(entry, start) & store.window(self.result, start);
                offered[word] |= common;
                any_common |= common;
            }
            any_common != 0
        })?;
        let mut words = windows(low, high).zip(offered);
        words.try_for_each(|(start, offered)| store.remove_window(self.result, start, !*offered))
    }

    fn filter_bounds(&self, store: &mut SearchStore) -> Result<(), Conflict> {
        let (mut low, mut high) = (i64::MAX, i64::MIN);
        self.retain_indices(store, |store, entry| {
            let can_match = can_be_equal(store, entry, self.result, 0);
            if can_match {
                (low, high) = (low.min(store.min(entry)), high.max(store.max(entry)));
            }
            can_match
        })?;
        store.set_bounds(self.result, low, high)
    }
}

impl StatefulPropagator for Pick {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let span = store.max(self.result).abs_diff(store.min(self.result));
        if store.value(self.index).is_none() {
            match span {
                ..64 => self.filter_word(store)?,
                64..MOST_VALUES_COMPARED => self.filter_words(store, &mut memory.scratch)?,
                _ => self.filter_bounds(store)?,
            }
        }
        match store.value(self.index) {
            Some(at) => make_equal(store, self.array[(at - self.first) as usize], self.result, 0),
            None if self.has_repeats || span >= MOST_VALUES_COMPARED => Ok(RunStatus::NoFixpoint),
            None => Ok(RunStatus::Fixpoint),
        }
    }
}
