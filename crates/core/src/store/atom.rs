//! A statement about one variable: a literal of a clause, a condition, a decision or a reason.

use super::Domains;
use crate::{Conflict, Literal, Store, Var};
use std::ops::Not;

/// Says that a variable lies inside `low..=high`, or outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atom {
    /// The variable.
    pub var: Var,
    /// The start of the range.
    pub low: i64,
    /// Its end, inclusive.
    pub high: i64,
    /// Whether the variable is in the range, not out of it.
    pub is_inside: bool,
}

impl Atom {
    /// `var == value`.
    #[inline]
    pub fn equals(var: Var, value: i64) -> Self {
        Self { var, low: value, high: value, is_inside: true }
    }

    /// `var <= high`.
    #[inline]
    pub fn at_most(var: Var, high: i64) -> Self {
        Self { var, low: i64::MIN, high, is_inside: true }
    }

    /// `var >= low`.
    #[inline]
    pub fn at_least(var: Var, low: i64) -> Self {
        Self { var, low, high: i64::MAX, is_inside: true }
    }

    /// Whether it holds, if the domain already settles that.
    #[inline]
    pub fn truth(&self, store: &(impl Domains + ?Sized)) -> Option<bool> {
        let (min, max) = (store.min(self.var), store.max(self.var));
        if (max < self.low) | (min > self.high) {
            Some(!self.is_inside)
        } else if (min >= self.low) & (max <= self.high) {
            Some(self.is_inside)
        } else if self.low == self.high && !store.contains(self.var, self.low) {
            Some(!self.is_inside)
        } else {
            None
        }
    }

    /// Removes the values for which it is false.
    #[inline]
    pub fn enforce(&self, store: &mut Store) -> Result<(), Conflict> {
        if self.is_inside {
            store.set_bounds(self.var, self.low, self.high)
        } else {
            store.remove_range(self.var, self.low, self.high)
        }
    }

    /// The same statement as a bound, if it is about an end of the domain, as with any Boolean.
    pub fn simplified(self, store: &Store) -> Self {
        if self.truth(store).is_some() {
            return self;
        }
        match (self.low <= store.min(self.var), self.high >= store.max(self.var), self.is_inside) {
            (true, _, true) => Self::at_most(self.var, self.high),
            (true, _, false) => Self::at_least(self.var, self.high + 1),
            (_, true, true) => Self::at_least(self.var, self.low),
            (_, true, false) => Self::at_most(self.var, self.low - 1),
            _ => self,
        }
    }
}

impl Not for Atom {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { is_inside: !self.is_inside, ..self }
    }
}

impl From<Literal> for Atom {
    #[inline]
    fn from(literal: Literal) -> Self {
        Self { is_inside: literal.is_positive(), ..Self::equals(literal.var(), literal.value()) }
    }
}
