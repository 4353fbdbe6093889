//! The pair-difference problem, which users know as `arcwise::pair_difference`.

mod gap;

use arcwise_core::Model;
use gap::Gap;
use std::sync::Arc;

/// Some numbers, and the difference that two of them should have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PairDifference {
    sorted: Arc<[i128]>,
    difference: u128,
}

impl PairDifference {
    /// The two numbers may come in either order, so the sign of `difference` does not matter.
    pub fn new(numbers: impl IntoIterator<Item = i128>, difference: i128) -> Self {
        let mut numbers: Vec<i128> = numbers.into_iter().collect();
        numbers.sort_unstable();
        // A pair has no use for a third copy, and many copies would make many equal solutions.
        let sorted = numbers.chunk_by(i128::eq).flat_map(|copies| copies.iter().take(2));
        Self { sorted: sorted.copied().collect(), difference: difference.unsigned_abs() }
    }

    /// The model, which has a solution exactly if there is such a pair.
    pub fn model(&self) -> Model {
        let mut model = Model::new();
        let positions = 0..=self.sorted.len() as i64 - 1;
        let scope = [model.variable(positions.clone()), model.variable(positions)];
        model.add(Gap { scope, numbers: self.clone() });
        model
    }

    /// The two numbers that a solution of the model stands for, the smaller first. `None` if it is
    /// not two positions.
    pub fn pair(&self, solution: &[i64]) -> Option<(i128, i128)> {
        let &[low, high] = solution else { return None };
        self.number(low).zip(self.number(high))
    }

    fn number(&self, position: i64) -> Option<i128> {
        self.sorted.get(usize::try_from(position).ok()?).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcwise_backtrack::Backtrack;
    use arcwise_core::{Deadline, Givens, Limits, Strategy};
    use std::ops::ControlFlow;

    fn find(numbers: &[i128], difference: i128) -> Option<(i128, i128)> {
        let problem = PairDifference::new(numbers.iter().copied(), difference);
        let plan = Backtrack::new().compile(&problem.model(), Deadline::NEVER).unwrap();
        let mut pair = None;
        plan.searcher().search(Givens::NONE, &Limits::FIRST, &mut |solution| {
            pair = problem.pair(solution);
            ControlFlow::Break(())
        });
        pair
    }

    #[test]
    fn a_pair_is_found_whatever_the_signs() {
        assert_eq!(find(&[10, 8, 12, 15, 5], 7), Some((5, 12)));
        assert_eq!(find(&[4, -3], -7), Some((-3, 4)));
        assert_eq!(find(&[10, 30, 20, 50, 40], 15), None);
        assert_eq!(find(&[], 0), None);
    }

    #[test]
    fn a_difference_of_zero_needs_a_number_twice() {
        assert_eq!(find(&[3, 4], 0), None);
        assert_eq!(find(&[4, 3, 4, 4], 0), Some((4, 4)));
    }

    #[test]
    fn the_ends_of_the_range_do_not_wrap() {
        let ends = [i64::MIN.into(), i64::MAX.into()];
        assert_eq!(find(&ends, 1), None);
        assert_eq!(find(&ends, u64::MAX.into()), Some((ends[0], ends[1])));
        assert_eq!(find(&[i128::MIN, i128::MAX], 1), None);
        assert_eq!(find(&[i128::MIN, 0], i128::MIN), Some((i128::MIN, 0)));
    }
}
