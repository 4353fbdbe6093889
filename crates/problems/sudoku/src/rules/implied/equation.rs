//! A sum over cells, in a form that can be added to others.

use crate::constraints::Group;
use crate::rules::differences::Differences;
use arcwise_core::{NormalSum, Var};

/// Weighted variables that add up to a total. The variables ascend, and no weight is 0.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Equation {
    pub(crate) terms: Vec<(Var, i64)>,
    pub(crate) total: i64,
}

impl Equation {
    pub(crate) fn new(terms: impl IntoIterator<Item = (Var, i64)>, total: i64) -> Self {
        let weighted = terms.into_iter().map(|(var, weight)| (weight, var));
        let terms = NormalSum::new(weighted, total, |_| None).terms;
        // One of its two spellings, so that a repeat is recognised.
        let sign = terms.first().map_or(1, |term| term.0.signum());
        let terms = terms.into_iter().map(|(weight, var)| (var, weight * sign)).collect();
        Self { terms, total: total * sign }
    }

    /// This equation, plus `times` the other.
    pub(super) fn plus(&self, times: i64, other: &Self) -> Self {
        let added = other.terms.iter().map(|&(var, weight)| (var, times * weight));
        Self::new(self.terms.iter().copied().chain(added), self.total + times * other.total)
    }

    /// How many of its variables have the same sign in `other`, less how many have the opposite.
    pub(super) fn agreement(&self, other: &Self) -> i64 {
        let weight_in_other = |var| {
            other.terms.binary_search_by_key(&var, |term| term.0).map_or(0, |at| other.terms[at].1)
        };
        self.terms.iter().map(|&(var, weight)| (weight * weight_in_other(var)).signum()).sum()
    }

    /// How far the total is above the least that the cells can add up to, and below the greatest.
    pub(super) fn slacks(&self, differences: &Differences, largest: i64) -> [i64; 2] {
        let [mut above, mut below] = [self.total, -self.total];
        for Group { weight, vars } in differences.split(&self.terms) {
            let count = vars.len() as i64;
            let least = count * (count + 1) / 2;
            let [a, b] = [least, count * (largest + 1) - least].map(|sum| weight * sum);
            (above, below) = (above - a.min(b), below + a.max(b));
        }
        [above, below]
    }
}
