//! A weighted sum compared with a constant.

use super::Primitive;
use crate::{Constraint, Literal, NoRewrite, NormalSum, Rewriter, Var};
use std::cmp::Ordering;

/// How a sum compares with its constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// `sum == constant`.
    Equal,
    /// `sum != constant`.
    NotEqual,
    /// `sum <= constant`.
    AtMost,
    /// `sum >= constant`.
    AtLeast,
}

impl Relation {
    /// Whether it holds when the sum compares with the constant as `ordering` says.
    #[inline]
    pub fn holds(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::AtMost => ordering.is_le(),
            Self::AtLeast => ordering.is_ge(),
        }
    }
}

/// A lowered sum stays below this, so strategies can add and subtract its bounds in `i128`.
const LARGEST_SUM: u128 = 1 << 124;

/// `coefficient * variable + ...` stands in a [`Relation`] to a constant. The sum never wraps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Linear {
    /// The variables of the terms, then that of the condition.
    scope: Vec<Var>,
    coefficients: Vec<i64>,
    relation: Relation,
    constant: i64,
    condition: Option<Literal>,
}

impl Linear {
    /// The sum of `terms`, each a coefficient and a variable, compared with `constant`.
    pub fn new(
        terms: impl IntoIterator<Item = (i64, Var)>,
        relation: Relation,
        constant: i64,
    ) -> Self {
        let (coefficients, scope) = terms.into_iter().unzip();
        Self { scope, coefficients, relation, constant, condition: None }
    }

    /// The plain sum of `variables` compared with `constant`.
    pub fn sum(
        variables: impl IntoIterator<Item = Var>,
        relation: Relation,
        constant: i64,
    ) -> Self {
        Self::new(variables.into_iter().map(|var| (1, var)), relation, constant)
    }

    /// Enforces the comparison only when `condition` is true. Two of these, with opposite
    /// conditions and opposite comparisons, reify it.
    pub fn only_if(mut self, condition: Literal) -> Self {
        self.scope.truncate(self.coefficients.len());
        self.scope.push(condition.var());
        Self { condition: Some(condition), ..self }
    }

    /// Each coefficient with its variable.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = (i64, Var)> + Clone + '_ {
        self.coefficients.iter().copied().zip(self.scope.iter().copied())
    }

    /// The comparison.
    pub fn relation(&self) -> Relation {
        self.relation
    }

    /// The right-hand side.
    pub fn constant(&self) -> i64 {
        self.constant
    }

    /// The literal that switches the comparison on, if there is one.
    pub fn condition(&self) -> Option<Literal> {
        self.condition
    }
}

impl Constraint for Linear {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        if self.condition.is_some_and(|literal| !literal.holds(values[self.coefficients.len()])) {
            return true;
        }
        // Counting the times that the sum wraps keeps it exact beyond `i128`.
        let (mut sum, mut wraps) = (0_i128, 0_i128);
        for (&coefficient, &value) in self.coefficients.iter().zip(values) {
            let term = i128::from(coefficient) * i128::from(value);
            let (next, wrapped) = sum.overflowing_add(term);
            wraps += if wrapped { term.signum() } else { 0 };
            sum = next;
        }
        self.relation.holds((wraps, sum).cmp(&(0, i128::from(self.constant))))
    }

    fn describe(&self, name: &dyn Fn(Var) -> String) -> String {
        let term = |(place, (coefficient, var)): (usize, (i64, Var))| {
            let signs = if place == 0 { ["", "-"] } else { [" + ", " - "] };
            let size = coefficient.unsigned_abs();
            let factor = if size == 1 { String::new() } else { format!("{size} * ") };
            format!("{}{factor}{}", signs[usize::from(coefficient < 0)], name(var))
        };
        let sum: String = self.terms().enumerate().map(term).collect();
        let relation = match self.relation {
            Relation::Equal => "==",
            Relation::NotEqual => "!=",
            Relation::AtMost => "<=",
            Relation::AtLeast => ">=",
        };
        let condition = self.condition.map(|literal| format!(" if {}", literal.describe(name)));
        let (sum, constant) = (if sum.is_empty() { "0" } else { &sum }, self.constant);
        format!("{sum} {relation} {constant}{}", condition.unwrap_or_default())
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let normal = NormalSum::new(self.terms(), self.constant, |_| None);
        let magnitudes = normal.terms.iter().map(|&(coefficient, var)| {
            let (low, high) = rewriter.bounds(var);
            let farthest = low.unsigned_abs().max(high.unsigned_abs());
            u128::from(coefficient.unsigned_abs()) * u128::from(farthest)
        });
        if !normal.has_distinct_variables()
            || magnitudes.fold(0, u128::saturating_add) >= LARGEST_SUM
        {
            return Err(NoRewrite);
        }
        let mut merged = Self::new(normal.terms, self.relation, self.constant);
        if let Some(condition) = self.condition {
            merged = merged.only_if(condition);
        }
        rewriter.push(Primitive::Linear(merged));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_beyond_i128_is_still_exact() {
        let terms = |signs: [i64; 8]| signs.map(|sign| (sign * i64::MAX, Var::new(0)));
        let values = [i64::MAX; 8];
        assert!(Linear::new(terms([1; 8]), Relation::AtLeast, 0).is_satisfied(&values));
        assert!(!Linear::new(terms([1; 8]), Relation::AtMost, 0).is_satisfied(&values));
        let balanced = terms([1, 1, 1, 1, -1, -1, -1, -1]);
        assert!(Linear::new(balanced, Relation::Equal, 0).is_satisfied(&values));
    }
}
