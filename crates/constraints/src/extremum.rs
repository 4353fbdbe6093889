//! One variable is the largest or the smallest of some others.

use super::filtering::reify_at_most;
use arcwise_core::{
    Clause, Conflict, Constraint, Domain, Linear, NoRewrite, Propagator, Relation, Rewriter, Store,
    Var,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Largest,
    Smallest,
}

#[derive(Clone)]
pub struct Extremum {
    extreme: Extreme,
    /// The result, then the array.
    scope: Vec<Var>,
}

impl Extremum {
    pub fn new(extreme: Extreme, scope: Vec<Var>) -> Self {
        Self { extreme, scope }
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
            attained.push(reify_at_most(rewriter, &gap, 0));
        }
        rewriter.add(Clause::new(attained));
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        Some(Box::new(self.clone()))
    }
}

impl Propagator for Extremum {
    fn reads_only_bounds(&self) -> bool {
        true
    }

    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        match self.extreme {
            Extreme::Largest => narrow::<false>(store, &self.scope),
            Extreme::Smallest => narrow::<true>(store, &self.scope),
        }
    }
}

/// Reasons about the largest. For the smallest, `!` turns the order round without overflow.
fn narrow<const MIRRORED: bool>(store: &mut Store, scope: &[Var]) -> Result<(), Conflict> {
    let low = |store: &Store, var| if MIRRORED { !store.max(var) } else { store.min(var) };
    let high = |store: &Store, var| if MIRRORED { !store.min(var) } else { store.max(var) };
    let raise = |store: &mut Store, var, to: i64| {
        if MIRRORED { store.set_max(var, !to) } else { store.set_min(var, to) }
    };
    let lower = |store: &mut Store, var, to: i64| {
        if MIRRORED { store.set_min(var, !to) } else { store.set_max(var, to) }
    };
    let result = scope[0];
    let (floor, ceiling) = (low(store, result), high(store, result));
    let (mut largest_low, mut largest_high) = (i64::MIN, i64::MIN);
    let (mut candidates, mut candidate) = (0, result);
    for &entry in &scope[1..] {
        if high(store, entry) > ceiling {
            lower(store, entry, ceiling)?;
        }
        largest_low = largest_low.max(low(store, entry));
        largest_high = largest_high.max(high(store, entry));
        if high(store, entry) >= floor {
            (candidates, candidate) = (candidates + 1, entry);
        }
    }
    match candidates {
        0 => return Err(Conflict),
        1 => raise(store, candidate, floor)?,
        _ => {}
    }
    raise(store, result, largest_low)?;
    lower(store, result, largest_high)
}
