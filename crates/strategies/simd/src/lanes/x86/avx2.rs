//! Sixteen lanes in an AVX2 register.

use crate::board::Row;
use crate::lane_set::LaneSet;
use crate::lanes::shuffles::{self, Shuffles};
use crate::lanes::{Lanes, Strip};
use crate::tray::Tray;
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr};

/// Named only by the routines of a kernel: its methods run only where there is AVX2.
#[derive(Clone, Copy)]
pub(super) struct Avx2(pub(super) __m256i);

/// Evaluates intrinsics that need AVX2 and touch no memory.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: the processor has AVX2; see `Avx2`.
        unsafe { $intrinsics }
    };
}

impl Avx2 {
    /// For each byte, the entry of `table` at its low four bits.
    #[inline(always)]
    pub(super) fn look_up(self, table: [i8; 16]) -> __m256i {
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
    const WIDTH: usize = 16;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(avx2!(_mm256_set1_epi16(value.cast_signed())))
    }

    #[inline(always)]
    fn load(numbers: &[u16]) -> Self {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        Self(unsafe { transmute::<[u16; 16], __m256i>(numbers.as_chunks().0[0]) })
    }

    #[inline(always)]
    fn store(self, numbers: &mut [u16]) {
        // SAFETY: as in `load`.
        numbers.as_chunks_mut().0[0] = unsafe { transmute::<__m256i, [u16; 16]>(self.0) };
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

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(avx2!(_mm256_xor_si256(self.0, other.0)))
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
    fn zeros(self) -> u32 {
        let zeros = self.equals(Self::splat(0)).0;
        let high = avx2!(_mm256_extracti128_si256::<1>(zeros));
        avx2!(_mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(zeros), high)))
            .cast_unsigned()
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
}

impl Shuffles for Avx2 {
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        avx2!([
            Self(_mm256_unpacklo_epi16(self.0, other.0)),
            Self(_mm256_unpackhi_epi16(self.0, other.0))
        ])
    }

    #[inline(always)]
    fn mask(lanes: u32) -> Self {
        let bits = Self::load(&std::array::from_fn::<_, 16, _>(|lane| 1 << lane));
        (Self::splat(lanes as u16) & bits).equals(bits)
    }
}
