//! The constraints that run as propagators: the globals' filters, and users' own.

use super::Encoder;
use crate::engine::Trigger;
use crate::fact::Term;
use crate::propagators::{Checked, Explained, Mirrored};
use arcwise_constraints::filters::{
    Arithmetic, Connectivity, Cycle, Disjunctive, Districts, Extremum, Membership, Parity, Runs,
    TimeTable,
};
use arcwise_constraints::narrowing::Filter;
use arcwise_core::{Constraint, Propagator, Var};
use std::any::Any;
use std::sync::Arc;

/// Runs `$action` with `$filter` bound to `$constraint` as its own type, if it is a filter that is
/// better kept than rewritten.
macro_rules! with_filter {
    ($constraint:expr, |$filter:ident| $action:expr) => {
        with_filter!($constraint, $filter, $action, Arithmetic Connectivity Cycle Disjunctive Districts Extremum Membership Parity Runs TimeTable)
    };
    ($constraint:expr, $filter:ident, $action:expr, $($type:ident)*) => {
        None$(.or_else(|| ($constraint as &dyn Any).downcast_ref::<$type>().map(|$filter| $action)))*
    };
}

pub(crate) fn has_explained_filter(constraint: &dyn Constraint) -> bool {
    with_filter!(constraint, |_filter| ()).is_some()
}

pub(super) fn reads_values(constraint: &dyn Constraint) -> bool {
    with_filter!(constraint, |filter| !filter.reads_only_bounds()) == Some(true)
}

impl Encoder {
    pub(super) fn filter(&mut self, constraint: &dyn Constraint) {
        let scope = constraint.scope();
        let triggers = self.triggers(scope, reads_values(constraint));
        let any: &dyn Any = constraint;
        // Resources sort their tasks, and one of them compares every pair.
        let cost = match scope.len() {
            length if any.is::<Disjunctive>() => 32 + length * length,
            length if any.is::<TimeTable>() || any.is::<Cycle>() => 32 + 6 * length,
            length if any.is::<Connectivity>() || any.is::<Districts>() => 32 + 6 * length,
            length if any.is::<Arithmetic>() => 8 * length,
            length => any.downcast_ref().map_or(2 * length, Runs::cost),
        };
        with_filter!(constraint, |filter| {
            self.engine.add_propagator(Explained(filter.clone()), cost, triggers.iter().copied());
        });
    }

    pub(super) fn check(
        &mut self,
        constraint: &Arc<dyn Constraint>,
        propagator: Option<Box<dyn Propagator>>,
    ) {
        let mut variables = constraint.scope().to_vec();
        variables.sort_unstable();
        variables.dedup();
        let cost = 32 + 16 * variables.len();
        let check = Checked { constraint: constraint.clone(), variables };
        let triggers = self.triggers(
            &check.variables,
            propagator.as_ref().is_some_and(|it| !it.reads_only_bounds()),
        );
        match propagator {
            Some(propagator) => {
                self.engine.add_propagator(Mirrored { check, propagator }, cost, triggers)
            }
            None => self.engine.add_propagator(check, cost, triggers),
        }
    }

    /// Each move of a bound of `scope` and, `with_values`, each loss of a value.
    fn triggers(&self, scope: &[Var], with_values: bool) -> Vec<Trigger> {
        let mut triggers = Vec::new();
        for term in scope.iter().map(|&var| self.term(var)) {
            triggers.extend([term, !term].map(Trigger::rise_of));
            if let (Term::Integer(view), true) = (term, with_values) {
                let values = self.engine.trail.values(view).iter();
                triggers.extend(values.map(|entry| Trigger::BecomesTrue(!entry.1)));
            }
        }
        triggers.sort_unstable();
        triggers.dedup();
        triggers
    }
}
