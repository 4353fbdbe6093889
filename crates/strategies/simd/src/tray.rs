//! Where numbers wait on their way into lanes, or out of them.
//!
//! A lane is spread over all rows, so to move it takes a store for each number. In a tray, each block
//! of eight rows is transposed, in squares of eight lanes. There a lane moves eight numbers at a time,
//! and vector shuffles can transpose all lanes at once.
//!
//! ```text
//!            lanes 0-7      lanes 8-15                            the tray
//!   row a   a0 a1 .. a7   a8 a9 .. a15  ..          a0 b0 .. h0   a8  b8  .. h8   ..
//!   row b   b0 b1 .. b7   b8 b9 .. b15  ..   <->    a1 b1 .. h1   a9  b9  .. h9   ..
//!    ..                                              ..
//!   row h   h0 h1 .. h7   h8 h9 .. h15  ..          a7 b7 .. h7   a15 b15 .. h15  ..
//! ```

use crate::board::{LANES, Row};
use crate::lane_set::LaneSet;

/// The rows of a block, and the lanes of each of its squares.
pub(crate) const BLOCK: usize = 8;

/// `N` numbers for each lane, where `N` is a multiple of [`BLOCK`].
pub(crate) struct Tray<const N: usize>(pub(crate) [Row; N]);

impl<const N: usize> Tray<N> {
    pub(crate) const BLANK: Self = Self([Row::BLANK; N]);

    #[inline(always)]
    pub(crate) fn read(&self, lane: usize, numbers: &mut [u16; N]) {
        for (index, block) in numbers.as_chunks_mut().0.iter_mut().enumerate() {
            *block = self.block(lane, index);
        }
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, lane: usize, numbers: &[u16; N]) {
        for (index, block) in numbers.as_chunks().0.iter().enumerate() {
            *self.block_mut(lane, index) = *block;
        }
    }

    /// Copies lane `from` of another tray to lane `to`.
    #[inline(always)]
    pub(crate) fn copy_lane(&mut self, to: usize, other: &Self, from: usize) {
        for block in 0..N / BLOCK {
            *self.block_mut(to, block) = other.block(from, block);
        }
    }

    // In this file, `%` only spares each access a check of its bounds.
    #[inline(always)]
    fn block(&self, lane: usize, index: usize) -> [u16; BLOCK] {
        self.0.as_chunks::<BLOCK>().0[index][lane % BLOCK].0.as_chunks().0[lane % LANES / BLOCK]
    }

    #[inline(always)]
    fn block_mut(&mut self, lane: usize, index: usize) -> &mut [u16; BLOCK] {
        &mut self.0.as_chunks_mut::<BLOCK>().0[index][lane % BLOCK].0.as_chunks_mut().0
            [lane % LANES / BLOCK]
    }

    /// Takes a copy of `lanes` of `rows`, one number at a time.
    #[inline(never)]
    pub(crate) fn fill(&mut self, lanes: LaneSet, rows: &[Row; N]) {
        for lane in lanes.lanes() {
            for (index, rows) in rows.as_chunks::<BLOCK>().0.iter().enumerate() {
                *self.block_mut(lane, index) = rows.each_ref().map(|row| row.0[lane % LANES]);
            }
        }
    }

    /// Overwrites `lanes` of `rows`, one number at a time.
    #[inline(never)]
    pub(crate) fn deliver(&self, lanes: LaneSet, rows: &mut [Row; N]) {
        for lane in lanes.lanes() {
            for (index, rows) in rows.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
                for (row, number) in rows.iter_mut().zip(self.block(lane, index)) {
                    row.0[lane % LANES] = number;
                }
            }
        }
    }
}
