//! Makes facts true, and keeps a variable's bounds and literals in step.

use super::{Cause, Event, Meaning, Raise, Subject, Trail};
use crate::fact::{Fact, Lit, View};
use arcwise_core::Conflict;

impl Trail {
    #[inline]
    pub fn enforce(&mut self, fact: Fact, cause: Cause) -> Result<(), Conflict> {
        match fact {
            _ if self.holds(fact) => {}
            Fact::Lit(lit) if self.is_true(!lit) => return Err(self.fail(fact, cause)),
            Fact::Lit(lit) => self.assign(lit, cause),
            Fact::AtLeast(view, bound) if bound > self.max(view) => {
                return Err(self.fail(Fact::AtLeast(view, self.max(view) + 1), cause));
            }
            Fact::AtLeast(view, bound) => self.raise(view, bound, cause),
        }
        Ok(())
    }

    /// [`enforce`](Self::enforce), for the innermost loops.
    #[inline(always)]
    pub fn enforce_literal(&mut self, lit: Lit, cause: Cause) -> Result<(), Conflict> {
        if self.is_open(lit) && self.mins.is_empty() {
            self.push(lit, cause);
            return Ok(());
        }
        self.enforce(Fact::Lit(lit), cause)
    }

    /// `cause` implies `fact`, which is false.
    #[cold]
    pub fn fail(&mut self, fact: Fact, cause: Cause) -> Conflict {
        self.failure = (fact, cause);
        Conflict
    }

    /// Keeps `premises` for as long as the present level lasts.
    pub fn store(&mut self, premises: impl IntoIterator<Item = Fact>) -> Cause {
        let start = self.premises.len() as u32;
        self.premises.extend(premises);
        Cause::Stored(start, self.premises.len() as u32)
    }

    /// `lit` is open.
    #[inline]
    pub fn assign(&mut self, lit: Lit, cause: Cause) {
        match self.meanings[lit.var()] {
            Meaning::Plain | Meaning::Retired => self.push(lit, cause),
            Meaning::AtLeast(view, bound) if lit.is_positive() => self.raise(view, bound, cause),
            Meaning::AtLeast(view, bound) => self.raise(!view, -bound, cause),
            Meaning::Equals(view, value) => self.assign_value(lit, view, value, cause),
        }
    }

    fn assign_value(&mut self, lit: Lit, view: View, value: i64, cause: Cause) {
        self.push(lit, cause);
        if lit.is_positive() {
            let (min, max) = (self.min(view), self.max(view));
            let mut at = self.values(view).partition_point(|entry| entry.0 < min);
            while let Some(&(_, other)) = self.values(view).get(at).filter(|entry| entry.0 <= max) {
                if self.is_open(other) {
                    self.push(!other, Cause::Implied(lit));
                }
                at += 1;
            }
        }
        for (view, value) in [(view, value), (!view, !value)] {
            match lit.is_positive() {
                true if self.min(view) < value => self.raise(view, value, Cause::Implied(lit)),
                false if self.min(view) == value => self.raise(view, value + 1, Cause::Domain),
                _ => {}
            }
        }
    }

    #[inline]
    fn push(&mut self, lit: Lit, cause: Cause) {
        let position = self.record(Subject::Lit(lit), cause);
        self.mark_true(lit, position);
    }

    #[inline]
    fn record(&mut self, subject: Subject, cause: Cause) -> u32 {
        self.events.push(Event { subject, level: self.marks.len() as u32, cause });
        self.events.len() as u32 - 1
    }

    #[inline]
    fn mark_true(&mut self, lit: Lit, position: u32) {
        self.is_true[lit.index()] = true;
        self.positions[lit.var()] = if self.marks.is_empty() { 0 } else { position };
        self.lits.push(lit);
    }

    /// `to` is above the lower bound, and not above the upper one.
    fn raise(&mut self, view: View, mut to: i64, mut cause: Cause) {
        loop {
            let from = std::mem::replace(&mut self.mins[view.index()], to);
            let index = self.raises.len() as u32;
            let position = self.record(Subject::Raise(index), cause);
            let previous = std::mem::replace(&mut self.latest[view.index()], index);
            self.raise_counts[view.index()] += 1;
            let hops = 0..self.raise_counts[view.index()].trailing_zeros();
            let far = hops.fold(previous, |at, _| self.raises[at as usize].far);
            self.raises.push(Raise { view, from, to, position, previous, far });

            let mut at = self.ladder(view).partition_point(|rung| rung.0 <= from);
            while let Some(&(_, lit)) = self.ladder(view).get(at).filter(|rung| rung.0 <= to) {
                self.mark_true(lit, position);
                at += 1;
            }
            let mut at = self.values(view).partition_point(|entry| entry.0 < from);
            while let Some(&(_, lit)) = self.values(view).get(at).filter(|entry| entry.0 < to) {
                if !self.is_true(!lit) {
                    self.push(!lit, Cause::Domain);
                }
                at += 1;
            }
            let next = match self.values(view).get(at).copied().filter(|entry| entry.0 == to) {
                Some((_, lit)) if self.is_true(!lit) => Some(to + 1),
                Some((_, lit)) if to == self.max(view) && !self.is_true(lit) => {
                    return self.push(lit, Cause::Domain);
                }
                Some(_) => None,
                None => self.end_of_gap(view, to),
            };
            let Some(next) = next else { return };
            (to, cause) = (next, Cause::Domain);
        }
    }

    /// The premises of the event at `position`, whose cause is [`Cause::Domain`].
    pub fn explain_domain(&self, position: usize, out: &mut Vec<Fact>) {
        let mut at_least =
            |view, bound| out.extend((bound > i64::MIN).then_some(Fact::AtLeast(view, bound)));
        match self.events[position].subject {
            Subject::Raise(at) => {
                let Raise { view, from, .. } = self.raises[at as usize];
                at_least(view, from);
                out.extend(self.value_literal(view, from).map(|lit| Fact::Lit(!lit)));
            }
            Subject::Lit(lit) => {
                let Meaning::Equals(view, value) = self.meanings[lit.var()] else { return };
                if lit.is_positive() {
                    at_least(view, value);
                    at_least(!view, !value);
                } else if self.min_before(view, position) > value {
                    at_least(view, value + 1);
                } else {
                    at_least(!view, !value + 1);
                }
            }
        }
    }
}
