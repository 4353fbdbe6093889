//! Numbers the values that one variable takes in a table or diagram, as bits of a few words.

use crate::engine::{Builder, TrailedArray};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Domain, Var};

/// Word `w` covers the 64 values from `starts[w]`. A value's *place* is `64 * w` plus its bit.
pub(super) struct Column {
    pub var: Var,
    pub starts: Box<[i64]>,
    /// For each word, the values that the propagator last saw. At first, all of the column's.
    pub seen: TrailedArray,
}

impl Column {
    /// Also removes from `var` every value that is not among `values`.
    pub fn new(
        builder: &mut Builder,
        var: Var,
        values: impl Iterator<Item = i64>,
    ) -> Result<Self, Conflict> {
        let values: Domain = values.collect();
        builder.store.restrict(var, &values)?;
        let (mut starts, mut words) = (Vec::new(), Vec::new());
        for value in values.iter() {
            if starts.last().is_none_or(|&start| value.abs_diff(start) >= 64) {
                starts.push(value);
                words.push(0);
            }
            let last = starts.len() - 1;
            words[last] |= 1 << (value - starts[last]);
        }
        Ok(Self { var, starts: starts.into(), seen: builder.memory.new_trailed_array(words) })
    }

    /// The place of one of the column's values.
    pub fn place(&self, value: i64) -> usize {
        let word = self.starts.partition_point(|&start| start <= value) - 1;
        word * 64 + (value - self.starts[word]) as usize
    }

    /// The present domain, word by word.
    #[inline]
    pub fn words(&self, store: &SearchStore) -> impl Iterator<Item = u64> {
        self.starts.iter().map(|&start| store.window(self.var, start))
    }
}
