//! The trail as a propagator sees it: in the model's variables, narrowed with reasons.

use crate::fact::{Fact, Lit};
use crate::trail::{Cause, Trail};
use crate::variables::{Reading, Variable};
use arcwise_constraints::narrowing::{Narrowing, Reason, Why};
use arcwise_core::engine::{Atom, Domains, SearchStore};
use arcwise_core::{Conflict, Constraint, Deadline, Var};
use std::mem::take;

/// Memory that propagators reuse.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    atoms: Vec<Atom>,
    facts: Vec<Fact>,
    /// The initial domains, on which users' propagators run.
    pub mirror: Option<SearchStore>,
}

pub(crate) struct Context<'a> {
    pub trail: &'a mut Trail,
    pub variables: &'a [Variable],
    pub scratch: &'a mut Scratch,
    pub deadline: Deadline,
    /// The number of the running propagator.
    pub propagator: u32,
}

impl Context<'_> {
    #[inline]
    pub fn reading(&self) -> Reading<'_> {
        Reading { variables: self.variables, trail: self.trail }
    }

    /// A cause that the running propagator will explain if it is asked to.
    pub fn later(&self, note: u32) -> Cause {
        Cause::Propagator(self.propagator, note)
    }

    /// Gives the constraint's `is_satisfied` the last word, once its scope is fixed.
    pub fn confirm(&mut self, constraint: &dyn Constraint) -> Result<(), Conflict> {
        let scope = constraint.scope();
        if scope.iter().any(|&var| self.value(var).is_none()) {
            return Ok(());
        }
        let values: smallvec::SmallVec<[i64; 16]> =
            scope.iter().map(|&var| Domains::min(self, var)).collect();
        if constraint.is_satisfied(&values) {
            return Ok(());
        }
        Err(self.fail(|r| scope.iter().for_each(|&var| r.is_fixed(var))))
    }

    /// Enforces as much of `atom` as the trail can hold. `cause` is asked only if that is something,
    /// with any fact that is needed besides the atom.
    #[inline]
    pub fn enforce_with(
        &mut self,
        atom @ Atom { var, low, high, is_inside }: Atom,
        cause: impl FnOnce(&mut Self, Option<Fact>) -> Option<Cause>,
    ) -> Result<(), Conflict> {
        if atom.truth(self) == Some(true) {
            return Ok(());
        }
        let term = self.reading().term(var);
        let (above, below) = (term.at_least(low), term.at_most(high));
        let literal = (low == high).then(|| self.reading().equality(var, low)).flatten();
        let (facts, needed) = match literal {
            Some(lit) => ([Fact::Lit(if is_inside { lit } else { !lit }), Fact::TRUE], None),
            None if is_inside => ([above, below], None),
            None if self.trail.holds(above) => ([!below, Fact::TRUE], Some(above)),
            None if self.trail.holds(below) => ([!above, Fact::TRUE], Some(below)),
            None => return Ok(()),
        };
        let Some(cause) = cause(self, needed) else { return Ok(()) };
        facts.into_iter().try_for_each(|fact| self.trail.enforce(fact, cause))
    }

    /// `None` if the reason rests on a hole that the trail could not hold.
    fn cause_of(&mut self, why: impl Why<Self>, also: Option<Fact>) -> Option<Cause> {
        let (mut atoms, mut facts) = (take(&mut self.scratch.atoms), take(&mut self.scratch.facts));
        facts.extend(also);
        why(&mut Reason { store: self, atoms: &mut atoms });
        let is_true = atoms.drain(..).all(|atom| self.reading().premises(atom, &mut facts));
        let cause = is_true.then(|| self.trail.store(facts.iter().copied()));
        facts.clear();
        (self.scratch.atoms, self.scratch.facts) = (atoms, facts);
        cause
    }
}

impl Domains for Context<'_> {
    #[inline]
    fn min(&self, var: Var) -> i64 {
        self.reading().min(var)
    }

    #[inline]
    fn max(&self, var: Var) -> i64 {
        self.reading().max(var)
    }

    #[inline]
    fn contains(&self, var: Var, value: i64) -> bool {
        self.reading().contains(var, value)
    }
}

impl Narrowing for Context<'_> {
    fn size(&self, var: Var) -> u64 {
        self.reading().size(var)
    }

    fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        self.reading().values(var)
    }

    fn deadline(&self) -> Deadline {
        self.deadline
    }

    #[inline]
    fn enforce(&mut self, atom: Atom, why: impl Why<Self>) -> Result<(), Conflict> {
        self.enforce_with(atom, |context, also| context.cause_of(why, also))
    }

    fn fail(&mut self, why: impl Why<Self>) -> Conflict {
        // With no reason that the trail can hold, the decisions are one.
        let cause =
            self.cause_of(why, None).unwrap_or_else(|| self.trail.store(self.trail.decisions()));
        self.trail.fail(Fact::Lit(Lit::FALSE), cause)
    }
}
