//! What a filter is written against, so that one piece of code serves every engine.
//!
//! Each narrowing takes its reason as a closure: the atoms, true at that moment, from which the
//! constraint alone implies it. A [`Store`] has no use for reasons, and drops the closure uncalled.

use crate::interval::Interval;
use arcwise_core::engine::{Atom, Domains};
use arcwise_core::{Conflict, Constraint, Deadline, Domain, Propagator, Store, Var};

/// A constraint that removes values, and can say why.
pub trait Filter: Constraint + Clone {
    /// As [`Propagator::propagate`].
    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict>;

    /// As [`Propagator::reads_only_bounds`].
    fn reads_only_bounds(&self) -> bool {
        false
    }

    /// As [`Propagator::extra_runs`].
    fn extra_runs(&self) -> u64 {
        0
    }

    /// The filter without its reasons.
    fn as_propagator(&self) -> Option<Box<dyn Propagator>> {
        Some(Box::new(Unexplained(self.clone())))
    }
}

struct Unexplained<F>(F);

impl<F: Filter> Propagator for Unexplained<F> {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        self.0.filter(store)
    }

    fn reads_only_bounds(&self) -> bool {
        self.0.reads_only_bounds()
    }

    fn extra_runs(&self) -> u64 {
        self.0.extra_runs()
    }
}

