//! Lanes in an AVX2 register. All of the crate's unsafe code is here.

use super::{Kernel, Lanes};
use crate::board::{Board, CELLS, Grids, LANES, LaneSet, NOT_SWEPT, Row};
use crate::digits::{ALL, allowed_by};
use crate::groups::Groups;
use crate::sweep::{Verdicts, sweep};
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr};

/// The kernels that this processor can run, the fastest last.
pub(super) fn kernels() -> impl Iterator<Item = Kernel> {
    // SAFETY: each kernel is returned only if the processor has what its routines enable.
    let avx2 = Kernel {
        load: |board, lanes, grids| unsafe { load_avx2(board, lanes, grids) },
        sweep: |board, groups| unsafe { sweep_avx2(board, groups) },
    };
    let avx512 = Kernel { sweep: |board, groups| unsafe { sweep_avx512(board, groups) }, ..avx2 };
    let has_avx2 = is_x86_feature_detected!("avx2");
    let has_avx512 =
        has_avx2 && is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512bw");
    has_avx2.then_some(avx2).into_iter().chain(has_avx512.then_some(avx512))
}

#[target_feature(enable = "avx2")]
fn sweep_avx2(board: &mut Board, groups: Option<&Groups>) -> Verdicts {
    sweep::<Avx2>(board, groups)
}

/// The same vectors, for which the compiler now has twice the registers and three-way logic.
#[target_feature(enable = "avx2,avx512vl,avx512bw")]
fn sweep_avx512(board: &mut Board, groups: Option<&Groups>) -> Verdicts {
    sweep::<Avx2>(board, groups)
}

/// Does what [`Board::load`] does, by turning the grids into rows all at once.
#[target_feature(enable = "avx2")]
fn load_avx2(board: &mut Board, lanes: LaneSet, grids: &Grids<'_>) {
    if lanes.lanes().nth(1).is_none() {
        return board.load(lanes, grids);
    }
    let lane_bits = Avx2::load(&Row(std::array::from_fn(|lane| 1 << lane))).0;
    let chosen = _mm256_cmpeq_epi16(_mm256_and_si256(Avx2::splat(lanes.0).0, lane_bits), lane_bits);
    let replace = |row: &mut Row, value: Avx2| {
        *row = Avx2(_mm256_blendv_epi8(Avx2::load(row).0, value.0, chosen)).to_row();
    };

    let table = |shift: u32| {
        let bytes = std::array::from_fn(|given| (allowed_by(given as u8) >> shift) as u8);
        _mm256_broadcastsi128_si256(load_bytes(&bytes))
    };
    let (low_bytes, high_bytes) = (table(0), table(8));
    for (block, cells) in board.cells.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        for (pair, givens) in transpose(grids, block).into_iter().enumerate() {
            let givens = _mm256_min_epu8(givens, _mm256_set1_epi8(15));
            let low = _mm256_shuffle_epi8(low_bytes, givens);
            let high = _mm256_shuffle_epi8(high_bytes, givens);
            replace(&mut cells[2 * pair], Avx2(_mm256_unpacklo_epi8(low, high)));
            replace(&mut cells[2 * pair + 1], Avx2(_mm256_unpackhi_epi8(low, high)));
        }
    }
    for lane in lanes.lanes() {
        board.cells[CELLS - 1].0[lane] = allowed_by(grids[lane][CELLS - 1]);
    }
    for triad in board.triads.as_flattened_mut().as_flattened_mut() {
        replace(triad, Avx2::splat(ALL));
    }
    replace(&mut board.undecided, Avx2::splat(NOT_SWEPT));
}

/// Sixteen cells of every grid, two to a vector. Each half of a vector has the first of its cells
/// for eight lanes, then the second.
#[target_feature(enable = "avx2")]
#[inline]
fn transpose(grids: &Grids<'_>, block: usize) -> [__m256i; 8] {
    let part = |lane: usize| load_bytes(&grids[lane].as_chunks().0[block]);
    let mut vectors = [_mm256_setzero_si256(); 8];
    for (lane, vector) in vectors.iter_mut().enumerate() {
        *vector = _mm256_set_m128i(part(lane + LANES / 2), part(lane));
    }
    // Each round moves one bit of the lane's number from the vector's index to the byte's.
    for _ in 0..3 {
        let before = vectors;
        for index in 0..4 {
            vectors[2 * index] = _mm256_unpacklo_epi8(before[index], before[index + 4]);
            vectors[2 * index + 1] = _mm256_unpackhi_epi8(before[index], before[index + 4]);
        }
    }
    vectors
}

fn load_bytes(bytes: &[u8; 16]) -> __m128i {
    // SAFETY: both types are 16 bytes, and any bits are valid in either.
    unsafe { transmute::<[u8; 16], __m128i>(*bytes) }
}

/// Private, and named only by the routines above: its methods run only where there is AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Evaluates intrinsics that need AVX2 and touch no memory.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: the processor has AVX2; see `Avx2`.
        unsafe { $intrinsics }
    };
}

impl BitAnd for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(avx2!(_mm256_and_si256(self.0, other.0)))
    }
}

impl BitOr for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(avx2!(_mm256_or_si256(self.0, other.0)))
    }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(avx2!(_mm256_set1_epi16(value.cast_signed())))
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        Self(unsafe { transmute::<Row, __m256i>(*row) })
    }

    #[inline(always)]
    fn to_row(self) -> Row {
        // SAFETY: as in `load`.
        unsafe { transmute::<__m256i, Row>(self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(avx2!(_mm256_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(avx2!(_mm256_subs_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn only_if(self, condition: Self) -> Self {
        Self(avx2!(_mm256_sign_epi16(self.0, condition.0)))
    }

    /// `set ^ (set - 1)` is twice the lowest bit less one, which exceeds `set - 1` only if that bit
    /// is the whole set, and then by `set`.
    #[inline(always)]
    fn if_single(self) -> Self {
        let below = self.wrapping_add(Self::splat(u16::MAX));
        Self(avx2!(_mm256_xor_si256(self.0, below.0))).saturating_sub(below)
    }

    /// Adding the table's entry to a byte replaces its low four bits by 16 for each that is set.
    /// The fifth bit, the only other that a set uses, is worth 16 already.
    #[inline(always)]
    fn count(self) -> Self {
        let table = avx2!(_mm256_broadcastsi128_si256(_mm_setr_epi8(
            0, 15, 14, 29, 12, 27, 26, 41, 8, 23, 22, 37, 20, 35, 34, 49
        )));
        let bytes = avx2!(_mm256_add_epi8(self.0, _mm256_shuffle_epi8(table, self.0)));
        Self(avx2!(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1))))
    }

    #[inline(always)]
    fn zeros(self) -> LaneSet {
        let zeros = avx2!(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()));
        let high = avx2!(_mm256_extracti128_si256::<1>(zeros));
        LaneSet(
            avx2!(_mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(zeros), high))) as u16
        )
    }
}
