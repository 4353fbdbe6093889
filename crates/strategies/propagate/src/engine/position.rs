//! The state of a board, which backtracking restores by copy.

/// The most cells, values and groups of a board.
pub(crate) const MOST_CELLS: usize = 256;
pub(crate) const MOST_VALUES: usize = 16;
pub(crate) const MOST_GROUPS: usize = 64;

/// The candidates, both by cell and by value.
#[derive(Clone)]
pub(crate) struct Position {
    pub candidates: [u16; MOST_CELLS],
    /// For each value, the open cells that may take it.
    pub places: [[u128; MOST_CELLS / 128]; MOST_VALUES],
    /// For each value, the groups that must take it and have not yet.
    pub wanting: [u64; MOST_VALUES],
    /// For each group, the values that it must take.
    pub required: [u16; MOST_GROUPS],
}

/// A copy for each level that has changed the position, with that level.
#[derive(Clone, Default)]
pub(super) struct Positions {
    copies: Vec<Position>,
    levels: Vec<usize>,
}

impl Positions {
    /// The position at `level`, and whether it has just been made from `first`.
    #[inline]
    pub fn at(&mut self, level: usize, first: &Position) -> (&mut Position, bool) {
        let count = self.copies.len();
        if self.levels.last() != Some(&level) {
            self.levels.push(level);
            match count {
                0 => self.copies.push(first.clone()),
                _ => self.copies.extend_from_within(count - 1..),
            }
        }
        (&mut self.copies[self.levels.len() - 1], count == 0)
    }

    #[inline]
    pub fn leave(&mut self, level: usize) {
        self.levels.pop_if(|last| *last == level);
        self.copies.truncate(self.levels.len());
    }
}
