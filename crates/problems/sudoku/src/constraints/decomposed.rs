//! A second rewrite, for rules whose diagrams grow too large to become clauses.

use arcwise_core::{Clause, Constraint, Literal, NoRewrite, Rewriter, Var};

/// With more cells or values than this, a state that holds a sum or a set has too many cases.
pub(crate) const LARGEST_FOR_DIAGRAMS: usize = 9;

/// A constraint, with a function over its scope as its rewrite for a strategy that prefers sums.
pub(crate) struct Decomposed<C, F> {
    constraint: C,
    decomposition: Option<F>,
}

impl<C, F: Fn(&[Var], &mut Rewriter)> Decomposed<C, F> {
    /// `size` is the number of cells or values that the constraint's diagram grows with.
    pub(crate) fn new(constraint: C, size: usize, decomposition: F) -> Self {
        Self { constraint, decomposition: (size > LARGEST_FOR_DIAGRAMS).then_some(decomposition) }
    }
}

impl<C: Constraint, F: Fn(&[Var], &mut Rewriter) + Send + Sync + 'static> Constraint
    for Decomposed<C, F>
{
    fn scope(&self) -> &[Var] {
        self.constraint.scope()
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.constraint.is_satisfied(values)
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        self.constraint.is_possible(values)
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let Some(decompose) = self.decomposition.as_ref().filter(|_| rewriter.prefers_sums())
        else {
            return self.constraint.rewrite(rewriter);
        };
        decompose(self.scope(), rewriter);
        Ok(())
    }
}

/// For each of `cells`, a new variable that is 1 if the cell holds `value`, and 0 if not.
pub(crate) fn flags(cells: &[Var], value: i64, rewriter: &mut Rewriter) -> Vec<Var> {
    let flag = |&cell: &Var| {
        let (is_set, holds) =
            (Literal::equals(rewriter.variable(0..=1), 1), Literal::equals(cell, value));
        rewriter.add(Clause::new([!is_set, holds]));
        rewriter.add(Clause::new([is_set, !holds]));
        is_set.var()
    };
    cells.iter().map(flag).collect()
}
