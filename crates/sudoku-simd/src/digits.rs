//! Sets of the digits 1 to 9, as 16-bit masks.
//!
//! Digits 1 to 5 are bits 0 to 4, and 6 to 9 are bits 8 to 11. The gap lets one byte shuffle count
//! the digits of a set.

use arcwise_core::Domain;

/// A set of digits.
pub(crate) type Digits = u16;

/// Every digit.
pub(crate) const ALL: Digits = 0x0f1f;

/// The set of each digit alone, from 1 up.
pub(crate) const EACH: [Digits; 9] = [1, 2, 4, 8, 0x10, 0x100, 0x200, 0x400, 0x800];

/// What a given byte allows: anything if it is 0, and nothing if it is no digit.
pub(crate) fn allowed_by(given: u8) -> Digits {
    const ALLOWED: [Digits; 256] = {
        let mut table = [0; 256];
        table[0] = ALL;
        table.split_at_mut(1).1.split_at_mut(9).0.copy_from_slice(&EACH);
        table
    };
    ALLOWED[usize::from(given)]
}

/// The digits that `domain` holds.
pub(crate) fn within(domain: &Domain) -> Digits {
    (1..).zip(EACH).filter(|&(value, _)| domain.contains(value)).map(|(_, digit)| digit).sum()
}

/// The smallest digit of a set that is not empty.
pub(crate) fn smallest(digits: Digits) -> u8 {
    const DIGIT_AT_BIT: [u8; 17] = [1, 2, 3, 4, 5, 0, 0, 0, 6, 7, 8, 9, 0, 0, 0, 0, 0];
    DIGIT_AT_BIT[digits.trailing_zeros() as usize]
}
