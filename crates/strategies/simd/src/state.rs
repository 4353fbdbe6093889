//! The state of a search.

use crate::digits::Digits;
use crate::tray::BLOCK;

pub(crate) const CELLS: usize = 81;
/// Three of rows, top first, then three of columns, left first.
pub(crate) const BANDS: usize = 6;

/// The triads of a band: for each of its boxes, each of its lines.
pub(crate) type Band<T> = [[T; 3]; 3];

pub(crate) const STATE_SIZE: usize = (9 * BANDS + 1).next_multiple_of(BLOCK);
pub(crate) const PADDED_CELLS: usize = CELLS.next_multiple_of(BLOCK);

/// A number for each cell, row by row, and padding.
pub(crate) type Cells<T> = [T; PADDED_CELLS];

/// The 54 triads, band by band, then `undecided`, and padding. `T` is a number, or a row of them.
#[derive(Clone, Copy)]
pub(crate) struct State<T>(pub(crate) [T; STATE_SIZE]);

impl<T> State<T> {
    const UNDECIDED: usize = 9 * BANDS;

    /// The triads of the box at `place` in `band`.
    #[inline(always)]
    pub(crate) fn triads(&self, band: usize, place: usize) -> &[T; 3] {
        &self.0.as_chunks().0[3 * band + place]
    }

    #[inline(always)]
    pub(crate) fn triads_mut(&mut self, band: usize, place: usize) -> &mut [T; 3] {
        &mut self.0.as_chunks_mut().0[3 * band + place]
    }

    /// The digits with a choice of lines in a box, counted over all bands, as of the last sweep.
    #[inline(always)]
    pub(crate) fn undecided(&mut self) -> &mut T {
        &mut self.0[Self::UNDECIDED]
    }
}

impl State<Digits> {
    /// The digits that the triads leave a cell.
    pub(crate) fn candidates(&self, cell: usize) -> Digits {
        let (row, column) = (cell / 9, cell % 9);
        self.triads(row / 3, column / 3)[row % 3] & self.triads(3 + column / 3, row / 3)[column % 3]
    }
}
