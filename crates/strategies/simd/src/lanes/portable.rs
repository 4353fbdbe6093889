//! Lanes as a plain array, in loops that the compiler may turn into vectors, as it does for SSE2.

use super::{COUNT_UNIT, Lanes};
use std::ops::{BitAnd, BitOr};

/// A register of 128 bits. With two for each value, a sweep runs out of them.
const WIDTH: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Portable([u16; WIDTH]);

impl Portable {
    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..WIDTH {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl BitAnd for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, u16::bitand)
    }
}

impl BitOr for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, u16::bitor)
    }
}

impl Lanes for Portable {
    const WIDTH: usize = WIDTH;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; WIDTH])
    }

    #[inline(always)]
    fn load(numbers: &[u16]) -> Self {
        Self(numbers.as_chunks().0[0])
    }

    #[inline(always)]
    fn store(self, numbers: &mut [u16]) {
        numbers.as_chunks_mut().0[0] = self.0;
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.combine(other, |set, removed| set & !removed)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.combine(other, u16::wrapping_add)
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        self.combine(other, u16::saturating_sub)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.combine(other, u16::min)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.combine(other, u16::max)
    }

    #[inline(always)]
    fn only_if(self, condition: Self) -> Self {
        self.combine(condition, |value, condition| if condition == 0 { 0 } else { value })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.combine(other, |first, second| first ^ second)
    }

    #[inline(always)]
    fn if_three_or_more(self, other: Self) -> Self {
        let less_lowest = |set: u16| set & set.wrapping_sub(1);
        let rest = self.combine(self, |set, _| less_lowest(less_lowest(set)));
        rest.equals(Self::splat(0)).select(other, self)
    }

    #[inline(always)]
    fn count<const N: usize>(sets: [Self; N]) -> Self {
        let mut count = Self::splat(0);
        for set in sets {
            count = count.combine(set, |count, set| count + set.count_ones() as u16 * COUNT_UNIT);
        }
        count
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.combine(other, |first, second| if first == second { u16::MAX } else { 0 })
    }

    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        (chosen & self) | other.without(self)
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        // The product gathers the low bit of each of eight bytes in the top byte.
        let flags = u64::from_le_bytes(self.0.map(|value| u8::from(value == 0)));
        (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    }
}
