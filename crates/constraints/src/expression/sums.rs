//! Reads the linear part of a tape as one weighted sum.

use super::bounds::Bounds;
use super::tape::Step;
use crate::interval::Interval;
use arcwise_core::syntax::{Comparison, Operator};
use arcwise_core::{NoRewrite, Relation};
use std::collections::BTreeMap;

/// A weighted sum of steps that are neither linear nor fixed, plus a constant.
pub(super) struct Combination {
    pub terms: Vec<(i64, usize)>,
    pub constant: i128,
}

/// A weighted sum of such steps, compared with a constant.
pub(super) struct Inequation {
    pub terms: Vec<(i64, usize)>,
    pub relation: Relation,
    pub constant: i128,
}

impl Bounds<'_> {
    /// The sum of `parts`, each a step with its weight. Fails if a weight leaves 64 bits.
    pub(super) fn combine(&self, parts: &[(usize, i128)]) -> Result<Combination, NoRewrite> {
        let mut combination = Combination { terms: Vec::new(), constant: 0 };
        let mut weights = BTreeMap::new();
        let add = |weights: &mut BTreeMap<usize, i128>, step, weight: Option<i128>| {
            let total = weights.entry(step).or_default();
            weight.and_then(|it| total.checked_add(it)).map(|sum| *total = sum).ok_or(NoRewrite)
        };
        parts.iter().try_for_each(|&(step, weight)| add(&mut weights, step, Some(weight)))?;
        // From the last step down, so that a shared one has its whole weight when its turn comes.
        while let Some((step, weight)) = weights.pop_last() {
            match (&self.tape.steps[step], self.of(step).value()) {
                _ if weight == 0 => {}
                (_, Some(value)) => {
                    let sum = value
                        .checked_mul(weight)
                        .and_then(|it| it.checked_add(combination.constant));
                    combination.constant = sum.ok_or(NoRewrite)?;
                }
                (Step::Call(Operator::Sum, terms), _) => {
                    terms.iter().try_for_each(|&term| add(&mut weights, term, Some(weight)))?;
                }
                (Step::Call(Operator::Negation, only), _) => {
                    add(&mut weights, only[0], weight.checked_neg())?;
                }
                (kind, _) => {
                    let multiple = match kind {
                        Step::Call(Operator::Product, factors) => self.as_multiple(factors),
                        _ => None,
                    };
                    match multiple {
                        Some((factor, other)) => {
                            add(&mut weights, other, weight.checked_mul(factor))?
                        }
                        None => combination
                            .terms
                            .push((weight.try_into().map_err(|_| NoRewrite)?, step)),
                    }
                }
            }
        }
        combination.terms.reverse();
        Ok(combination)
    }

    /// The comparison of the two `sides`. If their bounds settle it, it has no terms.
    pub(super) fn inequation(
        &self,
        comparison: Comparison,
        sides: &[usize],
    ) -> Result<Inequation, NoRewrite> {
        let (relation, margin) = match comparison {
            Comparison::Equal => (Relation::Equal, 0),
            Comparison::NotEqual => (Relation::NotEqual, 0),
            Comparison::Less => (Relation::AtMost, -1),
            Comparison::AtMost => (Relation::AtMost, 0),
            Comparison::Greater => (Relation::AtLeast, 1),
            Comparison::AtLeast => (Relation::AtLeast, 0),
        };
        let (left, right) = (self.of(sides[0]), self.of(sides[1]));
        let gap = Interval { low: left.low - right.high, high: left.high - right.low };
        let samples = [gap.low, i128::clamp(margin, gap.low, gap.high), gap.high];
        if let verdicts @ ([true, true, true] | [false, false, false]) =
            samples.map(|gap| relation.holds(gap.cmp(&margin)))
        {
            let constant = i128::from(!verdicts[0]);
            return Ok(Inequation { terms: Vec::new(), relation: Relation::Equal, constant });
        }
        let Combination { terms, constant } = self.combine(&[(sides[0], 1), (sides[1], -1)])?;
        Ok(Inequation { terms, relation, constant: margin.checked_sub(constant).ok_or(NoRewrite)? })
    }
}

/// The comparison that holds exactly when `comparison` does not.
pub(super) fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost => Comparison::Greater,
        Comparison::Greater => Comparison::AtMost,
        Comparison::AtLeast => Comparison::Less,
    }
}
