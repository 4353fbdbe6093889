//! Sets of lanes.

use crate::board::LANES;
use std::ops::{BitAnd, BitOr, BitOrAssign};

/// A set of lanes, a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct LaneSet(pub(crate) u32);

impl LaneSet {
    pub(crate) const ALL: Self = Self(u32::MAX);
    pub(crate) const LOWER_HALF: Self = Self::first(LANES / 2);

    /// The lowest `count` lanes, of which there is at least one.
    pub(crate) const fn first(count: usize) -> Self {
        Self(u32::MAX >> (u32::BITS as usize - count))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> u64 {
        self.0.count_ones().into()
    }

    pub(crate) fn contains(self, lane: usize) -> bool {
        self.0 & (1 << lane) != 0
    }

    pub(crate) fn insert(&mut self, lane: usize) {
        self.0 |= 1 << lane;
    }

    pub(crate) fn remove(&mut self, lane: usize) {
        self.0 &= !(1 << lane);
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn lanes(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lowest = (!self.is_empty()).then_some(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

impl BitAnd for LaneSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for LaneSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for LaneSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
