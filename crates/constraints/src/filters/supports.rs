//! Filtering value by value.

use crate::interval::Interval;
use crate::narrowing::{Narrowing, Reason};
use arcwise_core::{Conflict, Var};
use smallvec::{SmallVec, smallvec};

/// Above this many values, a filter looks only at a variable's bounds.
pub(super) const MOST_LISTED: u64 = 1 << 14;

/// As [`Narrowing::retain`], for a test that reads other variables.
pub(super) fn retain<S: Narrowing>(
    store: &mut S,
    var: Var,
    mut keep: impl FnMut(&S, i64) -> bool,
    why: impl Fn(&mut Reason<'_, S>, i64),
) -> Result<(), Conflict> {
    let rejected: SmallVec<[i64; 64]> = store.values(var).filter(|&it| !keep(store, it)).collect();
    rejected.into_iter().try_for_each(|value| store.remove(var, value, |r| why(r, value)))
}

/// Collects the values of a variable that some solution uses.
pub(super) struct Supports {
    var: Var,
    base: i64,
    /// A bit for each value from `base`, or nothing if the variable is wide.
    words: SmallVec<[u64; 16]>,
    low: i64,
    high: i64,
}

impl Supports {
    pub(super) fn new(store: &impl Narrowing, var: Var) -> Self {
        let base = store.min(var);
        let span = store.max(var).abs_diff(base);
        let length = if span < MOST_LISTED { span as usize / 64 + 1 } else { 0 };
        Self { var, base, words: smallvec![0; length], low: i64::MAX, high: i64::MIN }
    }

    /// `value` must be one of the variable's.
    pub(super) fn mark(&mut self, value: i64) {
        (self.low, self.high) = (self.low.min(value), self.high.max(value));
        let offset = value.abs_diff(self.base) as usize;
        if let Some(word) = self.words.get_mut(offset / 64) {
            *word |= 1 << (offset % 64);
        }
    }

    /// Removes the values that were not marked. `why` must show that the variable has no value in
    /// the interval that it is given.
    pub(super) fn impose<S: Narrowing>(
        &self,
        store: &mut S,
        why: impl Fn(&mut Reason<'_, S>, Interval),
    ) -> Result<(), Conflict> {
        let (var, present) = (self.var, Interval::of(store, self.var));
        let (below, above) = (i128::from(self.low) - 1, i128::from(self.high) + 1);
        if self.low > self.high {
            return Err(store.fail(|r| {
                r.within(var, present);
                why(r, present);
            }));
        }
        store.set_min(var, self.low, |r| {
            r.at_least(var, present.low);
            why(r, Interval { high: below, ..present });
        })?;
        store.set_max(var, self.high, |r| {
            r.at_most(var, present.high);
            why(r, Interval { low: above, ..present });
        })?;
        let marked: u64 = self.words.iter().map(|word| u64::from(word.count_ones())).sum();
        if self.words.is_empty() || marked == store.size(var) {
            return Ok(());
        }
        let is_marked = |value: i64| {
            let offset = value.abs_diff(self.base) as usize;
            self.words[offset / 64] >> (offset % 64) & 1 == 1
        };
        store.retain(var, is_marked, |r, value| why(r, Interval::new(value.into(), value.into())))
    }
}
