//! The objective as a weighted sum, which is what core-guided search starts from.

use crate::fact::Term;
use crate::variables::Reading;
use arcwise_core::lowering::Primitive;
use arcwise_core::{Linear, Objective, Relation, Var};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Weights and bounds stay below this, so that no sum of them overflows.
const LARGEST_NUMBER: i128 = 1 << 40;

/// The cost is `constant` plus the weighted `parts`.
#[derive(Clone)]
pub(crate) struct Decomposition {
    pub objective: Objective,
    pub parts: Vec<Part>,
    pub constant: i128,
}

#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub term: Term,
    /// Positive, until cores have used it up.
    pub weight: i128,
}

impl Decomposition {
    /// Replaces the objective, and then each of its parts, by the sum that defines it. `None` if the
    /// objective is no sum.
    pub fn new(
        objective: Objective,
        primitives: &[Primitive],
        reading: Reading<'_>,
    ) -> Option<Self> {
        let span = |var: Var| i128::from(reading.max(var)) - i128::from(reading.min(var));
        let mut definitions: FxHashMap<Var, &Linear> = FxHashMap::default();
        for primitive in primitives {
            let Primitive::Linear(linear) = primitive else { continue };
            let total = linear.terms().max_by_key(|&(by, var)| {
                (var == objective.var(), span(var) * i128::from(by).abs())
            });
            if let (Some((1 | -1, var)), Relation::Equal, None) =
                (total, linear.relation(), linear.condition())
            {
                definitions.entry(var).or_insert(linear);
            }
        }
        // The cost of a maximum is its complement.
        let is_minimum = matches!(objective, Objective::Minimize(_));
        let (mut pending, mut constant) =
            (vec![(if is_minimum { 1 } else { -1 }, objective.var())], i128::from(is_minimum) - 1);
        let mut weights = BTreeMap::<Var, i128>::new();
        while let Some((weight, var)) = pending.pop() {
            if i128::abs(weight) >= LARGEST_NUMBER {
                return None;
            }
            let Some(linear) = definitions.remove(&var) else {
                *weights.entry(var).or_default() += weight;
                continue;
            };
            let scale = weight * i128::from(linear.terms().find(|term| term.1 == var)?.0);
            constant += scale * i128::from(linear.constant());
            let others = linear.terms().filter(|term| term.1 != var);
            pending.extend(others.map(|(by, other)| (-scale * i128::from(by), other)));
        }
        let mut parts = Vec::new();
        for (var, weight) in weights {
            let (low, high) = (i128::from(reading.min(var)), i128::from(reading.max(var)));
            if low.abs().max(high.abs()) >= LARGEST_NUMBER {
                return None;
            }
            let term = reading.bounded(var)?;
            let part = match if weight < 0 { !term } else { term } {
                _ if weight == 0 || low == high => None,
                Term::Flag { lit, .. } => {
                    Some(Part { term: Term::flag(lit), weight: weight.abs() * (high - low) })
                }
                term => Some(Part { term, weight: weight.abs() }),
            };
            // At its best, the variable adds as much as the part and the constant's gain.
            constant += (weight * low).min(weight * high);
            constant -=
                part.map_or(0, |part| part.weight * i128::from(reading.trail.least(part.term)));
            parts.extend(part);
        }
        let fits = parts.iter().all(|part| part.weight < LARGEST_NUMBER);
        (fits && parts.len() > 1).then_some(Self { objective, parts, constant })
    }
}
