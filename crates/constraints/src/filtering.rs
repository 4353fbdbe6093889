//! What several propagators and rewrites share.

use arcwise_core::{Conflict, Linear, Literal, Relation, Rewriter, Store, Var};
use smallvec::{SmallVec, smallvec};

/// Above this many values, a propagator looks only at a variable's bounds.
pub(super) const MOST_LISTED: u64 = 1 << 14;

/// Whether `literal` is true, once that is certain.
pub(super) fn truth_of(store: &Store, literal: Literal) -> Option<bool> {
    match store.value(literal.var()) {
        Some(value) => Some(literal.holds(value)),
        None => (!store.contains(literal.var(), literal.value())).then(|| !literal.is_positive()),
    }
}

pub(super) fn make_true(store: &mut Store, literal: Literal) -> Result<(), Conflict> {
    if literal.is_positive() {
        store.assign(literal.var(), literal.value())
    } else {
        store.remove(literal.var(), literal.value())
    }
}

/// As [`Store::retain`], for a test that reads other variables.
pub(super) fn retain(
    store: &mut Store,
    var: Var,
    mut keep: impl FnMut(&Store, i64) -> bool,
) -> Result<(), Conflict> {
    let rejected: SmallVec<[i64; 64]> = store.values(var).filter(|&it| !keep(store, it)).collect();
    rejected.into_iter().try_for_each(|value| store.remove(var, value))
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
    pub(super) fn new(store: &Store, var: Var) -> Self {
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

    /// Removes the values that were not marked.
    pub(super) fn impose(&self, store: &mut Store) -> Result<(), Conflict> {
        store.set_min(self.var, self.low)?;
        store.set_max(self.var, self.high)?;
        let marked: u64 = self.words.iter().map(|word| u64::from(word.count_ones())).sum();
        if self.words.is_empty() || marked == store.size(self.var) {
            return Ok(());
        }
        store.retain(self.var, |value| {
            let offset = value.abs_diff(self.base) as usize;
            self.words[offset / 64] >> (offset % 64) & 1 == 1
        })
    }
}

/// A new literal that is true exactly when the sum of `terms` is at most `bound`, a small number.
pub(super) fn reify_at_most(rewriter: &mut Rewriter, terms: &[(i64, Var)], bound: i64) -> Literal {
    let holds = Literal::equals(rewriter.variable(0..=1), 1);
    rewriter.add(Linear::new(terms.iter().copied(), Relation::AtMost, bound).only_if(holds));
    rewriter.add(Linear::new(terms.iter().copied(), Relation::AtLeast, bound + 1).only_if(!holds));
    holds
}
