//! The values that are missing between the bounds of a wide domain.

use super::slot::{bits_through, rebase};

/// A domain that starts with a larger span keeps a list of gaps, not a bit for each value.
const WIDEST_BITSET: u64 = 1 << 14;

/// Every value passed to a method lies within the bounds that the domain started with.
#[derive(Clone)]
pub(super) enum Holes {
    /// Bit `i` is set if `base + i` is missing. Words are added when a hole needs them.
    Bits { base: i64, words: Vec<u64> },
    /// Inclusive ranges, ascending and disjoint. Neighbours may touch.
    Gaps(Vec<(i64, i64)>),
}

/// How to take back one step of [`Holes::insert`].
#[derive(Clone, Copy)]
pub(super) struct Undo {
    /// The word that changed, or the gap that was inserted.
    index: usize,
    word: u64,
}

impl Holes {
    pub fn none_within(min: i64, max: i64) -> Self {
        if max.abs_diff(min) < WIDEST_BITSET {
            Self::Bits { base: min, words: Vec::new() }
        } else {
            Self::Gaps(Vec::new())
        }
    }

    /// Bit `i` is set if `start + i` is missing.
    #[inline]
    pub fn window(&self, start: i64) -> u64 {
        match self {
            Self::Bits { base, words } => {
                let offset = (start - base) as usize;
                let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
                ((word(offset / 64) | word(offset / 64 + 1) << 64) >> (offset % 64)) as u64
            }
            Self::Gaps(gaps) => clipped(gaps, start, start.saturating_add(63))
                .map(|(low, high)| rebase(bits_through(high.abs_diff(low)), low, start))
                .fold(0, |all, gap| all | gap),
        }
    }

    /// How many values of `low..=high` are missing.
    pub fn count(&self, low: i64, high: i64) -> u64 {
        match self {
            Self::Bits { base, words } => word_masks(low - base, high - base)
                .map_while(|(index, mask)| Some(u64::from((words.get(index)? & mask).count_ones())))
                .sum(),
            Self::Gaps(gaps) => clipped(gaps, low, high).map(|gap| gap.1.abs_diff(gap.0) + 1).sum(),
        }
    }

    /// The first value from `value` upwards that is not missing.
    pub fn skip_up(&self, mut value: i64) -> i64 {
        match self {
            Self::Bits { .. } => loop {
                let run = self.window(value).trailing_ones();
                value += i64::from(run);
                if run < 64 {
                    return value;
                }
            },
            Self::Gaps(gaps) => {
                for gap in &gaps[gaps.partition_point(|gap| gap.1 < value)..] {
                    if gap.0 > value {
                        break;
                    }
                    value = gap.1 + 1;
                }
                value
            }
        }
    }

    /// The first value from `value` downwards that is not missing.
    pub fn skip_down(&self, mut value: i64) -> i64 {
        match self {
            Self::Bits { base, words } => loop {
                let offset = (value - base) as usize;
                let word = words.get(offset / 64).copied().unwrap_or(0);
                let run = (word << (63 - offset % 64)).leading_ones();
                value -= i64::from(run);
                if run as usize <= offset % 64 {
                    return value;
                }
            },
            Self::Gaps(gaps) => {
                for gap in gaps[..gaps.partition_point(|gap| gap.0 <= value)].iter().rev() {
                    if gap.1 < value {
                        break;
                    }
                    value = gap.0 - 1;
                }
                value
            }
        }
    }

    /// The last value up to `max` with none missing since `value`, which is not missing itself.
    pub fn end_of_run(&self, mut value: i64, max: i64) -> i64 {
        match self {
            Self::Bits { .. } => loop {
                let steps = i64::from(self.window(value).trailing_zeros() - 1);
                value = value.saturating_add(steps).min(max);
                if steps < 63 || value == max {
                    return value;
                }
            },
            Self::Gaps(gaps) => clipped(gaps, value, max).next().map_or(max, |gap| gap.0 - 1),
        }
    }

    /// Marks `low..=high`, which lies strictly between the bounds, as missing. Returns how many
    /// of its values were not missing before.
    pub fn insert(&mut self, mut low: i64, high: i64, mut log: impl FnMut(Undo)) -> u64 {
        let mut added = 0;
        match self {
            Self::Bits { base, words } => {
                words.resize(words.len().max((high - *base) as usize / 64 + 1), 0);
                for (index, mask) in word_masks(low - *base, high - *base) {
                    let word = words[index];
                    if mask & !word != 0 {
                        log(Undo { index, word });
                        added += u64::from((mask & !word).count_ones());
                        words[index] |= mask;
                    }
                }
            }
            Self::Gaps(gaps) => {
                let mut index = gaps.partition_point(|gap| gap.1 < low);
                while low <= high {
                    let next = gaps.get(index).map_or(i64::MAX, |gap| gap.0);
                    if low < next {
                        let end = high.min(next - 1);
                        gaps.insert(index, (low, end));
                        log(Undo { index, word: 0 });
                        added += end.abs_diff(low) + 1;
                    }
                    low = gaps[index].1 + 1;
                    index += 1;
                }
            }
        }
        added
    }

    /// Steps are taken back in the reverse of the order in which they were logged.
    pub fn undo(&mut self, step: Undo) {
        match self {
            Self::Bits { words, .. } => words[step.index] = step.word,
            Self::Gaps(gaps) => drop(gaps.remove(step.index)),
        }
    }
}

/// The parts of `gaps` that lie within `low..=high`.
fn clipped(gaps: &[(i64, i64)], low: i64, high: i64) -> impl Iterator<Item = (i64, i64)> {
    gaps[gaps.partition_point(|gap| gap.1 < low)..]
        .iter()
        .take_while(move |gap| gap.0 <= high)
        .map(move |gap| (gap.0.max(low), gap.1.min(high)))
}

/// The words that hold bits `first..=last`, each with the mask of those bits.
fn word_masks(first: i64, last: i64) -> impl Iterator<Item = (usize, u64)> {
    (first / 64..last / 64 + 1).map(move |index| {
        let start = index * 64;
        (index as usize, bits_through((last - start) as u64) & u64::MAX << (first - start).max(0))
    })
}
