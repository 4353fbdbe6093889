//! The hook for a user's own branching heuristic.

use arcwise_core::engine::Atom;
use arcwise_core::{Store, Var};

/// What to try next. The search tries its opposite afterwards, so no solution is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// The variable takes the value.
    Equal(Var, i64),
    /// The variable does not take the value.
    NotEqual(Var, i64),
    /// The variable is at most the value.
    AtMost(Var, i64),
    /// The variable is at least the value.
    AtLeast(Var, i64),
}

impl Decision {
    pub(crate) fn atom(self) -> Atom {
        match self {
            Self::Equal(var, value) => Atom::equals(var, value),
            Self::NotEqual(var, value) => !Atom::equals(var, value),
            Self::AtMost(var, value) => Atom::at_most(var, value),
            Self::AtLeast(var, value) => Atom::at_least(var, value),
        }
    }
}

/// A branching heuristic. It changes the order of solutions and the time they take, never the set.
///
/// A closure will do:
///
/// ```
/// use arcwise_core::{Store, Var};
/// use arcwise_propagate::{Decision, Propagate};
///
/// let largest_first = Propagate::new().with_brancher(|store: &Store, variables: &[Var]| {
///     let &var = variables.iter().find(|&&var| store.value(var).is_none())?;
///     Some(Decision::Equal(var, store.max(var)))
/// });
/// ```
pub trait Brancher: Send + Sync {
    /// Chooses a decision once propagation has settled. `variables` are those of the model.
    ///
    /// `None` leaves this choice to the strategy, and so does a decision that is already true or
    /// already false.
    fn decide(&self, store: &Store, variables: &[Var]) -> Option<Decision>;
}

impl<F: Fn(&Store, &[Var]) -> Option<Decision> + Send + Sync> Brancher for F {
    fn decide(&self, store: &Store, variables: &[Var]) -> Option<Decision> {
        self(store, variables)
    }
}
