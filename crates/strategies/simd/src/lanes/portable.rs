//! Lanes as a plain array, in loops that the compiler turns into NEON or SSE2.

use super::{COUNT_UNIT, Lanes};
use crate::board::{LANES, Row};
use crate::lane_set::LaneSet;
use std::ops::{BitAnd, BitOr};

#[derive(Clone, Copy)]
pub(super) struct Portable([u16; LANES]);

impl Portable {
    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..LANES {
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
    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        Self(row.0)
    }

    #[inline(always)]
    fn to_row(self) -> Row {
        Row(self.0)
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
    fn if_single(self) -> Self {
        let below = self.wrapping_add(Self::splat(u16::MAX));
        self.combine(below, |set, below| (set ^ below).saturating_sub(below))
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

    /// Inlined, it leads the compiler to take the vectors of the whole sweep apart on NEON.
    #[inline(never)]
    fn zeros(self) -> LaneSet {
        // The product gathers the low bit of each of eight bytes in the top byte.
        let gather =
            |flags| (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let flags = self.0.map(|value| u8::from(value == 0));
        let halves = flags.as_chunks().0;
        LaneSet(u16::from_le_bytes([gather(halves[0]), gather(halves[1])]))
    }
}
