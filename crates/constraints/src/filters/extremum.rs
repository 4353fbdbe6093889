//! One variable is the largest or the smallest of some others.

use crate::narrowing::{Filter, Narrowing};
use crate::rewriting::reify;
use arcwise_core::engine::Atom;
use arcwise_core::{
    Clause, Conflict, Constraint, Domain, Linear, NoRewrite, Propagator, Relation, Rewriter, Var,
};

/// Which end of the order is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    /// The maximum.
    Largest,
    /// The minimum.
    Smallest,
}

/// The maximum or minimum of an array. An empty one has neither.
#[derive(Clone)]
pub struct Extremum {
    extreme: Extreme,
    /// The result, then the array.
    scope: Vec<Var>,
}

impl Extremum {
    /// `scope` is the result, then the array.
    pub fn new(extreme: Extreme, scope: Vec<Var>) -> Self {
        Self { extreme, scope }
    }

    /// Which end the result is.
    pub fn extreme(&self) -> Extreme {
        self.extreme
    }
}

impl Constraint for Extremum {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let array = values[1..].iter();
        values.first() == if self.extreme == Extreme::Largest { array.max() } else { array.min() }
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let sign = if self.extreme == Extreme::Largest { 1 } else { -1 };
        let mut attained = Vec::new();
        for &entry in &self.scope[1..] {
            let gap = [(sign, self.scope[0]), (-sign, entry)];
            rewriter.add(Linear::new(gap, Relation::AtLeast, 0));
            attained.push(reify(rewriter, &gap, Relation::AtMost, 0));
        }
        rewriter.add(Clause::new(attained));
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        self.as_propagator()
    }
}

impl Filter for Extremum {
    fn reads_only_bounds(&self) -> bool {
        true
    }

    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        match self.extreme {
            Extreme::Largest => narrow::<false, _>(store, &self.scope),
            Extreme::Smallest => narrow::<true, _>(store, &self.scope),
        }
    }
}

/// Reasons about the largest. For the smallest, `!` turns the order round without overflow.
fn narrow<const MIRRORED: bool, S: Narrowing>(
    store: &mut S,
    scope: &[Var],
) -> Result<(), Conflict> {
    let low = |store: &S, var| if MIRRORED { !store.max(var) } else { store.min(var) };
    let high = |store: &S, var| if MIRRORED { !store.min(var) } else { store.max(var) };
    let at_least =
        |var, to: i64| if MIRRORED { Atom::at_most(var, !to) } else { Atom::at_least(var, to) };
    let at_most =
        |var, to: i64| if MIRRORED { Atom::at_least(var, !to) } else { Atom::at_most(var, to) };
    let (result, entries) = (scope[0], &scope[1..]);
    let (floor, ceiling) = (low(store, result), high(store, result));
    let (mut largest_low, mut leader, mut largest_high) = (i64::MIN, result, i64::MIN);
    let (mut candidates, mut candidate) = (0, result);
    for &entry in entries {
        store.enforce(at_most(entry, ceiling), |r| r.holds(at_most(result, ceiling)))?;
        if low(store, entry) > largest_low {
            (largest_low, leader) = (low(store, entry), entry);
        }
        largest_high = largest_high.max(high(store, entry));
        if high(store, entry) >= floor {
            (candidates, candidate) = (candidates + 1, entry);
        }
    }
    if candidates == 1 {
        store.enforce(at_least(candidate, floor), |r| {
            r.holds(at_least(result, floor));
            let others = entries.iter().filter(|&&entry| entry != candidate);
            r.atoms.extend(others.map(|&entry| !at_least(entry, floor)));
        })?;
    } else if entries.is_empty() {
        return Err(store.fail(|_| {}));
    }
    store.enforce(at_least(result, largest_low), |r| r.holds(at_least(leader, largest_low)))?;
    store.enforce(at_most(result, largest_high), |r| {
        r.atoms.extend(entries.iter().map(|&entry| at_most(entry, largest_high)));
    })
}
