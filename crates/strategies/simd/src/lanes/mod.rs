//! The vector operations that the kernel needs, and the choice of instruction set.

mod portable;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use crate::board::{Board, Grids, LaneSet, Row};
use crate::groups::Groups;
use crate::sweep::{Verdicts, sweep};
use std::ops::{BitAnd, BitOr};

/// What [`Lanes::count`] gives for each digit. It leaves the low bits of a count free for a tag.
pub(crate) const COUNT_UNIT: u16 = 16;

/// Sixteen 16-bit numbers. Every operation treats each lane by itself.
///
/// Only code inlined into a kernel's entry point is compiled for its instruction set. So functions
/// generic over this trait are `#[inline(always)]` and use no closures.
pub(crate) trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn splat(value: u16) -> Self;
    fn load(row: &Row) -> Self;
    fn to_row(self) -> Row;
    fn without(self, other: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// The lane where `condition`, which is below 2^15, is not zero; elsewhere zero.
    fn only_if(self, condition: Self) -> Self;
    /// The set of digits where it has just one; elsewhere zero.
    fn if_single(self) -> Self;
    /// How many digits the set has, times [`COUNT_UNIT`].
    fn count(self) -> Self;
    /// The lanes that are zero.
    fn zeros(self) -> LaneSet;
}

/// The vector routines, compiled for an instruction set that this processor has.
#[derive(Clone, Copy)]
pub(crate) struct Kernel {
    load: fn(&mut Board, LaneSet, &Grids<'_>),
    sweep: fn(&mut Board, Option<&Groups>) -> Verdicts,
}

impl Kernel {
    const PORTABLE: Self = Self { load: Board::load, sweep: sweep::<portable::Portable> };

    /// Every kernel that can run here, from the portable one to the fastest.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let kernels = std::iter::once(Self::PORTABLE);
        #[cfg(target_arch = "x86_64")]
        let kernels = kernels.chain(x86::kernels());
        kernels
    }

    pub(crate) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    /// Puts a new puzzle in each of `lanes`.
    pub(crate) fn load(self, board: &mut Board, lanes: LaneSet, grids: &Grids<'_>) {
        (self.load)(board, lanes, grids);
    }

    /// Propagates once in every lane.
    pub(crate) fn sweep(self, board: &mut Board, groups: Option<&Groups>) -> Verdicts {
        (self.sweep)(board, groups)
    }
}
