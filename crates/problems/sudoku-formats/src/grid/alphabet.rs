//! Tells `1-9A-G` from `0-F` and `A-P`.

use super::mark::{MINUS_ONE, Mark};
use crate::Symbols;

/// The symbols of a grid. `last` is those of the grid before, if it had this size.
pub(super) fn detect(
    marks: &[Mark],
    size: usize,
    last: Option<&Symbols>,
) -> Result<Symbols, String> {
    let (mut zeros, mut other_blanks, mut digits, mut numbers) = (0, 0, 0, 0);
    let (mut highest, mut letters) = (0, 0_u64);
    let mut note = |number: u32| {
        highest = highest.max(number as usize);
        if number > 9 { letters |= 1 << number.min(63) } else { digits += 1 }
    };
    for mark in marks {
        match mark {
            Mark::Single('0') => zeros += 1,
            _ if mark.is_blank() => other_blanks += 1,
            Mark::Word(text) if text.contains('/') || mark.number().is_none() => {
                zeros += usize::from(text.split('/').any(|part| part == "0"));
                text.chars().filter_map(|symbol| symbol.to_digit(36)).for_each(&mut note);
            }
            _ => {
                numbers += usize::from(matches!(mark, Mark::Word(_)));
                mark.number().into_iter().for_each(&mut note);
            }
        }
    }
    let from_letter = || Symbols::listed(('A'..='Z').take(size).collect());
    let from_zero = || Symbols::listed(('0'..='9').chain('A'..='Z').take(size).collect());
    if size <= 26 && letters != 0 && digits == 0 && numbers == 0 {
        // A few letters that the default symbols also have are no proof.
        if highest > size || letters.count_ones() > 3 || last == Some(&from_letter()) {
            return Ok(from_letter());
        }
    }
    if size <= 9 && zeros > 0 && marks.contains(&Mark::Word(MINUS_ONE.into())) {
        return Err("0 and \"-1\" are mixed, so 0 may be a value: write the blanks in one way, or use --symbols".into());
    }
    if size <= 9 {
        return Ok(Symbols::default());
    }
    let zero_is_a_value = zeros > 0
        && if other_blanks > 0 { zeros <= size } else { zeros_fill_each_row(marks, size) };
    let fits_from_zero =
        highest < size && numbers == 0 && size <= 36 && (size <= 35 || letters != 0);
    if fits_from_zero && (zero_is_a_value || (zeros == 0 && last == Some(&from_zero()))) {
        return Ok(from_zero());
    }
    if zero_is_a_value && other_blanks > 0 {
        return Err("0 and another blank are mixed, so 0 may be a value: write the blanks in one way, or use --symbols".into());
    }
    Ok(Symbols::default())
}

/// Whether the zeros lie as a value does in a filled grid: one in each row.
fn zeros_fill_each_row(marks: &[Mark], size: usize) -> bool {
    marks.chunks(size).all(|row| row.iter().filter(|mark| **mark == Mark::Single('0')).count() == 1)
}
