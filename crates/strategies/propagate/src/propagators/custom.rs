//! Constraints that are not primitives: those with their own propagator, and those with none.

use crate::engine::{Builder, Cost, Memory, RunStatus, StatefulPropagator, Wake};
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
    let propagator =
        Custom { check: Check::new(&constraint), runs: propagator.extra_runs(), propagator };
    builder.add_lengthy(
        propagator,
        Cost::of_reading(scope.len()),
        scope.iter().map(|&var| (var, wake)),
    );
}

pub(super) fn post_check(builder: &mut Builder, constraint: Arc<dyn Constraint>) {
    let watches = constraint.scope().iter().map(|&var| (var, Wake::Fixed));
    builder.add_lengthy(Check::new(&constraint), Cost::High, watches);
}

struct Custom {
    check: Check,
    propagator: Box<dyn Propagator>,
    runs: u64,
}

impl StatefulPropagator for Custom {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        memory.count_runs(self.runs);
        self.propagator.propagate(store)?;
        if self.check.scope.iter().any(|&var| store.value(var).is_none()) {
            return Ok(RunStatus::NoFixpoint);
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
    fn confirm(&self, store: &SearchStore, values: &mut Vec<i64>) -> Result<RunStatus, Conflict> {
        values.clear();
        values.extend(self.scope.iter().map(|&var| store.min(var)));
        if self.constraint.is_satisfied(values) { Ok(RunStatus::Entailed) } else { Err(Conflict) }
    }

    /// Forward checking: the whole scope is fixed, but for `free`. Past the deadline it keeps every
    /// value, and the search ends before it can rely on that.
    fn forward_check(
        &self,
        free: Var,
        store: &mut SearchStore,
        values: &mut Vec<i64>,
    ) -> Result<(), Conflict> {
        values.clear();
        values.extend(self.scope.iter().map(|&var| store.min(var)));
        let deadline = store.deadline();
        store.retain(free, |value| {
            values
                .iter_mut()
                .zip(&self.scope)
                .filter(|at| *at.1 == free)
                .for_each(|at| *at.0 = value);
            deadline.has_passed() || self.constraint.is_satisfied(values)
        })
    }
}

impl StatefulPropagator for Check {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let mut open = self.scope.iter().copied().filter(|&var| store.value(var).is_none());
        let Some(free) = open.next() else { return self.confirm(store, &mut memory.values) };
        if open.all(|var| var == free) && store.size(free) <= MOST_VALUES_TRIED {
            self.forward_check(free, store, &mut memory.values)?;
            return Ok(RunStatus::Entailed);
        }
        let partial: Vec<_> = self.scope.iter().map(|&var| store.value(var)).collect();
        if self.constraint.is_possible(&partial) { Ok(RunStatus::Fixpoint) } else { Err(Conflict) }
    }
}
