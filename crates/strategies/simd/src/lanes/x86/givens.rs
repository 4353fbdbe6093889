//! The first states of many puzzles at once.

use super::Avx2;
use crate::board::{LANES, Row};
use crate::givens::{Grid, NOT_SWEPT, first_states, left_by};
use crate::lanes::{Lanes, Strip, shuffles};
use crate::state::{CELLS, STATE_SIZE, State};
use crate::tray::Tray;
use arcwise_core::Givens;
use std::arch::x86_64::*;
use std::mem::transmute;

/// With fewer puzzles, it is faster to take them one at a time.
const FEWEST_AT_ONCE: usize = 4;

/// Does what [`first_states`] does, by turning the grids into rows all at once.
#[target_feature(enable = "avx2")]
pub(super) fn first_states_avx2(puzzles: &[Givens<'_>], tray: &mut Tray<STATE_SIZE>) {
    let mut grids = [&[0; CELLS]; LANES];
    for (grid, givens) in grids.iter_mut().zip(puzzles) {
        match givens.bytes().first_chunk() {
            Some(whole) if puzzles.len() >= FEWEST_AT_ONCE => *grid = whole,
            _ => return first_states(puzzles, tray),
        }
    }
    for (strip, grids) in Strip::each().zip(grids.as_chunks().0) {
        if strip.start() < puzzles.len() {
            fill_strip(strip, grids, tray);
        }
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn fill_strip(strip: Strip<Avx2>, grids: &[&Grid; Avx2::WIDTH], tray: &mut Tray<STATE_SIZE>) {
    let mut left = [Avx2::splat(0); CELLS];
    for (index, run) in left.as_chunks_mut().0.iter_mut().enumerate() {
        look_up_run(grids, index, run);
    }
    left[CELLS - 1] = Avx2::load(&grids.map(|grid| left_by(grid[CELLS - 1])));

    let mut state = State([Row::BLANK; _]);
    *state.undecided() = Row([NOT_SWEPT; LANES]);
    for (box_row, left) in left.as_chunks::<27>().0.iter().enumerate() {
        for box_column in 0..3 {
            let at = |row: usize, column: usize| left[row * 9 + box_column * 3 + column];
            let row = |row| at(row, 0) & at(row, 1) & at(row, 2);
            let column = |column| at(0, column) & at(1, column) & at(2, column);
            let by_others = |a: Avx2, b: Avx2, c: Avx2| [b & c, a & c, a & b];
            let across = by_others(row(0), row(1), row(2));
            let down = by_others(column(0), column(1), column(2));
            strip.store_three(state.triads_mut(box_row, box_column), across);
            strip.store_three(state.triads_mut(3 + box_column, box_row), down);
        }
    }
    shuffles::fill(strip, tray, &state.0);
}

/// Gives [`left_by`] of every grid, for the run of sixteen cells at `index`.
#[target_feature(enable = "avx2")]
#[inline]
fn look_up_run(grids: &[&Grid; Avx2::WIDTH], index: usize, left: &mut [Avx2; 16]) {
    let part = |lane: usize| load_bytes(&grids[lane].as_chunks().0[index]);
    let mut vectors = [_mm256_setzero_si256(); 8];
    for (lane, vector) in vectors.iter_mut().enumerate() {
        *vector = _mm256_set_m128i(part(lane + Avx2::WIDTH / 2), part(lane));
    }
    // Each round moves one bit of the lane's number from the vector's index to the byte's.
    for _ in 0..3 {
        let before = vectors;
        for index in 0..4 {
            vectors[2 * index] = _mm256_unpacklo_epi8(before[index], before[index + 4]);
            vectors[2 * index + 1] = _mm256_unpackhi_epi8(before[index], before[index + 4]);
        }
    }
    // Each half of a vector now has one cell of eight grids, and then the next cell.
    let table = |shift: u32| std::array::from_fn(|given| (left_by(given as u8) >> shift) as i8);
    for (givens, pair) in vectors.into_iter().zip(left.as_chunks_mut().0) {
        let givens = Avx2(_mm256_min_epu8(givens, _mm256_set1_epi8(15)));
        let (low, high) = (givens.look_up(table(0)), givens.look_up(table(8)));
        *pair = [Avx2(_mm256_unpacklo_epi8(low, high)), Avx2(_mm256_unpackhi_epi8(low, high))];
    }
}

fn load_bytes(bytes: &[u8; 16]) -> __m128i {
    // SAFETY: both types are 16 bytes, and any bits are valid in either.
    unsafe { transmute::<[u8; 16], __m128i>(*bytes) }
}
