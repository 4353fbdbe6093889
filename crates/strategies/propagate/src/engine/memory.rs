//! The state that filters keep between runs.

/// Each filter reserves its share when the network is built, and remembers where that starts.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    /// Words that backtracking restores.
    cells: Vec<u64>,
    trail: Vec<(usize, u64)>,
    marks: Vec<usize>,
    /// Numbers that backtracking leaves alone. Each search starts from the same ones.
    pub notes: Vec<u32>,
    /// Space for use within one run.
    pub scratch: Vec<u64>,
    /// Likewise, for values.
    pub values: Vec<i64>,
}

impl Memory {
    pub fn reserve_cells(&mut self, initial: impl IntoIterator<Item = u64>) -> usize {
        let start = self.cells.len();
        self.cells.extend(initial);
        start
    }

    pub fn reserve_notes(&mut self, initial: impl IntoIterator<Item = u32>) -> usize {
        let start = self.notes.len();
        self.notes.extend(initial);
        start
    }

    pub fn reserve_scratch(&mut self, words: usize) {
        self.scratch.resize(self.scratch.len().max(words), 0);
    }

    #[inline]
    pub fn get(&self, cell: usize) -> u64 {
        self.cells[cell]
    }

    /// Every write is kept for undoing, so a cell should only change a bounded number of times.
    #[inline]
    pub fn set(&mut self, cell: usize, word: u64) {
        let before = std::mem::replace(&mut self.cells[cell], word);
        if before != word {
            self.trail.push((cell, before));
        }
    }

    #[inline]
    pub(super) fn push_level(&mut self) {
        self.marks.push(self.trail.len());
    }

    #[inline]
    pub(super) fn pop_level(&mut self) {
        let mark = self.marks.pop().unwrap_or(0);
        for &(cell, word) in self.trail[mark..].iter().rev() {
            self.cells[cell] = word;
        }
        self.trail.truncate(mark);
    }
}
