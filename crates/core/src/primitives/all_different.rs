//! No two of some variables are equal.

use super::Primitive;
use crate::syntax::describe_offset;
use crate::{Constraint, Domain, NoRewrite, Rewriter, Var};

/// No two variables take the same value, after each has its offset added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AllDifferent {
    scope: Vec<Var>,
    offsets: Vec<i64>,
}

impl AllDifferent {
    /// All of `scope` differ. A variable listed twice can never differ from itself.
    pub fn new(scope: impl IntoIterator<Item = Var>) -> Self {
        Self::with_offsets(scope.into_iter().map(|var| (var, 0)))
    }

    /// All of `variable + offset` differ.
    pub fn with_offsets(terms: impl IntoIterator<Item = (Var, i64)>) -> Self {
        let (scope, offsets) = terms.into_iter().unzip();
        Self { scope, offsets }
    }

    /// The offset of each entry of the scope.
    pub fn offsets(&self) -> &[i64] {
        &self.offsets
    }

    /// Every value, offset included, that some entry can take. If there are only as many as
    /// entries, each must be taken: the constraint is a permutation.
    pub fn reachable(&self, domains: &[Domain]) -> Domain {
        Domain::from_ranges(self.scope.iter().zip(&self.offsets).flat_map(|(var, &offset)| {
            domains[var.index()].ranges().map(move |range| {
                range.start().saturating_add(offset)..=range.end().saturating_add(offset)
            })
        }))
    }

    fn all_differ(&self, values: impl Iterator<Item = Option<i64>> + Clone) -> bool {
        let shifted = values
            .zip(&self.offsets)
            .filter_map(|(value, &offset)| Some(i128::from(value?) + i128::from(offset)));
        // One bit for each value modulo 64 settles most calls; a collision needs a closer look.
        let mut seen = 0_u64;
        shifted.clone().enumerate().all(|(count, value)| {
            let bit = 1 << (value & 63);
            let is_new = seen & bit == 0 || shifted.clone().take(count).all(|other| other != value);
            seen |= bit;
            is_new
        })
    }
}

impl Constraint for AllDifferent {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.all_differ(values.iter().copied().map(Some))
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        self.all_differ(values.iter().copied())
    }

    fn describe(&self, name: &dyn Fn(Var) -> String) -> String {
        let entry = |(&var, &offset): (&Var, &i64)| name(var) + &describe_offset(offset.into());
        let entries: Vec<_> = self.scope.iter().zip(&self.offsets).map(entry).collect();
        format!("AllDifferent({})", entries.join(", "))
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        for (&var, &offset) in self.scope.iter().zip(&self.offsets) {
            let (low, high) = rewriter.bounds(var);
            low.checked_add(offset).and(high.checked_add(offset)).ok_or(NoRewrite)?;
        }
        let scope = rewriter.without_repeats(&self.scope);
        rewriter.push(Primitive::AllDifferent(Self { scope, offsets: self.offsets.clone() }));
        Ok(())
    }
}
