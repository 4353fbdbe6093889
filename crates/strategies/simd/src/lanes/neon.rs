//! Eight lanes in a NEON register.

use super::shuffles::{self, Shuffles};
use super::{COUNT_UNIT, Lanes, Strip};
use crate::board::Row;
use crate::lane_set::LaneSet;
use crate::tray::Tray;
use std::arch::aarch64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr};

#[derive(Clone, Copy)]
pub(super) struct Neon(uint16x8_t);

/// Evaluates intrinsics that need NEON and touch no memory.
macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { $intrinsics }
    };
}

/// Each lane's bit in a set of them.
const BITS: [u16; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

impl BitAnd for Neon {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(neon!(vandq_u16(self.0, other.0)))
    }
}

impl BitOr for Neon {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(neon!(vorrq_u16(self.0, other.0)))
    }
}

impl Lanes for Neon {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(neon!(vdupq_n_u16(value)))
    }

    #[inline(always)]
    fn load(numbers: &[u16]) -> Self {
        // SAFETY: both types are 16 bytes, and any bits are valid in either.
        Self(unsafe { transmute::<[u16; 8], uint16x8_t>(numbers.as_chunks().0[0]) })
    }

    #[inline(always)]
    fn store(self, numbers: &mut [u16]) {
        // SAFETY: as in `load`.
        numbers.as_chunks_mut().0[0] = unsafe { transmute::<uint16x8_t, [u16; 8]>(self.0) };
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(neon!(vbicq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(neon!(veorq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(neon!(vaddq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(neon!(vqsubq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(neon!(vminq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(neon!(vmaxq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn only_if(self, condition: Self) -> Self {
        self.without(condition.equals(Self::splat(0)))
    }

    #[inline(always)]
    fn if_three_or_more(self, other: Self) -> Self {
        let counts = neon!(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(self.0))));
        Self(neon!(vcgtq_u16(counts, Self::splat(2).0))).select(self, other)
    }

    #[inline(always)]
    fn count<const N: usize>(sets: [Self; N]) -> Self {
        let mut bytes = neon!(vdupq_n_u8(0));
        for set in sets {
            bytes = neon!(vaddq_u8(bytes, vcntq_u8(vreinterpretq_u8_u16(set.0))));
        }
        Self(neon!(vmulq_n_u16(vpaddlq_u8(bytes), COUNT_UNIT)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(neon!(vceqq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        Self(neon!(vbslq_u16(self.0, chosen.0, other.0)))
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        let bits = self.equals(Self::splat(0)) & Self::load(&BITS);
        neon!(vaddvq_u16(bits.0)).into()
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

impl Shuffles for Neon {
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        neon!([Self(vzip1q_u16(self.0, other.0)), Self(vzip2q_u16(self.0, other.0))])
    }

    #[inline(always)]
    fn mask(lanes: u32) -> Self {
        Self(neon!(vtstq_u16(Self::splat(lanes as u16).0, Self::load(&BITS).0)))
    }
}
