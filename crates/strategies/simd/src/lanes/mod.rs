//! The vector operations that the kernel needs, and the choice of instruction set. All of the
//! crate's unsafe code is in the modules for particular sets.

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[allow(unsafe_code)]
mod neon;
mod portable;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
mod shuffles;
mod strip;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

pub(crate) use strip::Strip;

use crate::board::{Board, Row};
use crate::givens::first_states;
use crate::groups::Groups;
use crate::lane_set::LaneSet;
use crate::state::STATE_SIZE;
use crate::sweep::{Verdicts, sweep};
use crate::tray::Tray;
use arcwise_core::Givens;
use portable::Portable;
use std::ops::{BitAnd, BitOr};

/// What [`Lanes::count`] gives for each digit. It leaves the low bits of a count free for a tag.
pub(crate) const COUNT_UNIT: u16 = 16;

/// What [`Lanes::if_single`] gives for a set with no digit. It is no digit's bit.
pub(crate) const EMPTY: u16 = 1 << 15;

/// A vector of 16-bit numbers. Every operation treats each lane by itself.
///
/// Only code inlined into a kernel's entry point is compiled for its instruction set. So functions
/// generic over this trait are `#[inline(always)]` and use no closures.
pub(crate) trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    /// How many lanes it has, which divides those of the board.
    const WIDTH: usize;

    fn splat(value: u16) -> Self;
    /// Reads the first [`WIDTH`](Self::WIDTH) of `numbers`.
    fn load(numbers: &[u16]) -> Self;
    /// Overwrites the same.
    fn store(self, numbers: &mut [u16]);
    fn without(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The lane where `condition`, which is below 2^15, is not zero; elsewhere zero.
    fn only_if(self, condition: Self) -> Self;
    /// The set of digits where it has three or more; elsewhere `other`.
    fn if_three_or_more(self, other: Self) -> Self;
    /// How many digits the sets have between them, times [`COUNT_UNIT`].
    fn count<const N: usize>(sets: [Self; N]) -> Self;
    /// A mask: all ones where the two are equal, and elsewhere zero.
    fn equals(self, other: Self) -> Self;
    /// `chosen` where this mask is set; elsewhere `other`.
    fn select(self, chosen: Self, other: Self) -> Self;
    /// The lanes that are zero, a bit for each.
    fn zeros(self) -> u32;

    /// As [`Tray::fill`], but it may copy the other lanes of `strip` too.
    #[inline(always)]
    fn fill<const N: usize>(
        _strip: Strip<Self>,
        tray: &mut Tray<N>,
        lanes: LaneSet,
        rows: &[Row; N],
    ) {
        tray.fill(lanes, rows);
    }

    /// As [`Tray::deliver`], for `lanes` within `strip`.
    #[inline(always)]
    fn deliver<const N: usize>(
        _strip: Strip<Self>,
        tray: &Tray<N>,
        lanes: LaneSet,
        rows: &mut [Row; N],
    ) {
        tray.deliver(lanes, rows);
    }

    /// The set of digits where it has just one, [`EMPTY`] where it has none, and elsewhere zero.
    ///
    /// `set ^ (set - 1)` is twice the lowest bit less one, which exceeds `set - 1` only if that bit
    /// is the whole set, and then by `set`. Both get the top bit, but the second not from no digit.
    #[inline(always)]
    fn if_single(self) -> Self {
        let below = self.wrapping_add(Self::splat(EMPTY - 1));
        (self.xor(below) | Self::splat(EMPTY)).saturating_sub(below)
    }

    /// The digits of both sets, [`avoiding`](Self::avoiding) the `unwanted`.
    #[inline(always)]
    fn and_avoiding(self, other: Self, unwanted: Self) -> Self {
        (self & other).avoiding(unwanted)
    }

    /// The set of digits without the `unwanted`, unless that leaves nothing.
    #[inline(always)]
    fn avoiding(self, unwanted: Self) -> Self {
        self.without(unwanted.only_if(self.without(unwanted)))
    }
}

/// The vector routines, compiled for an instruction set that this processor has.
#[derive(Clone, Copy)]
pub(crate) struct Kernel {
    first_states: fn(&[Givens<'_>], &mut Tray<STATE_SIZE>),
    sweep: fn(&mut Board, Option<&Groups>, LaneSet) -> Verdicts,
    /// The lanes that it pays to fill with puzzles.
    pub(crate) batch_lanes: LaneSet,
}

impl Kernel {
    const PORTABLE: Self =
        Self { first_states, sweep: sweep::<Portable>, batch_lanes: LaneSet::LOWER_HALF };

    /// Every kernel that can run here, from the portable one to the fastest.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let kernels = std::iter::once(Self::PORTABLE);
        #[cfg(target_arch = "x86_64")]
        let kernels = kernels.chain(x86::kernels());
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        let kernels = kernels.chain([Self { sweep: sweep::<neon::Neon>, ..Self::PORTABLE }]);
        kernels
    }

    pub(crate) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    /// Puts the first states of a puzzle for each lane, or fewer, in `tray`.
    pub(crate) fn first_states(self, puzzles: &[Givens<'_>], tray: &mut Tray<STATE_SIZE>) {
        (self.first_states)(puzzles, tray);
    }

    /// Propagates once in each `busy` lane.
    #[inline]
    pub(crate) fn sweep(
        self,
        board: &mut Board,
        groups: Option<&Groups>,
        busy: LaneSet,
    ) -> Verdicts {
        (self.sweep)(board, groups, busy)
    }
}
