//! Moves all the lanes of a strip into a [`Tray`] at once, or out of it.

use crate::board::Row;
use crate::lane_set::LaneSet;
use crate::lanes::{Lanes, Strip};
use crate::tray::{BLOCK, Tray};

/// What that takes, beyond operations on each lane by itself.
pub(super) trait Shuffles: Lanes {
    /// In each run of eight lanes, takes from the two by turns: their lower four, then their upper.
    fn interleave(self, other: Self) -> [Self; 2];
    /// The mask of `lanes`, which has a bit for each.
    fn mask(lanes: u32) -> Self;
}

/// As [`Tray::fill`], for the whole of `strip`.
#[inline(always)]
pub(super) fn fill<V: Shuffles, const N: usize>(
    strip: Strip<V>,
    tray: &mut Tray<N>,
    rows: &[Row; N],
) {
    let blocks = tray.0.as_chunks_mut::<BLOCK>().0;
    for (block, rows) in blocks.iter_mut().zip(rows.as_chunks().0) {
        for (row, vector) in block.iter_mut().zip(transpose(strip, rows)) {
            strip.store(row, vector);
        }
    }
}

/// As [`Tray::deliver`], for `lanes` within `strip`.
#[inline(always)]
pub(super) fn deliver<V: Shuffles, const N: usize>(
    strip: Strip<V>,
    tray: &Tray<N>,
    lanes: LaneSet,
    rows: &mut [Row; N],
) {
    if lanes.is_empty() {
        return;
    }
    let chosen = V::mask(lanes.0 >> strip.start());
    for (block, rows) in tray.0.as_chunks().0.iter().zip(rows.as_chunks_mut::<BLOCK>().0) {
        for (row, vector) in rows.iter_mut().zip(transpose(strip, block)) {
            strip.store(row, chosen.select(vector, strip.load(row)));
        }
    }
}

/// Turns a block of rows into that of a tray, or back.
#[inline(always)]
fn transpose<V: Shuffles>(strip: Strip<V>, rows: &[Row; BLOCK]) -> [V; BLOCK] {
    let mut vectors = [V::splat(0); BLOCK];
    for (vector, row) in vectors.iter_mut().zip(rows) {
        *vector = strip.load(row);
    }
    // Each round trades one bit of the row's number for one of the lane's.
    for _ in 0..3 {
        let before = vectors;
        for (index, pair) in vectors.as_chunks_mut().0.iter_mut().enumerate() {
            *pair = before[index].interleave(before[index + BLOCK / 2]);
        }
    }
    vectors
}
