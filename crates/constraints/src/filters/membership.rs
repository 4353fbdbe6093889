//! A literal confines a variable to a set.

use super::supports::MOST_LISTED;
use crate::interval::Interval;
use crate::narrowing::{Filter, Narrowing};
use arcwise_core::engine::Atom;
use arcwise_core::{Conflict, Constraint, Domain, Literal, Propagator, Var};

/// If a condition is true, a variable lies in a set.
#[derive(Clone)]
pub struct Membership {
    /// The member, then the variable of the condition.
    scope: [Var; 2],
    set: Domain,
    condition: Literal,
}

impl Membership {
    /// `condition` implies that `member` is in `set`.
    pub fn new(member: Var, set: Domain, condition: Literal) -> Self {
        Self { scope: [member, condition.var()], set, condition }
    }

    /// The set, and the condition under which the member is in it.
    pub fn parts(&self) -> (&Domain, Literal) {
        (&self.set, self.condition)
    }
}

impl Constraint for Membership {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        !self.condition.holds(values[1]) || self.set.contains(values[0])
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        self.as_propagator()
    }
}

impl Filter for Membership {
    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        let (member, condition) = (self.scope[0], Atom::from(self.condition));
        match condition.truth(store) {
            Some(true) => store.restrict(member, &self.set, |r| r.holds(condition)),
            Some(false) => Ok(()),
            None if self
                .set
                .at_least(store.min(member))
                .is_none_or(|it| it > store.max(member)) =>
            {
                store.enforce(!condition, |r| r.within(member, Interval::of(r.store, member)))
            }
            None if store.size(member) <= MOST_LISTED
                && !store.values(member).any(|value| self.set.contains(value)) =>
            {
                store.enforce(!condition, |r| r.domain(member))
            }
            None => Ok(()),
        }
    }
}
