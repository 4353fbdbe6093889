//! The sets of different values that have a given size and sum.

use std::sync::OnceLock;

/// So many empty sets follow the last, for those who read many at once.
const PADDING: usize = 8;

/// Every set of the values from 1 to some largest, by size and then by sum. Bit 0 stands for 1.
pub struct Combinations {
    sets: Vec<u16>,
    /// Where the sets of each size and sum begin, and then where the last ones end.
    starts: Vec<usize>,
    sums_for_a_size: usize,
}

impl Combinations {
    /// More values have too many sets to list.
    pub const LARGEST: usize = 16;

    /// The sets of `1..=largest`, listed on first use.
    pub fn up_to(largest: i64) -> Option<&'static Self> {
        static LISTED: [OnceLock<Combinations>; Combinations::LARGEST + 1] =
            [const { OnceLock::new() }; _];
        let largest = usize::try_from(largest).ok()?;
        Some(LISTED.get(largest)?.get_or_init(|| Self::list(largest)))
    }

    fn list(largest: usize) -> Self {
        let sums_for_a_size = largest * (largest + 1) / 2 + 1;
        // A set's key is that of the set without its largest value, plus what that value adds.
        let mut keys = vec![0];
        for value in 1..=largest {
            let added: Vec<usize> = keys.iter().map(|key| key + sums_for_a_size + value).collect();
            keys.extend(added);
        }
        let mut starts = vec![0; (largest + 1) * sums_for_a_size + 1];
        keys.iter().for_each(|&key| starts[key] += 1);
        (1..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
        let mut sets = vec![0; keys.len() + PADDING];
        for (bits, &key) in (0..=u16::MAX).zip(&keys) {
            starts[key] -= 1;
            sets[starts[key]] = bits;
        }
        Self { sets, starts, sums_for_a_size }
    }

    /// The sets of `size` values whose sum is from `low` to `high`, followed by at least eight
    /// others, and how many the former are.
    #[inline]
    pub fn padded(&self, size: usize, low: i64, high: i64) -> (&[u16], usize) {
        let start = |sum: i64| {
            let sum = sum.clamp(0, self.sums_for_a_size as i64) as usize;
            self.starts.get(size * self.sums_for_a_size + sum).copied()
        };
        let (start, end) = start(low).zip(start(high.saturating_add(1))).unwrap_or_default();
        (&self.sets[start..], end.saturating_sub(start))
    }

    /// The subsets of `values` that have `size` members and add up to `sum`. In both, bit `v` stands
    /// for `v`.
    #[inline]
    pub fn within(&self, values: u64, size: usize, sum: i64) -> impl Iterator<Item = u64> {
        let (sets, count) = self.padded(size, sum, sum);
        sets[..count].iter().map(|&set| u64::from(set) << 1).filter(move |set| set & !values == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_set_is_listed_under_its_size_and_sum_alone() {
        let combinations = Combinations::up_to(6).unwrap();
        for (size, sum) in (0..9).flat_map(|size| (-2..25).map(move |sum| (size, sum))) {
            let mut listed: Vec<u64> = combinations.within(u64::MAX, size, sum).collect();
            listed.sort_unstable();
            let expected = (0..64).map(|bits| bits << 1).filter(|&set: &u64| {
                let values = (1..=6).filter(|value| set >> value & 1 == 1);
                values.clone().count() == size && values.sum::<i64>() == sum
            });
            assert_eq!(listed, expected.collect::<Vec<_>>(), "{size} values with sum {sum}");
        }
    }
}
