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

/// The largest value in `mask`, or -1 if it has none.
#[inline]
pub(crate) fn max(mask: u64) -> i64 {
    63 - i64::from(mask.leading_zeros())
}

/// Whether `mask` has no second value.
#[inline]
pub(crate) fn is_single(mask: u64) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// The values from `low` up.
#[inline]
pub(crate) fn at_least(low: i64) -> u64 {
    if low > 63 { 0 } else { u64::MAX << low.max(0) }
}

/// The values up to `high`.
#[inline]
pub(crate) fn at_most(high: i64) -> u64 {
    !at_least(high + 1)
}

/// The values from `low` to `high`.
#[inline]
pub(crate) fn range(low: i64, high: i64) -> u64 {
    at_least(low) & at_most(high)
}
