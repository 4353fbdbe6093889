//! Filters a sum of two or three cells exactly, with a few shifts for each value of the third.

use crate::bits::bits;

/// An open cell of a sum. A subtracted value `v` is held as an added `15 - v`.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub candidates: u16,
    /// The same, backwards.
    pub mirrored: u16,
    /// Cells with the same number differ.
    pub part: u8,
}

impl Term {
    /// Stands in for a missing cell.
    pub const ZERO: Self = Self { candidates: 1, mirrored: 1 << 15, part: u8::MAX };
}

/// The candidates of each term that some solution uses; those of the second backwards.
#[inline(always)]
pub(super) fn support([first, second, third]: [Term; 3], total: i64) -> [u16; 3] {
    let differ = |a: Term, b: Term| u32::from(a.part == b.part).wrapping_neg();
    let mut supported = [0; 3];
    // The first two add up to no more than 30.
    let possible = (0x7FFF_FFFF_u128 << total.clamp(0, 63) >> 30) as u16 & third.candidates;
    for value in bits(if total < 0 { 0 } else { possible.into() }) {
        let (bit, sum) = (1_u32 << value, (total - value as i64) as u32);
        let half = (!sum & 1) << (sum / 2);
        let seconds = u32::from(second.mirrored) & !(1 << (15 - value) & differ(second, third));
        let fitting = u32::from(first.candidates)
            & !(bit & differ(first, third) | half & differ(first, second))
            & (u64::from(seconds) << sum >> 15) as u32;
        supported[0] |= fitting;
        supported[1] |= fitting << 15 >> sum;
        supported[2] |= bit & u32::from(fitting != 0).wrapping_neg();
    }
    supported.map(|values| values as u16)
}
