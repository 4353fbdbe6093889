//! A linear constraint in lowest terms.

use crate::integers::bounds;
use arcwise_core::{Domain, Linear, Literal, NormalSum, Relation, Var};

/// A comparison that the bounds leave open, or else one with no terms. Its variables are distinct
/// and not fixed, and its coefficients have no common divisor.
pub(crate) struct Sum {
    pub(crate) terms: Vec<(i64, Var)>,
    pub(crate) relation: Relation,
    pub(crate) constant: i128,
    pub(crate) condition: Option<Literal>,
}

impl Sum {
    /// A lowered linear constraint, with `shift` added to its constant. `None` if it always holds.
    pub(crate) fn new(linear: &Linear, shift: i128, domains: &[Domain]) -> Option<Self> {
        let value_of = |var: Var| domains[var.index()].min().filter(|_| size(var, domains) == 1);
        let mut normal = NormalSum::new(linear.terms(), linear.constant(), value_of);
        normal.constant += shift;
        let (relation, divisor) = (linear.relation(), i128::from(normal.divisor().max(1)));
        let is_between_sums = normal.constant % divisor != 0;
        let rounds_up = is_between_sums && relation == Relation::AtLeast;
        let constant = normal.constant.div_euclid(divisor) + i128::from(rounds_up);
        normal.terms.iter_mut().for_each(|term| term.0 = (i128::from(term.0) / divisor) as i64);
        let sum = Self { terms: normal.terms, relation, constant, condition: linear.condition() };

        let [least, most] = sum.range(domains);
        let verdicts = match relation {
            Relation::Equal | Relation::NotEqual if is_between_sums => {
                [relation == Relation::NotEqual; 3]
            }
            _ => [least, constant.clamp(least, most), most]
                .map(|it| relation.holds(it.cmp(&constant))),
        };
        match verdicts {
            [true, true, true] => None,
            [false, false, false] => {
                Some(Self { terms: Vec::new(), relation: Relation::Equal, constant: 1, ..sum })
            }
            _ => Some(sum),
        }
    }

    /// The same as a primitive, if its constant fits.
    pub(crate) fn as_linear(&self) -> Option<Linear> {
        let constant = self.constant.try_into().ok()?;
        let linear = Linear::new(self.terms.iter().copied(), self.relation, constant);
        Some(self.condition.into_iter().fold(linear, Linear::only_if))
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = Var> + Clone {
        self.terms.iter().map(|term| term.1)
    }

    /// The least and the most that the terms add up to.
    pub(super) fn range(&self, domains: &[Domain]) -> [i128; 2] {
        let ranges = self.terms.iter().map(|&term| term_range(term, domains));
        ranges.fold([0, 0], |total, range| [total[0] + range[0], total[1] + range[1]])
    }
}

/// The least and the most that a term is.
pub(crate) fn term_range((coefficient, var): (i64, Var), domains: &[Domain]) -> [i128; 2] {
    let [a, b] = bounds(&domains[var.index()]).map(|end| i128::from(coefficient) * end);
    [a.min(b), a.max(b)]
}

pub(super) fn size(var: Var, domains: &[Domain]) -> u64 {
    domains[var.index()].size()
}

/// The number of integers in `low..=high`, as far as it fits.
pub(super) fn count_within(low: i128, high: i128) -> u64 {
    u64::try_from(high - low + 1).unwrap_or(u64::MAX)
}
