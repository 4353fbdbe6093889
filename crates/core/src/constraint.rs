//! The open set of rules: what a constraint must say, and what it may add for speed.

use crate::{Conflict, Domain, NoRewrite, Rewriter, Store, Var};
use std::any::Any;

/// A rule over some variables.
///
/// [`scope`](Self::scope) and [`is_satisfied`](Self::is_satisfied) are the specification, and are
/// enough to run on every general strategy. The other methods only make search faster, and must
/// agree with `is_satisfied` whatever other constraints the model has.
pub trait Constraint: Any + Send + Sync {
    /// The variables that the rule reads. One may appear more than once.
    fn scope(&self) -> &[Var];

    /// Whether the rule holds for `values`, one for each entry of the scope, in that order.
    fn is_satisfied(&self, values: &[i64]) -> bool;

    /// What messages call the rule. The default is the name of the type.
    fn name(&self) -> &str {
        let path = std::any::type_name::<Self>().split('<').next().unwrap_or_default();
        path.rsplit("::").next().unwrap_or_default()
    }

    /// The rule as a printed model shows it, with each variable called what `name` says. The
    /// default is its [name](Self::name) and its scope.
    fn describe(&self, name: &dyn Fn(Var) -> String) -> String {
        let scope: Vec<_> = self.scope().iter().map(|&var| name(var)).collect();
        format!("{}({})", self.name(), scope.join(", "))
    }

    /// What is wrong with the way the rule was stated, if anything. No strategy then runs the
    /// model. `domains` holds the initial domain of every variable, by [`Var::index`].
    fn mistake(&self, _domains: &[Domain]) -> Option<String> {
        None
    }

    /// An early check on a partial assignment, in scope order. It may return `false` only if no
    /// way to fill the gaps satisfies the rule.
    fn is_possible(&self, _values: &[Option<i64>]) -> bool {
        true
    }

    /// States the same rule as other constraints, ultimately the primitives.
    ///
    /// The rewrite must be exact, and the scope's values must determine each auxiliary variable,
    /// or a solution is counted twice. On `Err`, whatever was added is discarded.
    fn rewrite(&self, _rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        Err(NoRewrite)
    }

    /// A filter for strategies that propagate, which they use in place of the rewrite. `domains`
    /// holds the initial domain of every variable, by [`Var::index`].
    fn propagator(&self, _domains: &[Domain]) -> Option<Box<dyn Propagator>> {
        None
    }
}

/// Removes values that cannot be part of a solution of one constraint.
///
/// It runs again whenever a variable of the scope changes, by its own doing too. It may be as weak
/// as it likes, because the constraint's `is_satisfied` has the last word, but it must never
/// remove a value that some solution uses. Threads share it, and it is not told of
/// backtracking, so it must work from the store alone.
pub trait Propagator: Send + Sync {
    /// Narrows the domains of the scope, or reports that the constraint cannot hold.
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict>;

    /// With `true`, it need not run when a variable loses only values between its bounds.
    fn reads_only_bounds(&self) -> bool {
        false
    }

    /// How many runs of a usual propagator on the same scope one of its runs is worth, besides one.
    #[doc(hidden)]
    fn extra_runs(&self) -> u64 {
        0
    }
}

impl<F: Fn(&mut Store) -> Result<(), Conflict> + Send + Sync> Propagator for F {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        self(store)
    }
}
