//! A literal confines a variable to a set.

use super::filtering::{MOST_LISTED, make_true, truth_of};
use arcwise_core::{Conflict, Constraint, Domain, Literal, Propagator, Store, Var};

#[derive(Clone)]
pub struct Membership {
    /// The member, then the variable of the condition.
    scope: [Var; 2],
    set: Domain,
    condition: Literal,
}

impl Membership {
    pub fn new(member: Var, set: Domain, condition: Literal) -> Self {
        Self { scope: [member, condition.var()], set, condition }
    }

    fn may_hold(&self, store: &Store) -> bool {
        let member = self.scope[0];
        self.set.at_least(store.min(member)).is_some_and(|next| next <= store.max(member))
            && (store.size(member) > MOST_LISTED
                || store.values(member).any(|value| self.set.contains(value)))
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
        Some(Box::new(self.clone()))
    }
}

impl Propagator for Membership {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        match truth_of(store, self.condition) {
            Some(true) => store.restrict(self.scope[0], &self.set),
            None if !self.may_hold(store) => make_true(store, !self.condition),
            _ => Ok(()),
        }
    }
}
