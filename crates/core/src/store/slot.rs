//! One variable's domain, in half a cache line.

use crate::Var;

/// A domain is *narrow* while its bounds are less than 64 apart, and *wide* otherwise. A wide one
/// turns narrow as it shrinks.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub min: i64,
    pub max: i64,
    /// Narrow: bit `v mod 64` is set for each value `v`, so within 0..=63 it is the plain mask.
    /// Wide: how many values between the bounds are missing.
    pub bits: u64,
    /// The level at which the trail last saved this slot.
    pub saved_at: u32,
    pub var: Var,
}

impl Slot {
    #[inline]
    pub fn span(&self) -> u64 {
        self.max.wrapping_sub(self.min) as u64
    }

    #[inline]
    pub fn is_narrow(&self) -> bool {
        self.span() < 64
    }

    /// Whether every value lies in 0..=63.
    #[inline]
    pub fn is_mask(&self) -> bool {
        ((self.min | self.max) as u64) < 64
    }

    /// The values of a narrow domain, with the smallest at bit 0.
    #[inline]
    pub fn bits_above_min(&self) -> u64 {
        self.bits.rotate_right(self.min as u32)
    }
}

/// Bit `value mod 64`.
#[inline]
pub(super) fn bit_of(value: i64) -> u64 {
    1 << (value & 63)
}

/// Bits 0 to `last`, or all of them if `last` is past the end.
#[inline]
pub(super) fn bits_through(last: u64) -> u64 {
    u64::MAX >> (63 - last.min(63))
}

/// Bit `v mod 64` for each `v` in `low..=high`, which is not empty.
#[inline]
pub(super) fn bits_of_range(low: i64, high: i64) -> u64 {
    bits_through(high.wrapping_sub(low) as u64).rotate_left(low as u32)
}

/// `bits`, whose bit 0 stands for `from`, renumbered so that bit 0 stands for `to`.
#[inline]
pub(super) fn rebase(bits: u64, from: i64, to: i64) -> u64 {
    match from.abs_diff(to) {
        64.. => 0,
        distance if from >= to => bits << distance,
        distance => bits >> distance,
    }
}
