//! The model, and its one constraint: a specification, a rewrite and a propagator.

use crate::problem::PairDifference;
use arcwise_core::{
    Conflict, Constraint, Domain, Model, NoRewrite, Propagator, Rewriter, Store, Table, Var,
};

impl PairDifference {
    /// The model, which has a solution exactly if there is such a pair.
    pub fn model(&self) -> Model {
        let mut model = Model::new();
        let positions = 0..=self.sorted.len() as i64 - 1;
        let scope = [model.variable(positions.clone()), model.variable(positions)];
        model.add(Gap { scope, numbers: self.clone() });
        model
    }
}

/// The first position comes before the second, and their numbers have the wanted difference.
#[derive(Clone)]
struct Gap {
    scope: [Var; 2],
    numbers: PairDifference,
}

impl Gap {
    /// The positions after `low` that hold its number plus the difference.
    fn partners(&self, low: i64) -> std::ops::Range<i64> {
        let PairDifference { sorted, difference } = &self.numbers;
        let wanted = self.numbers.number(low).and_then(|low| low.checked_add_unsigned(*difference));
        let Some(wanted) = wanted else { return 0..0 };
        let first = sorted.partition_point(|&number| number < wanted) as i64;
        first.max(low + 1)..sorted.partition_point(|&number| number <= wanted) as i64
    }
}

impl Constraint for Gap {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, positions: &[i64]) -> bool {
        let has_gap = |(low, high): (i128, i128)| low.abs_diff(high) == self.numbers.difference;
        positions[0] < positions[1] && self.numbers.pair(positions).is_some_and(has_gap)
    }

    /// Lowering would find the same table by itself, but by trying every pair of positions.
    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let lows = rewriter.domain(self.scope[0]).iter();
        let pairs = lows.flat_map(|low| self.partners(low).map(move |high| [low, high]));
        rewriter.add(Table::new(self.scope, pairs));
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        Some(Box::new(self.clone()))
    }
}

impl Propagator for Gap {
    /// Raises both lower bounds to the first pair that is still possible.
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let [low, high] = self.scope;
        let has_partner = |&at: &i64| self.partners(at).any(|other| store.contains(high, other));
        let first = store.values(low).find(has_partner).ok_or(Conflict)?;
        store.set_min(low, first)?;
        store.set_min(high, self.partners(first).start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcwise_backtrack::Backtrack;
    use arcwise_core::{Deadline, Givens, Limits, Strategy};
    use arcwise_testkit::{check_constraint, variables};
    use std::ops::ControlFlow;

    #[test]
    fn the_rewrite_and_the_propagator_agree_with_the_specification() {
        for difference in 0..4 {
            let numbers = PairDifference::new([-2, 0, 0, 1, 3, 3, 4, i128::MAX], difference);
            check_constraint(Gap { scope: variables(), numbers }, 0..=7, &[]).unwrap();
        }
    }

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
