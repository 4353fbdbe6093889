//! The set of values that a variable may take.

use smallvec::SmallVec;
use std::fmt;
use std::ops::RangeInclusive;

/// A set of `i64` values, held as ranges so that a wide domain costs no more than a narrow one.
///
/// Build one from a range (`1..=9`), an array (`[2, 3, 5]`) or an iterator.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Domain {
    /// Inclusive, ascending, and with a gap between neighbours.
    ranges: SmallVec<[(i64, i64); 1]>,
}

impl Domain {
    /// The union of `ranges`, which may overlap and come in any order.
    pub fn from_ranges(ranges: impl IntoIterator<Item = RangeInclusive<i64>>) -> Self {
        let mut ranges: SmallVec<[(i64, i64); 1]> = ranges
            .into_iter()
            .filter(|range| !range.is_empty())
            .map(RangeInclusive::into_inner)
            .collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Self { ranges }
    }

    /// Whether there is no value at all.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// The number of values, saturating at `u64::MAX`.
    pub fn size(&self) -> u64 {
        self.ranges
            .iter()
            .map(|&(low, high)| high.abs_diff(low).saturating_add(1))
            .fold(0, u64::saturating_add)
    }

    /// The smallest value.
    #[inline]
    pub fn min(&self) -> Option<i64> {
        self.ranges.first().map(|range| range.0)
    }

    /// The largest value.
    #[inline]
    pub fn max(&self) -> Option<i64> {
        self.ranges.last().map(|range| range.1)
    }

    /// Whether `value` is a member.
    #[inline]
    pub fn contains(&self, value: i64) -> bool {
        self.at_least(value) == Some(value)
    }

    /// The smallest member that is not below `bound`.
    #[inline]
    pub fn at_least(&self, bound: i64) -> Option<i64> {
        let index = self.ranges.partition_point(|range| range.1 < bound);
        self.ranges.get(index).map(|range| range.0.max(bound))
    }

    /// The values, ascending.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = i64> + Clone + '_ {
        self.ranges().flatten()
    }

    /// The maximal runs of consecutive values, ascending.
    #[inline]
    pub fn ranges(&self) -> impl DoubleEndedIterator<Item = RangeInclusive<i64>> + Clone + '_ {
        self.ranges.iter().map(|&(low, high)| low..=high)
    }

    /// The values that are in both sets.
    pub fn intersection(&self, other: &Self) -> Self {
        let mut ranges = SmallVec::new();
        let (mut left, mut right) = (&self.ranges[..], &other.ranges[..]);
        while let (Some(a), Some(b)) = (left.first(), right.first()) {
            let (low, high) = (a.0.max(b.0), a.1.min(b.1));
            if low <= high {
                ranges.push((low, high));
            }
            if a.1 < b.1 { left = &left[1..] } else { right = &right[1..] }
        }
        Self { ranges }
    }

    /// The values that are in this set and not in `other`.
    pub fn difference(&self, other: &Self) -> Self {
        let starts = other.ranges.iter().map(|range| range.1.checked_add(1));
        let ends = other.ranges.iter().map(|range| range.0.checked_sub(1));
        let gaps = std::iter::once(Some(i64::MIN)).chain(starts).zip(ends.chain([Some(i64::MAX)]));
        self.intersection(&Self { ranges: gaps.filter_map(|(low, high)| low.zip(high)).collect() })
    }
}

impl From<RangeInclusive<i64>> for Domain {
    fn from(range: RangeInclusive<i64>) -> Self {
        Self::from_ranges([range])
    }
}

impl<const N: usize> From<[i64; N]> for Domain {
    fn from(values: [i64; N]) -> Self {
        values.into_iter().collect()
    }
}

impl FromIterator<i64> for Domain {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self::from_ranges(values.into_iter().map(|value| value..=value))
    }
}

/// `1..=9`, or `{2, 3, 5..=7}`.
impl fmt::Display for Domain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |&(low, high): &(i64, i64)| match high.abs_diff(low) {
            0 => low.to_string(),
            1 => format!("{low}, {high}"),
            _ => format!("{low}..={high}"),
        };
        match self.ranges[..] {
            [(low, high)] if high.abs_diff(low) > 1 => write!(formatter, "{low}..={high}"),
            _ => {
                let runs: Vec<_> = self.ranges.iter().map(run).collect();
                write!(formatter, "{{{}}}", runs.join(", "))
            }
        }
    }
}

impl fmt::Debug for Domain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.ranges()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn members(bits: u32) -> Vec<i64> {
        (-3..3).filter(|value| bits >> (value + 3) & 1 == 1).collect()
    }

    #[test]
    fn every_small_set_behaves_like_its_list_of_members() {
        for left in 0..64 {
            let domain: Domain = members(left).into_iter().rev().collect();
            assert_eq!(domain.iter().collect::<Vec<_>>(), members(left));
            assert_eq!(domain.size(), u64::from(left.count_ones()));
            for bound in -4..4 {
                assert_eq!(domain.at_least(bound), members(left).into_iter().find(|&v| v >= bound));
            }
            for right in 0..64 {
                let both = domain.intersection(&members(right).into_iter().collect());
                assert_eq!(both, members(left & right).into_iter().collect());
                let rest = domain.difference(&members(right).into_iter().collect());
                assert_eq!(rest, members(left & !right).into_iter().collect());
            }
        }
    }

    #[test]
    fn the_whole_of_i64_does_not_overflow() {
        let all = Domain::from_ranges([0..=i64::MAX, i64::MIN..=5, i64::MAX..=i64::MAX]);
        assert_eq!(all, Domain::from(i64::MIN..=i64::MAX));
        assert_eq!(all.size(), u64::MAX);
        assert!(all.difference(&all).is_empty());
    }
}
