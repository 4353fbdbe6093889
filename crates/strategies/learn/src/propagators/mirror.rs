//! Users' own propagators. They give no reasons, so reasons are found by running them again on fewer
//! facts.

use super::checked::{Checked, LONGEST_SHORTENED};
use super::{Context, Propagator, Question, Scratch};
use crate::fact::{Fact, Lit, Term};
use crate::variables::Reading;
use arcwise_core::engine::{Atom, Domains, SearchStore};
use arcwise_core::{Conflict, Var};

/// A user's propagator, run on a copy of its scope's domains. The copy knows no other constraint,
/// so whatever goes there follows from this one.
pub(crate) struct Mirrored {
    pub check: Checked,
    pub propagator: Box<dyn arcwise_core::Propagator>,
}

/// The note of a conflict. That of a narrowing is the place of its variable.
const CONFLICT: u32 = u32::MAX;

impl Mirrored {
    /// What was known of the scope before the event at `position`, by variable.
    fn known(&self, reading: Reading<'_>, position: usize) -> Vec<(Atom, Fact)> {
        let (trail, mut known) = (reading.trail, Vec::new());
        for &var in &self.check.variables {
            let term = reading.term(var);
            let (min, max) =
                (trail.least_before(term, position), !trail.least_before(!term, position));
            known.push((Atom::at_least(var, min), term.at_least(min)));
            known.push((Atom::at_most(var, max), term.at_most(max)));
            let Term::Integer(view) = term else { continue };
            let holes = trail.values(view).iter().filter(|it| min < it.0 && it.0 < max);
            let holes = holes.filter(|hole| trail.was_true(!hole.1, position));
            known.extend(holes.map(|&(value, lit)| (!Atom::equals(var, value), Fact::Lit(!lit))));
        }
        known
    }

    /// Runs the propagator from `known`, and lets `read` see the result.
    fn run<'a, T>(
        &self,
        mirror: &mut SearchStore,
        mut known: impl Iterator<Item = &'a (Atom, Fact)>,
        read: impl FnOnce(&SearchStore) -> T,
    ) -> Result<T, Conflict> {
        mirror.push_level();
        let applied = known.try_for_each(|(atom, _)| atom.enforce(mirror));
        let result =
            applied.and_then(|()| self.propagator.propagate(mirror)).map(|()| read(mirror));
        mirror.pop_level();
        result
    }

    /// Each fact about the scope that is true in `mirror` and not yet on the trail, with its place.
    fn news(&self, mirror: &SearchStore, reading: Reading<'_>) -> Vec<(Fact, u32)> {
        let mut news = Vec::new();
        for (place, &var) in (0..).zip(&self.check.variables) {
            let facts = facts_in(mirror, var, reading).filter(|&fact| !reading.trail.holds(fact));
            news.extend(facts.map(|fact| (fact, place)));
        }
        news
    }
}

/// The bounds of `var` in `mirror`, and its holes there that have literals.
fn facts_in(mirror: &SearchStore, var: Var, reading: Reading<'_>) -> impl Iterator<Item = Fact> {
    let term = reading.term(var);
    let values = if let Term::Integer(view) = term { reading.trail.values(view) } else { &[] };
    let holes = values.iter().filter(move |entry| !mirror.contains(var, entry.0));
    let bounds = [term.at_least(mirror.min(var)), term.at_most(mirror.max(var))];
    holes.map(|entry| Fact::Lit(!entry.1)).chain(bounds)
}

impl Propagator for Mirrored {
    fn propagate(&self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let reading = Reading { variables: context.variables, trail: context.trail };
        let known = self.known(reading, usize::MAX);
        let Some(mirror) = &mut context.scratch.mirror else {
            return self.check.propagate(context);
        };
        mirror.set_deadline(context.deadline);
        let Ok(news) = self.run(mirror, known.iter(), |mirror| self.news(mirror, reading)) else {
            return Err(context.trail.fail(Fact::Lit(Lit::FALSE), context.later(CONFLICT)));
        };
        for (fact, place) in news {
            context.trail.enforce(fact, context.later(place))?;
        }
        if self.check.variables.iter().all(|&var| context.value(var).is_some()) {
            self.check.propagate(context)?;
        }
        Ok(())
    }

    fn explain(
        &self,
        question: Question,
        reading: Reading<'_>,
        scratch: &mut Scratch,
        out: &mut Vec<Fact>,
    ) {
        let mut known = self.known(reading, question.position);
        // A variable that is spared keeps its bounds at the root. Its initial ones may be far wider.
        for &var in &self.check.variables {
            let term = reading.term(var);
            let (min, max) = (reading.trail.root_least(term), !reading.trail.root_least(!term));
            let bounds = [Atom::at_least(var, min), Atom::at_most(var, max)];
            let facts = [term.at_least(min), term.at_most(max)];
            known.extend(bounds.into_iter().zip(facts).filter(|_| reading.trail.level() > 0));
        }
        let narrowed = self.check.variables.get(question.note as usize);
        let implies = |fact: Fact| match (fact, question.fact) {
            (Fact::AtLeast(view, bound), Fact::AtLeast(asked, needed)) => {
                view == asked && bound >= needed
            }
            (Fact::Lit(lit), asked) => fact == asked || reading.trail.fact_of(lit) == asked,
            _ => false,
        };
        let follows = |mirror: &SearchStore| {
            narrowed.is_some_and(|&var| facts_in(mirror, var, reading).any(implies))
        };
        if let (Some(mirror), ..=LONGEST_SHORTENED) =
            (&mut scratch.mirror, self.check.variables.len())
        {
            for &spared in &self.check.variables {
                let is_spared =
                    |it: &(Atom, Fact)| it.0.var == spared && reading.trail.position(it.1) > 0;
                if known.iter().any(is_spared)
                    && self.run(mirror, known.iter().filter(|it| !is_spared(it)), follows)
                        != Ok(false)
                {
                    known.retain(|it| !is_spared(it));
                }
            }
        }
        out.extend(known.into_iter().map(|it| it.1));
    }
}
