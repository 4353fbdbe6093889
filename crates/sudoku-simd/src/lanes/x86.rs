//! Lanes in an AVX2 register. All of the crate's unsafe code is here.

use super::{Kernel, Lanes};
use crate::board::{Board, LaneSet, Row};
use crate::groups::Groups;
use crate::sweep::{Verdicts, sweep};
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr};

/// The kernels that this processor can run, the fastest last.
pub(super) fn kernels() -> impl Iterator<Item = Kernel> {
    // SAFETY: returned only if the processor has AVX2.
    let avx2 = Kernel(|board, groups| unsafe { sweep_avx2(board, groups) });
    is_x86_feature_detected!("avx2").then_some(avx2).into_iter()
}

#[target_feature(enable = "avx2")]
fn sweep_avx2(board: &mut Board, groups: Option<&Groups>) -> Verdicts {
    sweep::<Avx2>(board, groups)
}

/// Private, and named only by the entry point above: its methods run only where there is AVX2.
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
