//! Constraints that are not primitives: those with their own propagator, and those with none.

use crate::engine::{Builder, Cost, Filter, Memory, Progress, Wake};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Constraint, Propagator, Var};
use std::sync::Arc;

/// The last free variable of a check has its values tried one by one if it has no more than this.
const MOST_VALUES_TRIED: u64 = 1024;

pub(super) fn post_propagator(
    builder: &mut Builder,
    constraint: Arc<dyn Constraint>,
    propagator: Box<dyn Propagator>,
) {
    let scope = constraint.scope();
    let wake = if propagator.reads_only_bounds() { Wake::BoundMoves } else { Wake::AnyChange };
    let filter = Custom { check: Check::new(&constraint), propagator };
    builder.add(filter, Cost::of_reading(scope.len()), scope.iter().map(|&var| (var, wake)));
}

pub(super) fn post_check(builder: &mut Builder, constraint: Arc<dyn Constraint>) {
    let watches = constraint.scope().iter().map(|&var| (var, Wake::Fixed));
    builder.add(Check::new(&constraint), Cost::High, watches);
}

struct Custom {
    check: Check,
    propagator: Box<dyn Propagator>,
}

impl Filter for Custom {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<Progress, Conflict> {
        self.propagator.propagate(store)?;
        if self.check.scope.iter().any(|&var| store.value(var).is_none()) {
            return Ok(Progress::Unsettled);
        }
        self.check.confirm(store, &mut memory.values)
    }
}

struct Check {
    constraint: Arc<dyn Constraint>,
    scope: Box<[Var]>,
}

impl Check {
    fn new(constraint: &Arc<dyn Constraint>) -> Self {
        Self { constraint: constraint.clone(), scope: constraint.scope().into() }
    }

    /// The whole scope is fixed.
    fn confirm(&self, store: &SearchStore, values: &mut Vec<i64>) -> Result<Progress, Conflict> {
        values.clear();
        values.extend(self.scope.iter().map(|&var| store.min(var)));
        if self.constraint.is_satisfied(values) { Ok(Progress::Entailed) } else { Err(Conflict) }
    }

    /// The whole scope is fixed, but for `free`.
    fn filter(
        &self,
        free: Var,
        store: &mut SearchStore,
        values: &mut Vec<i64>,
    ) -> Result<(), Conflict> {
        values.clear();
        values.extend(self.scope.iter().map(|&var| store.min(var)));
        store.retain(free, |value| {
            values
                .iter_mut()
                .zip(&self.scope)
                .filter(|at| *at.1 == free)
                .for_each(|at| *at.0 = value);
            self.constraint.is_satisfied(values)
        })
    }
}

impl Filter for Check {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<Progress, Conflict> {
        let mut open = self.scope.iter().copied().filter(|&var| store.value(var).is_none());
        let Some(free) = open.next() else { return self.confirm(store, &mut memory.values) };
        if open.all(|var| var == free) && store.size(free) <= MOST_VALUES_TRIED {
            self.filter(free, store, &mut memory.values)?;
            return Ok(Progress::Entailed);
        }
        let partial: Vec<_> = self.scope.iter().map(|&var| store.value(var)).collect();
        if self.constraint.is_possible(&partial) { Ok(Progress::Settled) } else { Err(Conflict) }
    }
}
