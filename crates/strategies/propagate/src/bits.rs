//! Going through sets of values a word at a time.

/// The positions of the set bits, ascending.
#[inline]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}

/// The starts of the runs of 64 values that cover `low..=high`.
#[inline]
pub(crate) fn windows(low: i64, high: i64) -> impl Iterator<Item = i64> {
    (0..high.abs_diff(low) / 64 + 1).map(move |index| low.wrapping_add_unsigned(index * 64))
}
