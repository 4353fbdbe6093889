//! The one normal form of a weighted sum.

use crate::Var;

/// `terms` compared with `constant`, where like terms are collected and known values are moved to
/// the right-hand side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NormalSum {
    /// In order of variable, with no zero coefficient. A variable comes twice only if its
    /// coefficients add up to more than an `i64`, and a known one only if `constant` has no room.
    pub terms: Vec<(i64, Var)>,
    /// The right-hand side.
    pub constant: i128,
}

impl NormalSum {
    /// Normalises `terms` against `constant`. `value_of` gives the value of a fixed variable.
    pub fn new(
        terms: impl IntoIterator<Item = (i64, Var)>,
        constant: i64,
        mut value_of: impl FnMut(Var) -> Option<i64>,
    ) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_by_key(|term| term.1);
        terms.dedup_by(|next, kept| {
            next.1 == kept.1 && kept.0.checked_add(next.0).map(|total| kept.0 = total).is_some()
        });
        let mut constant = i128::from(constant);
        terms.retain(|&(coefficient, var)| {
            let term = value_of(var).map(|value| i128::from(value) * i128::from(coefficient));
            let moved = term.and_then(|term| constant.checked_sub(term));
            constant = moved.unwrap_or(constant);
            moved.is_none() && coefficient != 0
        });
        Self { terms, constant }
    }

    /// Whether each variable has just one term.
    pub(crate) fn has_distinct_variables(&self) -> bool {
        self.terms.is_sorted_by(|a, b| a.1 < b.1)
    }

    /// The greatest common divisor of the coefficients, or 0 if there are none.
    pub fn divisor(&self) -> u64 {
        self.terms.iter().fold(0, |divisor, term| gcd(term.0.unsigned_abs(), divisor))
    }

    /// Whether any integers, in or out of their domains, make the two sides equal. Reasoning on
    /// bounds would take very long to find that none do.
    pub fn is_solvable(&self) -> bool {
        self.constant.unsigned_abs().is_multiple_of(self.divisor().into())
    }
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_terms_are_collected_and_known_ones_moved() {
        let [x, y, z, known] = [0, 1, 2, 3].map(Var::new);
        let terms = [(3, z), (5, known), (1, y), (4, x), (3, z), (-1, y)];
        let sum = NormalSum::new(terms, 13, |var| (var == known).then_some(2));
        assert_eq!(sum, NormalSum { terms: vec![(4, x), (6, z)], constant: 3 });
        assert_eq!((sum.divisor(), sum.is_solvable()), (2, false));
    }

    #[test]
    fn coefficients_that_would_overflow_stay_apart() {
        let terms = [(i64::MAX, Var::new(0)); 2];
        let sum = NormalSum::new(terms, 0, |_| None);
        assert!(sum.terms == terms && !sum.has_distinct_variables());
    }
}
