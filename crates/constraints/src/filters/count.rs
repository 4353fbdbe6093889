//! One variable counts how many others take a value.

use crate::narrowing::{Filter, Narrowing};
use crate::rewriting::flag_of;
use arcwise_core::engine::Atom;
use arcwise_core::{
    Conflict, Constraint, Domain, Linear, Literal, NoRewrite, Propagator, Relation, Rewriter, Var,
};
use smallvec::SmallVec;

/// How many entries of an array have a constant value.
#[derive(Clone)]
pub struct Occurrences {
    /// The count, then the array.
    scope: Vec<Var>,
    value: i64,
}

impl Occurrences {
    /// `count` of `entries` are `value`.
    pub fn new(entries: &[Var], value: i64, count: Var) -> Self {
        Self { scope: [&[count], entries].concat(), value }
    }
}

impl Constraint for Occurrences {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values[1..].iter().filter(|&&value| value == self.value).count() as i64 == values[0]
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let matches = self.scope[1..].iter().map(|&var| Literal::equals(var, self.value));
        let mut terms: Vec<_> = matches.map(|literal| (1, flag_of(rewriter, literal))).collect();
        terms.push((-1, self.scope[0]));
        rewriter.add(Linear::new(terms, Relation::Equal, 0));
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        self.as_propagator()
    }
}

impl Filter for Occurrences {
    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        let (count, array, value) = (self.scope[0], &self.scope[1..], self.value);
        let (mut certain, mut possible) = (0, 0);
        for &var in array.iter().filter(|&&var| store.contains(var, value)) {
            possible += 1;
            certain += i64::from(store.value(var).is_some());
        }
        let matches = array.iter().map(|&var| Atom::equals(var, value));
        let (hits, misses) = (matches.clone(), matches.map(|atom| !atom));
        // Read before the count is narrowed, because it may also be in the array.
        let (is_full, needs_all) = (store.max(count) == certain, store.min(count) == possible);
        if certain < possible && (is_full || needs_all) {
            let is_open = |&var: &Var| store.value(var).is_none() && store.contains(var, value);
            let open: SmallVec<[Var; 32]> = array.iter().copied().filter(is_open).collect();
            for var in open {
                if is_full {
                    store.remove(var, value, |r| {
                        r.at_most(count, certain);
                        r.those_that_hold(hits.clone());
                    })?;
                } else {
                    store.assign(var, value, |r| {
                        r.at_least(count, possible);
                        r.those_that_hold(misses.clone());
                    })?;
                }
            }
        }
        store.set_min(count, certain, |r| r.those_that_hold(hits))?;
        store.set_max(count, possible, |r| r.those_that_hold(misses))
    }
}
