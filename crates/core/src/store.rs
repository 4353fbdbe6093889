//! The domains that a propagator reads and narrows.

use crate::{Domain, Var};

/// A domain became empty, or a constraint cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

/// The current domain of every variable during search. None is ever empty.
pub struct Store {
    domains: Vec<Domain>,
}

impl Store {
    /// A store that starts from `domains`.
    pub fn new(domains: &[Domain]) -> Result<Self, Conflict> {
        if domains.iter().any(Domain::is_empty) {
            return Err(Conflict);
        }
        Ok(Self { domains: domains.to_vec() })
    }

    /// The smallest value of `var`.
    pub fn min(&self, var: Var) -> i64 {
        self.domains[var.index()].min().unwrap_or_default()
    }

    /// The largest value of `var`.
    pub fn max(&self, var: Var) -> i64 {
        self.domains[var.index()].max().unwrap_or_default()
    }

    /// How many values `var` has.
    pub fn size(&self, var: Var) -> u64 {
        self.domains[var.index()].size()
    }

    /// The value of `var`, if it has only one.
    pub fn value(&self, var: Var) -> Option<i64> {
        (self.min(var) == self.max(var)).then(|| self.min(var))
    }

    /// Whether `var` may be `value`.
    pub fn contains(&self, var: Var, value: i64) -> bool {
        self.domains[var.index()].contains(value)
    }

    /// The values of `var`, ascending.
    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> + '_ {
        self.domains[var.index()].iter()
    }

    /// The values of `var` within 0..=63: bit `v` is set if it may be `v`.
    pub fn mask(&self, var: Var) -> u64 {
        (0..64).filter(|&value| self.contains(var, value)).map(|value| 1 << value).sum()
    }

    /// Keeps the values whose bit is set in `mask`, and none outside 0..=63.
    pub fn retain_mask(&mut self, var: Var, mask: u64) -> Result<(), Conflict> {
        self.restrict(var, &(0..64).filter(|value| mask >> value & 1 == 1).collect())
    }

    /// Removes the values below `bound`.
    pub fn set_min(&mut self, var: Var, bound: i64) -> Result<(), Conflict> {
        self.restrict(var, &(bound..=i64::MAX).into())
    }

    /// Removes the values above `bound`.
    pub fn set_max(&mut self, var: Var, bound: i64) -> Result<(), Conflict> {
        self.restrict(var, &(i64::MIN..=bound).into())
    }

    /// Removes every value but `value`.
    pub fn assign(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        self.restrict(var, &[value].into())
    }

    /// Removes `value`.
    pub fn remove(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        let below = value.checked_sub(1).map(|bound| i64::MIN..=bound);
        let above = value.checked_add(1).map(|bound| bound..=i64::MAX);
        self.restrict(var, &Domain::from_ranges(below.into_iter().chain(above)))
    }

    /// Removes the values that are not in `allowed`.
    pub fn restrict(&mut self, var: Var, allowed: &Domain) -> Result<(), Conflict> {
        let left = self.domains[var.index()].intersection(allowed);
        if left.is_empty() {
            return Err(Conflict);
        }
        self.domains[var.index()] = left;
        Ok(())
    }
}
