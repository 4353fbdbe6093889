//! A literal says whether two variables are equal.

use super::filtering::{MOST_LISTED, make_true, retain, truth_of};
use arcwise_core::{
    Conflict, Constraint, Domain, Linear, Literal, NoRewrite, Propagator, Relation, Rewriter,
    Store, Var,
};

/// Unlike a pair of conditional sums, it sees the holes in the domains.
#[derive(Clone)]
pub(crate) struct Equality {
    /// The two variables, then that of the literal.
    scope: [Var; 3],
    are_equal: Literal,
}

impl Equality {
    pub(crate) fn new(left: Var, right: Var, are_equal: Literal) -> Self {
        Self { scope: [left, right, are_equal.var()], are_equal }
    }
}

impl Constraint for Equality {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        (values[0] == values[1]) == self.are_equal.holds(values[2])
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let difference = [(1, self.scope[0]), (-1, self.scope[1])];
        rewriter.add(Linear::new(difference, Relation::Equal, 0).only_if(self.are_equal));
        rewriter.add(Linear::new(difference, Relation::NotEqual, 0).only_if(!self.are_equal));
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        Some(Box::new(self.clone()))
    }
}

impl Propagator for Equality {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let [left, right, _] = self.scope;
        match (truth_of(store, self.are_equal), store.value(left), store.value(right)) {
            (Some(true), Some(value), _) => store.assign(right, value),
            (Some(true), _, Some(value)) => store.assign(left, value),
            (Some(true), ..) => {
                follow(store, left, right).and_then(|()| follow(store, right, left))
            }
            (Some(false), Some(value), _) => store.remove(right, value),
            (Some(false), _, Some(value)) => store.remove(left, value),
            (None, Some(a), Some(b)) if a == b => make_true(store, self.are_equal),
            (None, ..) if !may_meet(store, left, right) => make_true(store, !self.are_equal),
            _ => Ok(()),
        }
    }
}

/// Removes the values of `var` that `leader` does not have.
fn follow(store: &mut Store, var: Var, leader: Var) -> Result<(), Conflict> {
    store.set_min(var, store.min(leader))?;
    store.set_max(var, store.max(leader))?;
    let has_holes = store.size(leader) <= store.max(leader).abs_diff(store.min(leader));
    if has_holes && store.size(var) <= MOST_LISTED {
        retain(store, var, |store, value| store.contains(leader, value))?;
    }
    Ok(())
}

fn may_meet(store: &Store, left: Var, right: Var) -> bool {
    let low = store.min(left).max(store.min(right));
    let high = store.max(left).min(store.max(right));
    let is_shared = |value| store.contains(left, value) && store.contains(right, value);
    if 0 <= low && high < 64 {
        return store.mask(left) & store.mask(right) != 0;
    }
    low <= high && (high.abs_diff(low) > 64 || (low..=high).any(is_shared))
}