/// Writes a reason.
pub trait Why<S>: FnOnce(&mut Reason<'_, S>) {}

impl<S, F: FnOnce(&mut Reason<'_, S>)> Why<S> for F {}

/// Domains that can be narrowed. The methods are those of [`Store`], each with a reason.
pub trait Narrowing: Domains + Sized {
    /// How many values `var` has.
    fn size(&self, var: Var) -> u64;

    /// The values of `var`, ascending.
    fn values(&self, var: Var) -> impl Iterator<Item = i64>;

    /// When a lengthy filter should return.
    fn deadline(&self) -> Deadline;

    /// Makes `atom` true. `why` is called before any change, and only if there is one.
    fn enforce(&mut self, atom: Atom, why: impl Why<Self>) -> Result<(), Conflict>;

    /// Reports that the constraint cannot hold.
    fn fail(&mut self, why: impl Why<Self>) -> Conflict;

    /// Removes the values below `bound`.
    #[inline]
    fn set_min(&mut self, var: Var, bound: i64, why: impl Why<Self>) -> Result<(), Conflict> {
        self.enforce(Atom::at_least(var, bound), why)
    }

    /// Removes the values above `bound`.
    #[inline]
    fn set_max(&mut self, var: Var, bound: i64, why: impl Why<Self>) -> Result<(), Conflict> {
        self.enforce(Atom::at_most(var, bound), why)
    }

    /// Removes every value but `value`.
    #[inline]
    fn assign(&mut self, var: Var, value: i64, why: impl Why<Self>) -> Result<(), Conflict> {
        self.enforce(Atom::equals(var, value), why)
    }

    /// Removes `value`.
    #[inline]
    fn remove(&mut self, var: Var, value: i64, why: impl Why<Self>) -> Result<(), Conflict> {
        self.enforce(!Atom::equals(var, value), why)
    }

    /// Keeps the values that `keep` accepts. `why` is told which one goes.
    fn retain(
        &mut self,
        var: Var,
        mut keep: impl FnMut(i64) -> bool,
        why: impl Fn(&mut Reason<'_, Self>, i64),
    ) -> Result<(), Conflict> {
        let rejected: Vec<_> = self.values(var).filter(|&value| !keep(value)).collect();
        rejected.into_iter().try_for_each(|value| self.remove(var, value, |r| why(r, value)))
    }

    /// Removes the values that are not in `allowed`.
    fn restrict(
        &mut self,
        var: Var,
        allowed: &Domain,
        why: impl Fn(&mut Reason<'_, Self>),
    ) -> Result<(), Conflict> {
        let gaps = Domain::from(self.min(var)..=self.max(var)).difference(allowed);
        gaps.ranges().try_for_each(|gap| {
            self.enforce(Atom { var, low: *gap.start(), high: *gap.end(), is_inside: false }, &why)
        })
    }

    /// As [`set_min`](Self::set_min), for a bound that may lie beyond 64 bits.
    #[inline]
    fn raise(&mut self, var: Var, bound: i128, why: impl Why<Self>) -> Result<(), Conflict> {
        match i64::try_from(bound) {
            Ok(bound) => self.set_min(var, bound, why),
            Err(_) if bound < 0 => Ok(()),
            Err(_) => Err(self.fail(why)),
        }
    }

    /// As [`set_max`](Self::set_max), for a bound that may lie beyond 64 bits.
    #[inline]
    fn lower(&mut self, var: Var, bound: i128, why: impl Why<Self>) -> Result<(), Conflict> {
        match i64::try_from(bound) {
            Ok(bound) => self.set_max(var, bound, why),
            Err(_) if bound > 0 => Ok(()),
            Err(_) => Err(self.fail(why)),
        }
    }
}

#[doc(hidden)]
impl Narrowing for Store {
    #[inline]
    fn size(&self, var: Var) -> u64 {
        Store::size(self, var)
    }

    #[inline]
    fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        Store::values(self, var)
    }

    #[inline]
    fn deadline(&self) -> Deadline {
        Store::deadline(self)
    }

    #[inline]
    fn enforce(&mut self, atom: Atom, _: impl Why<Self>) -> Result<(), Conflict> {
        atom.enforce(self)
    }

    #[inline]
    fn fail(&mut self, _: impl Why<Self>) -> Conflict {
        Conflict
    }

    #[inline]
    fn remove(&mut self, var: Var, value: i64, _: impl Why<Self>) -> Result<(), Conflict> {
        Store::remove(self, var, value)
    }

    #[inline]
    fn retain(
        &mut self,
        var: Var,
        keep: impl FnMut(i64) -> bool,
        _: impl Fn(&mut Reason<'_, Self>, i64),
    ) -> Result<(), Conflict> {
        Store::retain(self, var, keep)
    }

    #[inline]
    fn restrict(
        &mut self,
        var: Var,
        allowed: &Domain,
        _: impl Fn(&mut Reason<'_, Self>),
    ) -> Result<(), Conflict> {
        Store::restrict(self, var, allowed)
    }
}

/// The atoms that together imply a narrowing. Each must be true in `store`.
pub struct Reason<'a, S> {
    /// The domains before the narrowing.
    pub store: &'a S,
    /// The atoms so far.
    pub atoms: &'a mut Vec<Atom>,
}

impl<S: Narrowing> Reason<'_, S> {
    /// `atom` is true.
    pub fn holds(&mut self, atom: Atom) {
        self.atoms.push(atom);
    }

    /// Those of `atoms` that are true.
    pub fn those_that_hold(&mut self, atoms: impl Iterator<Item = Atom>) {
        self.atoms.extend(atoms.filter(|atom| atom.truth(self.store) == Some(true)));
    }

    /// `var >= bound`, which may be weaker than what is known.
    pub fn at_least(&mut self, var: Var, bound: impl Into<i128>) {
        self.atoms.extend(i64::try_from(bound.into()).map(|bound| Atom::at_least(var, bound)));
    }

    /// `var <= bound`, which may be weaker than what is known.
    pub fn at_most(&mut self, var: Var, bound: impl Into<i128>) {
        self.atoms.extend(i64::try_from(bound.into()).map(|bound| Atom::at_most(var, bound)));
    }

    /// `var` lies within `bounds`.
    pub fn within(&mut self, var: Var, bounds: Interval) {
        self.at_least(var, bounds.low);
        self.at_most(var, bounds.high);
    }

    /// `var != value`.
    pub fn lacks(&mut self, var: Var, value: i64) {
        self.holds(!Atom::equals(var, value));
    }

    /// `var` has the one value that it has left.
    pub fn is_fixed(&mut self, var: Var) {
        self.holds(Atom::equals(var, self.store.min(var)));
    }

    /// All that is known of `var`, whose values must be few enough to list.
    pub fn domain(&mut self, var: Var) {
        self.within(var, Interval::of(self.store, var));
        for (below, above) in self.store.values(var).zip(self.store.values(var).skip(1)) {
            if below + 1 < above {
                self.holds(Atom { var, low: below + 1, high: above - 1, is_inside: false });
            }
        }
    }
}
