//! A constraint from a closure.

use crate::{Constraint, Var};

/// The shortest way to state a rule: a closure over the values of its scope.
pub struct Predicate<F> {
    scope: Vec<Var>,
    holds: F,
}

impl<F: Fn(&[i64]) -> bool> Predicate<F> {
    /// The rule that `holds` is true of the values of `scope`.
    pub fn new(scope: impl IntoIterator<Item = Var>, holds: F) -> Self {
        Self { scope: scope.into_iter().collect(), holds }
    }
}

impl<F: Fn(&[i64]) -> bool + Send + Sync + 'static> Constraint for Predicate<F> {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        (self.holds)(values)
    }
}
