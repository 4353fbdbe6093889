//! Sets of the digits 1 to 9, as 16-bit masks.
//!
//! Digits 1 to 5 are bits 0 to 4, and 6 to 9 are bits 8 to 11. The gap lets one byte shuffle count
//! the digits of a set.

use arcwise_core::Domain;
use std::ops::{BitAnd, BitOr};

/// A set of digits.
pub(crate) type Digits = u16;

/// Every digit.
pub(crate) const ALL: Digits = 0x0f1f;

/// The set of each digit alone, from 1 up.
pub(crate) const EACH: [Digits; 9] = [1, 2, 4, 8, 0x10, 0x100, 0x200, 0x400, 0x800];

/// The digits that `domain` holds.
pub(crate) fn within(domain: &Domain) -> Digits {
    let up_to = |value: i64| match value {
        ..1 => 0,
        _ => (2 * EACH[value.min(9) as usize - 1] - 1) & ALL,
    };
    let ranges = domain.ranges().map(|range| (range.start().saturating_sub(1), *range.end()));
    ranges.fold(0, |digits, (below, last)| digits | (up_to(last) & !up_to(below)))
}

/// The digits that are in at least two of three sets.
#[inline(always)]
pub(crate) fn in_several<T>([first, second, third]: [T; 3]) -> T
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T>,
{
    (first & second) | (third & (first | second))
}

/// The digits that are in all of three sets.
#[inline(always)]
pub(crate) fn in_all<T: BitAnd<Output = T>>([first, second, third]: [T; 3]) -> T {
    first & second & third
}

/// The digit of a set that has just one.
pub(crate) fn only(digits: Digits) -> u8 {
    static DIGIT_OF_SET: [u8; 0x1000] = {
        let mut table = [0; 0x1000];
        let mut index = 0;
        while index < EACH.len() {
            table[EACH[index] as usize] = index as u8 + 1;
            index += 1;
        }
        table
    };
    DIGIT_OF_SET[usize::from(digits) % DIGIT_OF_SET.len()]
}
