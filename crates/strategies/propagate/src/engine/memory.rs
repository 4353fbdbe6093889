//! The state that propagators keep between runs, and typed handles to it.

use super::position::{Position, Positions};
use std::ops::{Index, IndexMut};

/// Each propagator reserves its share when the network is built, and keeps the handles.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    trailed: Vec<u64>,
    trail: Vec<(Trailed, u64)>,
    marks: Vec<usize>,
    positions: Positions,
    /// What has been [counted](Self::count_runs) in this search.
    pub(super) inner_runs: u64,
    /// Which [part](super::StatefulPropagator::part) of a propagator has failed.
    pub culprit: usize,
    pub untrailed: Untrailed,
    /// Space for use within one run.
    pub scratch: Vec<u64>,
    /// Likewise, for values.
    pub values: Vec<i64>,
}

/// A word that backtracking restores.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trailed(usize);

/// Several words that backtracking restores.
#[derive(Clone, Copy)]
pub(crate) struct TrailedArray(usize);

impl TrailedArray {
    #[inline]
    pub fn at(self, index: usize) -> Trailed {
        Trailed(self.0 + index)
    }
}

/// Numbers that backtracking leaves alone. Each search starts from the same ones.
#[derive(Clone, Default)]
pub(crate) struct Untrailed(Vec<u32>);

/// Indexes [`Untrailed`], to give one propagator's numbers.
#[derive(Clone, Copy, Default)]
pub(crate) struct UntrailedArray {
    start: u32,
    length: u32,
}

impl Untrailed {
    pub(super) fn reset_to(&mut self, initial: &Self) {
        self.0.copy_from_slice(&initial.0);
    }
}

impl Index<UntrailedArray> for Untrailed {
    type Output = [u32];

    #[inline]
    fn index(&self, UntrailedArray { start, length }: UntrailedArray) -> &[u32] {
        &self.0[start as usize..start as usize + length as usize]
    }
}

impl IndexMut<UntrailedArray> for Untrailed {
    #[inline]
    fn index_mut(&mut self, UntrailedArray { start, length }: UntrailedArray) -> &mut [u32] {
        &mut self.0[start as usize..start as usize + length as usize]
    }
}

impl Memory {
    pub fn new_trailed(&mut self, initial: u64) -> Trailed {
        self.new_trailed_array([initial]).at(0)
    }

    pub fn new_trailed_array(&mut self, initial: impl IntoIterator<Item = u64>) -> TrailedArray {
        let start = self.trailed.len();
        self.trailed.extend(initial);
        TrailedArray(start)
    }

    pub fn new_untrailed(&mut self, initial: impl IntoIterator<Item = u32>) -> UntrailedArray {
        let numbers = &mut self.untrailed.0;
        let start = numbers.len();
        numbers.extend(initial);
        UntrailedArray { start: start as u32, length: (numbers.len() - start) as u32 }
    }

    pub fn reserve_scratch(&mut self, words: usize) {
        self.scratch.resize(self.scratch.len().max(words), 0);
    }

    #[inline]
    pub fn get(&self, handle: Trailed) -> u64 {
        self.trailed[handle.0]
    }

    /// Every write is kept for undoing, so a word should only change a bounded number of times.
    #[inline]
    pub fn set(&mut self, handle: Trailed, word: u64) {
        let before = std::mem::replace(&mut self.trailed[handle.0], word);
        if before != word {
            self.trail.push((handle, before));
        }
    }

    /// The position of the network's board, and whether it has just been made from `first`.
    #[inline]
    pub fn position(&mut self, first: &Position) -> (&mut Position, bool) {
        self.positions.at(self.marks.len(), first)
    }

    /// Counts work that takes as long as so many `runs` of a small propagator.
    #[inline]
    pub fn count_runs(&mut self, runs: u64) {
        self.inner_runs += runs;
    }

    #[inline]
    pub(super) fn push_level(&mut self) {
        self.marks.push(self.trail.len());
    }

    #[inline]
    pub(super) fn pop_level(&mut self) {
        self.positions.leave(self.marks.len());
        let mark = self.marks.pop().unwrap_or(0);
        for &(handle, word) in self.trail[mark..].iter().rev() {
            self.trailed[handle.0] = word;
        }
        self.trail.truncate(mark);
    }
}
