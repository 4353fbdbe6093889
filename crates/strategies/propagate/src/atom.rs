//! A statement about one variable: a literal of a clause, a condition, or a decision.

use crate::Decision;
use crate::engine::Wake;
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Literal, Store, Var};
use std::ops::Not;

/// Says that a variable lies inside `low..=high`, or outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Atom {
    pub var: Var,
    low: i64,
    high: i64,
    is_inside: bool,
}

impl Atom {
    pub fn equals(var: Var, value: i64) -> Self {
        Self { var, low: value, high: value, is_inside: true }
    }

    pub fn at_most(var: Var, high: i64) -> Self {
        Self { var, low: i64::MIN, high, is_inside: true }
    }

    pub fn at_least(var: Var, low: i64) -> Self {
        Self { var, low, high: i64::MAX, is_inside: true }
    }

    /// Whether it holds, if the domain already settles that.
    #[inline]
    pub fn truth(&self, store: &Store) -> Option<bool> {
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

    #[inline]
    pub fn enforce(&self, store: &mut SearchStore) -> Result<(), Conflict> {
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

    /// The change that can make it false.
    pub fn falsified_by(&self) -> (Var, Wake) {
        let wake = match (self.low == self.high, self.low == i64::MIN, self.is_inside) {
            (true, _, true) => Wake::Loses(self.low),
            (true, _, false) => Wake::Becomes(self.low),
            (false, true, true) | (false, false, false) => Wake::MinRises,
            (false, true, false) | (false, false, true) => Wake::MaxFalls,
        };
        (self.var, wake)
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
    fn from(literal: Literal) -> Self {
        Self { is_inside: literal.is_positive(), ..Self::equals(literal.var(), literal.value()) }
    }
}

impl From<Decision> for Atom {
    fn from(decision: Decision) -> Self {
        match decision {
            Decision::Equal(var, value) => Self::equals(var, value),
            Decision::NotEqual(var, value) => !Self::equals(var, value),
            Decision::AtMost(var, value) => Self::at_most(var, value),
            Decision::AtLeast(var, value) => Self::at_least(var, value),
        }
    }
}
