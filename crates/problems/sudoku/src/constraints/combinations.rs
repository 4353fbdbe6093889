//! The sets of different values that have a given size and sum.

use std::sync::OnceLock;

/// Every set of the values of a grid, by size and then by sum.
pub(crate) struct Combinations {
    sets: Vec<u32>,
    /// Where the sets of each size and sum begin, and then where the last ones end.
    starts: Vec<usize>,
    sums_for_a_size: usize,
}

impl Combinations {
    /// Larger grids have too many sets to list.
    pub(crate) const LARGEST: usize = 16;

    /// The sets of `1..=largest`, listed on first use.
    pub(crate) fn up_to(largest: i64) -> Option<&'static Self> {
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
        let mut sets = vec![0; keys.len()];
        for (bits, &key) in (0..).zip(&keys) {
            starts[key] -= 1;
            sets[starts[key]] = bits << 1;
        }
        Self { sets, starts, sums_for_a_size }
    }

    /// The sets of `size` values whose sum is from `low` to `high`.
    #[inline]
    pub(crate) fn with_sums(&self, size: usize, low: i64, high: i64) -> &[u32] {
        let start = |sum: i64| {
            let sum = sum.clamp(0, self.sums_for_a_size as i64) as usize;
            self.starts.get(size * self.sums_for_a_size + sum).copied()
        };
        let range = start(low).zip(start(high + 1));
        range.and_then(|(start, end)| self.sets.get(start..end)).unwrap_or_default()
    }

    /// The subsets of `values` that have `size` members and add up to `sum`.
    #[inline]
    pub(crate) fn within(&self, values: u64, size: usize, sum: i64) -> impl Iterator<Item = u64> {
        let sets = self.with_sums(size, sum, sum).iter().map(|&set| u64::from(set));
        sets.filter(move |set| set & !values == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::mask;

    #[test]
    fn each_set_is_listed_under_its_size_and_sum_alone() {
        let combinations = Combinations::up_to(6).unwrap();
        for (size, sum) in (0..9).flat_map(|size| (-2..25).map(move |sum| (size, sum))) {
            let mut listed: Vec<u64> = combinations.within(u64::MAX, size, sum).collect();
            listed.sort_unstable();
            let expected = (0..64).map(|bits| bits << 1).filter(|&set| {
                mask::values(set).count() == size && mask::values(set).sum::<usize>() as i64 == sum
            });
            assert_eq!(listed, expected.collect::<Vec<_>>(), "{size} values with sum {sum}");
        }
    }
}
