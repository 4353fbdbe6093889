//! Recognises the sums that only say "at most one", "exactly one" or "at least one".

use super::sum::{Sum, size, term_range};
use arcwise_core::{Clause, Domain, Literal, Relation};

/// A sum in a form that needs no arithmetic.
pub(crate) enum Cardinality {
    /// At most one of these values is taken, and at least one if that is required.
    Group {
        members: Vec<Literal>,
        is_required: bool,
    },
    Clause(Clause),
}

impl Cardinality {
    /// Applies to terms that each have two values, the same distance apart.
    pub(crate) fn of(sum: &Sum, domains: &[Domain]) -> Option<Self> {
        let rise = |&term| Some(term_range(term, domains)).map(|[low, high]| high - low);
        let step = rise(sum.terms.first()?)?;
        if !sum.terms.iter().all(|term| size(term.1, domains) == 2 && rise(term) == Some(step)) {
            return None;
        }
        let (count, excess) = (sum.terms.len() as i128, sum.constant - sum.range(domains)[0]);
        let (floor, ceiling) = (excess.div_euclid(step), -(-excess).div_euclid(step));
        let (least, most) = match sum.relation {
            Relation::AtMost => (0, floor),
            Relation::AtLeast => (ceiling, count),
            Relation::Equal => (ceiling, floor),
            Relation::NotEqual => return None,
        };
        // A bound on the terms that are high is also one on those that are low.
        let sides = [(true, least, most), (false, count - most, count - least)];
        sides.into_iter().find_map(|(is_high, least, most)| {
            let literals = sum.terms.iter().filter_map(|&(coefficient, var)| {
                let domain = &domains[var.index()];
                let value = if (coefficient > 0) == is_high { domain.max() } else { domain.min() };
                Some(Literal::equals(var, value?))
            });
            match (least, most, sum.condition) {
                (1, _, condition) if most == count => {
                    Some(Self::Clause(Clause::new(literals.chain(condition.map(|it| !it)))))
                }
                (0 | 1, 1, None) => {
                    Some(Self::Group { members: literals.collect(), is_required: least == 1 })
                }
                _ => None,
            }
        })
    }
}
