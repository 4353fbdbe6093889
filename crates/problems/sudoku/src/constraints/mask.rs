//! Sets of cell values as one word: bit `v` stands for the value `v`.

/// The values in `mask`, ascending.
#[inline]
pub(crate) fn values(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let value = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        value
    })
}

/// The values from 1 to `largest` of which `holds` is true.
pub(crate) fn such_that(largest: i64, holds: impl Fn(i64) -> bool) -> u64 {
    (1..=largest).filter(|&value| holds(value)).map(|value| 1 << value).sum()
}
