//! The order in which a race takes its puzzles.

use std::ops::Range;

/// Each of `puzzles` once, in an order of which every beginning is spread evenly over them all.
///
/// Files are often sorted by difficulty, so a solver that runs out of budget must not have seen
/// only the top of one. Steps of the golden ratio leave the smallest gaps.
pub(super) fn scattered(puzzles: Range<usize>) -> Vec<usize> {
    const GOLDEN_SECTION: f64 = 0.618_033_988_749_895;
    let count = puzzles.len();
    let mut step = (count as f64 * GOLDEN_SECTION) as usize;
    while count > 1 && greatest_common_divisor(step, count) != 1 {
        step += 1;
    }
    let offsets = std::iter::successors(Some(0), |offset| (offset + step).checked_rem(count));
    offsets.take(count).map(|offset| puzzles.start + offset).collect()
}

fn greatest_common_divisor(left: usize, right: usize) -> usize {
    if right == 0 { left } else { greatest_common_divisor(right, left % right) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Shard;

    #[test]
    fn scattered_shards_hold_every_puzzle_once() {
        for total in 0..60 {
            for count in 1..8 {
                let parts = (1..=count).map(|index| Shard { index, count }.of(total));
                let mut all: Vec<_> = parts.flat_map(scattered).collect();
                all.sort_unstable();
                assert_eq!(all, Vec::from_iter(0..total));
            }
        }
    }

    #[test]
    fn the_first_few_puzzles_come_from_every_tenth_of_the_input() {
        let order = scattered(0..50_000);
        for tenth in 0..10 {
            assert!(order[..20].iter().any(|puzzle| puzzle / 5_000 == tenth));
        }
    }
}
