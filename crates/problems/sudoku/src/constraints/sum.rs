//! A weighted sum that knows which of its cells differ.

use super::{Combinations, Filtered, Group, large_sum};
use arcwise_core::{AllDifferent, Constraint, Linear, NoRewrite, Relation, Rewriter, Store, Var};

/// With more sets of values than this, a diagram of them costs more than it saves.
const MOST_SETS_IN_A_DIAGRAM: usize = 32;

/// The groups, each times its weight, add up to a total. No variable is in two groups.
pub(crate) struct CageSum {
    groups: Vec<Group>,
    linear: Linear,
    largest: i64,
}

impl CageSum {
    /// The variables take values from 1 to `largest`.
    pub(crate) fn new(groups: Vec<Group>, total: i64, largest: i64) -> Self {
        let terms =
            groups.iter().flat_map(|group| group.vars.iter().map(|&var| (group.weight, var)));
        Self { linear: Linear::new(terms, Relation::Equal, total), groups, largest }
    }

    /// Each group with its part of `values`.
    fn split<'a, T>(&'a self, mut values: &'a [T]) -> impl Iterator<Item = (&'a Group, &'a [T])> {
        self.groups
            .iter()
            .filter_map(move |group| Some((group, values.split_off(..group.vars.len())?)))
    }

    /// For a lone cage, the sets of values that it may hold, if they are few.
    fn sets(&self) -> Option<Vec<u64>> {
        let [Group { weight: 1, vars }] = &self.groups[..] else { return None };
        let total = self.linear.constant();
        let sets: Vec<_> =
            Combinations::up_to(self.largest)?.within(u64::MAX, vars.len(), total).collect();
        (sets.len() <= MOST_SETS_IN_A_DIAGRAM && vars.len() <= 9).then_some(sets)
    }
}

impl Constraint for CageSum {
    fn scope(&self) -> &[Var] {
        self.linear.scope()
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let differ = |part: &[i64]| (1..part.len()).all(|at| !part[..at].contains(&part[at]));
        self.linear.is_satisfied(values) && self.split(values).all(|(_, part)| differ(part))
    }

    fn describe(&self, name: &dyn Fn(Var) -> String) -> String {
        self.linear.describe(name)
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        let (mut low, mut high) = (0, 0);
        for (group, part) in self.split(values) {
            for value in part {
                let ends = [1, self.largest].map(|end| group.weight * value.unwrap_or(end));
                (low, high) = (low + ends[0].min(ends[1]), high + ends[0].max(ends[1]));
            }
        }
        (low..=high).contains(&self.linear.constant())
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        // A strategy that filters domains goes through the sets itself.
        if !rewriter.would_propagate(self)
            && let Some(sets) = self.sets()
        {
            let step = |&used: &u64, _, value: i64| {
                let next = used | 1_u64.checked_shl(value as u32)?;
                (next != used && sets.iter().any(|set| set & next == next)).then_some(next)
            };
            return rewriter.add_automaton(self.scope(), 0, step, |used| sets.contains(used));
        }
        for group in self.groups.iter().filter(|group| group.vars.len() > 1) {
            rewriter.add(AllDifferent::new(group.vars.clone()));
        }
        if rewriter.would_propagate(self) && self.largest > Combinations::LARGEST as i64 {
            let (groups, total) = (self.groups.clone(), self.linear.constant());
            let filter =
                move |_: &[Var], store: &mut Store| large_sum::filter(&groups, total, store);
            rewriter.add(Filtered::new(self.linear.clone(), Some(filter)));
        }
        self.linear.rewrite(rewriter)
    }
}
