//! Lanes in an AVX2 register. All of the crate's unsafe code is in this module.

mod givens;

use super::{Kernel, Lanes};
use crate::board::{Board, Row};
use crate::groups::Groups;
use crate::lane_set::LaneSet;
use crate::sweep::{Verdicts, sweep};
use crate::tray::{BLOCK, Tray};
use givens::first_states_avx2;
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr};

/// The kernels that this processor can run, the fastest last.
pub(super) fn kernels() -> impl Iterator<Item = Kernel> {
    // SAFETY: each kernel is returned only if the processor has what its routines enable.
    let avx2 = Kernel {
        first_states: |puzzles, tray| unsafe { first_states_avx2(puzzles, tray) },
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

/// Private, and named only by the routines of a kernel: its methods run only where there is AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Evaluates intrinsics that need AVX2 and touch no memory.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: the processor has AVX2; see `Avx2`.
        unsafe { $intrinsics }
    };
}

impl Avx2 {
    /// Turns a block of rows into that of a [`Tray`], or back.
    #[inline(always)]
    fn transpose(rows: &[Row; BLOCK]) -> [Self; BLOCK] {
        let mut vectors = [Self::splat(0); BLOCK];
        for (vector, row) in vectors.iter_mut().zip(rows) {
            *vector = Self::load(row);
        }
        // Each round trades one bit of the row's number for one of the lane's.
        for _ in 0..3 {
            let before = vectors;
            for index in 0..BLOCK / 2 {
                let (first, second) = (before[index].0, before[index + BLOCK / 2].0);
                vectors[2 * index].0 = avx2!(_mm256_unpacklo_epi16(first, second));
                vectors[2 * index + 1].0 = avx2!(_mm256_unpackhi_epi16(first, second));
            }
        }
        vectors
    }

    /// For each byte, the entry of `table` at its low four bits.
    #[inline(always)]
    fn look_up(self, table: [i8; 16]) -> __m256i {
        // SAFETY: both types are 16 bytes, and any bits are valid in either.
        let table = unsafe { transmute::<[i8; 16], __m128i>(table) };
        avx2!(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), self.0))
    }
}

/// A byte of a set times `sign`, plus its entry, is `base` plus `sign` times 16 for each digit. The
/// entry accounts for the low four bits. The fifth, the only other in use, is worth 16 already.
const fn nibble_table(sign: i8, base: i8) -> [i8; 16] {
    let (mut table, mut nibble) = ([0; 16], 0_i8);
    while nibble < 16 {
        table[nibble as usize] = base + sign * (16 * nibble.count_ones() as i8 - nibble);
        nibble += 1;
    }
    table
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
    fn max(self, other: Self) -> Self {
        Self(avx2!(_mm256_max_epu16(self.0, other.0)))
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

    /// Each byte gives 16 less 16 for each digit. With three digits the sum is from -112 to -16, so
    /// that both of its bytes are negative, and with fewer neither is.
    #[inline(always)]
    fn if_three_or_more(self, other: Self) -> Self {
        let room = avx2!(_mm256_sub_epi8(self.look_up(const { nibble_table(-1, 16) }), self.0));
        Self(avx2!(_mm256_maddubs_epi16(_mm256_set1_epi8(1), room))).select(self, other)
    }

    #[inline(always)]
    fn count<const N: usize>(sets: [Self; N]) -> Self {
        let mut bytes = Self::splat(0).0;
        for set in sets {
            let counts = avx2!(_mm256_add_epi8(set.look_up(const { nibble_table(1, 0) }), set.0));
            bytes = avx2!(_mm256_add_epi8(bytes, counts));
        }
        Self(avx2!(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1))))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        Self(avx2!(_mm256_blendv_epi8(other.0, chosen.0, self.0)))
    }

    #[inline(always)]
    fn fill<const N: usize>(tray: &mut Tray<N>, _: LaneSet, rows: &[Row; N]) {
        let blocks = tray.0.as_chunks_mut::<BLOCK>().0;
        for (block, rows) in blocks.iter_mut().zip(rows.as_chunks().0) {
            for (row, vector) in block.iter_mut().zip(Self::transpose(rows)) {
                *row = vector.to_row();
            }
        }
    }

    #[inline(always)]
    fn deliver<const N: usize>(tray: &Tray<N>, lanes: LaneSet, rows: &mut [Row; N]) {
        if lanes.is_empty() {
            return;
        }
        let bits = Self::load(&Row(std::array::from_fn(|lane| 1 << lane)));
        let chosen = (Self::splat(lanes.0) & bits).equals(bits);
        for (block, rows) in tray.0.as_chunks().0.iter().zip(rows.as_chunks_mut::<BLOCK>().0) {
            for (row, vector) in rows.iter_mut().zip(Self::transpose(block)) {
                *row = chosen.select(vector, Self::load(row)).to_row();
            }
        }
    }

    #[inline(always)]
    fn zeros(self) -> LaneSet {
        let zeros = self.equals(Self::splat(0)).0;
        let high = avx2!(_mm256_extracti128_si256::<1>(zeros));
        LaneSet(
            avx2!(_mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(zeros), high))) as u16
        )
    }
}
