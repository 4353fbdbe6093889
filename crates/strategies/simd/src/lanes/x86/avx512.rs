//! All 32 lanes in an AVX-512 register.

use crate::board::Row;
use crate::lane_set::LaneSet;
use crate::lanes::shuffles::{self, Shuffles};
use crate::lanes::{COUNT_UNIT, Lanes, Strip};
use crate::tray::Tray;
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr};

/// Named only by the routines of a kernel: its methods run only where there is AVX-512 with BW and
/// BITALG.
#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512i);

/// Evaluates intrinsics that need those and touch no memory.
macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: the processor has them; see `Avx512`.
        unsafe { $intrinsics }
    };
}

impl BitAnd for Avx512 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(avx512!(_mm512_and_si512(self.0, other.0)))
    }
}

impl BitOr for Avx512 {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(avx512!(_mm512_or_si512(self.0, other.0)))
    }
}

impl Lanes for Avx512 {
    const WIDTH: usize = 32;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(avx512!(_mm512_set1_epi16(value.cast_signed())))
    }

    #[inline(always)]
    fn load(numbers: &[u16]) -> Self {
        // SAFETY: both types are 64 bytes, and any bits are valid in either.
        Self(unsafe { transmute::<[u16; 32], __m512i>(numbers.as_chunks().0[0]) })
    }

    #[inline(always)]
    fn store(self, numbers: &mut [u16]) {
        // SAFETY: as in `load`.
        numbers.as_chunks_mut().0[0] = unsafe { transmute::<__m512i, [u16; 32]>(self.0) };
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx512!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(avx512!(_mm512_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(avx512!(_mm512_subs_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx512!(_mm512_min_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(avx512!(_mm512_max_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn only_if(self, condition: Self) -> Self {
        Self(avx512!(_mm512_maskz_mov_epi16(!condition.zeros(), self.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(avx512!(_mm512_xor_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn if_three_or_more(self, other: Self) -> Self {
        let is_full =
            avx512!(_mm512_cmpgt_epi16_mask(_mm512_popcnt_epi16(self.0), Self::splat(2).0));
        Self::mask(is_full).select(self, other)
    }

    #[inline(always)]
    fn count<const N: usize>(sets: [Self; N]) -> Self {
        let mut count = Self::splat(0);
        for set in sets {
            count = count.wrapping_add(Self(avx512!(_mm512_popcnt_epi16(set.0))));
        }
        Self(avx512!(_mm512_mullo_epi16(count.0, Self::splat(COUNT_UNIT).0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self::mask(avx512!(_mm512_cmpeq_epi16_mask(self.0, other.0)))
    }

    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        Self(avx512!(_mm512_mask_blend_epi16(_mm512_movepi16_mask(self.0), other.0, chosen.0)))
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        avx512!(_mm512_testn_epi16_mask(self.0, self.0))
    }

    #[inline(always)]
    fn fill<const N: usize>(strip: Strip<Self>, tray: &mut Tray<N>, _: LaneSet, rows: &[Row; N]) {
        shuffles::fill(strip, tray, rows);
    }

    #[inline(always)]
    fn deliver<const N: usize>(
        strip: Strip<Self>,
        tray: &Tray<N>,
        lanes: LaneSet,
        rows: &mut [Row; N],
    ) {
        shuffles::deliver(strip, tray, lanes, rows);
    }

    /// The three cells of a triad share `wanted`, which saves an instruction for each.
    #[inline(always)]
    fn and_avoiding(self, other: Self, unwanted: Self) -> Self {
        let wanted = self.without(unwanted);
        (wanted & other).equals(Self::splat(0)).select(self, wanted) & other
    }
}

impl Shuffles for Avx512 {
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        avx512!([
            Self(_mm512_unpacklo_epi16(self.0, other.0)),
            Self(_mm512_unpackhi_epi16(self.0, other.0))
        ])
    }

    #[inline(always)]
    fn mask(lanes: u32) -> Self {
        Self(avx512!(_mm512_movm_epi16(lanes)))
    }
}
