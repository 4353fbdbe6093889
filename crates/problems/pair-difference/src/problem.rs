//! The numbers, and the pair that two positions stand for.

use std::sync::Arc;

/// Some numbers, and the difference that two of them should have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PairDifference {
    pub(crate) sorted: Arc<[i128]>,
    pub(crate) difference: u128,
}

impl PairDifference {
    /// The two numbers may come in either order, so the sign of `difference` does not matter.
    pub fn new(numbers: impl IntoIterator<Item = i128>, difference: i128) -> Self {
        let mut numbers: Vec<i128> = numbers.into_iter().collect();
        numbers.sort_unstable();
        // A pair has no use for a third copy, and many copies would make many equal solutions.
        let sorted = numbers.chunk_by(i128::eq).flat_map(|copies| copies.iter().take(2));
        Self { sorted: sorted.copied().collect(), difference: difference.unsigned_abs() }
    }

    /// The two numbers that a solution of the model stands for, the smaller first. `None` if it is
    /// not two positions.
    pub fn pair(&self, solution: &[i64]) -> Option<(i128, i128)> {
        let &[low, high] = solution else { return None };
        self.number(low).zip(self.number(high))
    }

    pub(crate) fn number(&self, position: i64) -> Option<i128> {
        self.sorted.get(usize::try_from(position).ok()?).copied()
    }
}
