//! The result of an element is at least the least of the entries that can be picked.

use super::{Context, Propagator, Question, Scratch};
use crate::fact::{Fact, Lit, Term};
use crate::variables::Reading;
use arcwise_core::Conflict;

/// With every term complemented, it bounds the result from above.
pub(crate) struct Hull {
    pub result: Term,
    /// Each entry, with the literal that picks it. One of those is true.
    pub entries: Vec<(Lit, Term)>,
}

impl Propagator for Hull {
    fn propagate(&self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let trail = &*context.trail;
        let (known, mut least) = (trail.least(self.result), i64::MAX);
        for &(_, entry) in self.entries.iter().filter(|entry| !trail.is_true(!entry.0)) {
            least = least.min(trail.least(entry));
            if least <= known {
                return Ok(());
            }
        }
        let bound = least.min(trail.most(self.result).saturating_add(1));
        let is_beyond = matches!(self.result, Term::Flag { high, .. } if bound > high);
        context.trail.enforce(self.result.at_least(bound), context.later(is_beyond.into()))
    }

    fn explain(
        &self,
        question: Question,
        reading: Reading<'_>,
        _: &mut Scratch,
        out: &mut Vec<Fact>,
    ) {
        let (trail, position) = (reading.trail, question.position);
        let bound = match (self.result, question.fact) {
            (Term::Integer(_), Fact::AtLeast(_, bound)) => bound,
            (Term::Flag { high, .. }, _) if question.note == 1 => high + 1,
            (Term::Flag { low, .. }, _) => low + 1,
            (Term::Integer(_), Fact::Lit(_)) => unreachable!("only its bound is narrowed"),
        };
        out.extend(self.entries.iter().map(|&(picks, entry)| {
            let is_large = trail.least_before(entry, position) >= bound;
            if is_large { entry.at_least(bound) } else { Fact::Lit(!picks) }
        }));
    }
}
