//! The one constraint of the problem: a specification, a rewrite and a propagator.

use crate::PairDifference;
use arcwise_core::{
    Conflict, Constraint, Domain, NoRewrite, Propagator, Rewriter, Store, Table, Var,
};

/// The first position comes before the second, and their numbers have the wanted difference.
#[derive(Clone)]
pub(crate) struct Gap {
    pub(crate) scope: [Var; 2],
    pub(crate) numbers: PairDifference,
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
    use arcwise_testkit::{check_constraint, variables};

    #[test]
    fn the_rewrite_and_the_propagator_agree_with_the_specification() {
        for difference in 0..4 {
            let numbers = PairDifference::new([-2, 0, 0, 1, 3, 3, 4, i128::MAX], difference);
            check_constraint(Gap { scope: variables(), numbers }, 0..=7, &[]).unwrap();
        }
    }
}
