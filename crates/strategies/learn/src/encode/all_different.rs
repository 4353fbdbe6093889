//! All-different: each value is taken at most once, and bounds keep clear of Hall intervals.

use super::Encoder;
use crate::engine::Trigger;
use crate::fact::Term;
use crate::propagators::Distinct;
use crate::variables::Variable;
use arcwise_core::{AllDifferent, Conflict, Constraint};

impl Encoder {
    pub(super) fn all_different(&mut self, constraint: &AllDifferent) -> Result<(), Conflict> {
        let entries = constraint.scope().iter().copied().zip(constraint.offsets().iter().copied());
        let is_listed = self.survey.are_listable(constraint.scope());
        let mut is_permutation = false;
        if is_listed {
            let mut takers = Vec::new();
            for (var, offset) in entries.clone() {
                takers
                    .extend(self.values(var).into_iter().map(|(value, lit)| (value + offset, lit)));
            }
            takers.sort_unstable();
            let groups = takers.chunk_by(|a, b| a.0 == b.0);
            is_permutation =
                groups.clone().count().checked_sub(entries.len()).ok_or(Conflict)? == 0;
            for group in groups {
                self.in_time()?;
                self.engine.add_group(group.iter().map(|taker| taker.1), is_permutation)?;
            }
        }
        let bounded: Option<Vec<_>> = (entries)
            .map(|(var, offset)| match self.variables[var.index()] {
                Variable::Bounded(term) => Some((term, i128::from(offset))),
                Variable::Listed(_) => None,
            })
            .collect();
        // In a permutation, the clauses on values already see most of what bounds would.
        if let Some(entries) = bounded.filter(|all| !is_listed || !is_permutation && all.len() > 3)
        {
            let mirrored =
                entries.iter().map(|&(term, offset): &(Term, i128)| (!term, -offset)).collect();
            let triggers: Vec<_> =
                entries.iter().flat_map(|it| [it.0, !it.0]).map(Trigger::rise_of).collect();
            for entries in [entries, mirrored] {
                let cost = 32 + 8 * entries.len();
                self.engine.add_propagator(Distinct { entries }, cost, triggers.iter().copied());
            }
        }
        Ok(())
    }
}
