//! Sets of small numbers, in a fixed number of double words.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// Numbers below `128 * W`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bitset<const W: usize>(pub [u128; W]);

impl<const W: usize> Bitset<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    pub fn of(member: u8) -> Self {
        let word = usize::from(member) / 128 % W;
        Self(from_fn(|at| u128::from(at == word) << (member % 128)))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The least member, or any number if there is none.
    #[inline(always)]
    pub fn first(self) -> u8 {
        let word = (0..W - 1).find(|&word| self.0[word] != 0).unwrap_or(W - 1);
        (128 * word as u32 + self.0[word].trailing_zeros()) as u8
    }

    /// Itself, or with `false` the empty set. It takes no branch.
    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        Self(self.0.map(|word| word & u128::from(condition).wrapping_neg()))
    }

    /// The set without its least member.
    #[inline(always)]
    pub fn rest(mut self) -> Self {
        let word = (0..W - 1).find(|&word| self.0[word] != 0).unwrap_or(W - 1);
        self.0[word] &= self.0[word].wrapping_sub(1);
        self
    }

    /// Takes the least member out.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u8> {
        (!self.is_empty()).then(|| std::mem::replace(self, self.rest()).first())
    }

    #[inline(always)]
    pub fn members(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || self.pop())
    }
}

impl<const W: usize> FromIterator<u8> for Bitset<W> {
    fn from_iter<I: IntoIterator<Item = u8>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::of(member))
    }
}

impl<const W: usize> BitAnd for Bitset<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const W: usize> BitOr for Bitset<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const W: usize> BitOrAssign for Bitset<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> Sub for Bitset<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & !other.0[at]))
    }
}
