//! The constraints that can only be asked whether they hold.

use crate::cover::{Cover, Mark};
use crate::lists::Lists;
use crate::values::Decoding;
use arcwise_core::{Constraint, Deadline};
use std::sync::Arc;

pub(crate) struct Checks {
    all: Vec<Arc<dyn Constraint>>,
    of_variable: Lists<u32>,
}

impl Checks {
    pub(crate) fn new(all: Vec<Arc<dyn Constraint>>, variable_count: usize) -> Self {
        let scopes = all.iter().map(|check| check.scope().iter());
        let scopes: Lists<_> = scopes.map(|scope| scope.map(|var| var.index() as u32)).collect();
        Self { of_variable: Lists::transposed(scopes.iter(), variable_count), all }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }
}

/// Asks the checks about a partial cover.
pub(crate) struct Checker<'a> {
    checks: &'a Checks,
    decoding: &'a Decoding,
    pub(crate) deadline: Deadline,
    /// Scratch space: the checks to ask, the partial scope of one, and its values.
    due: Vec<u32>,
    partial: Vec<Option<i64>>,
    values: Vec<i64>,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(checks: &'a Checks, decoding: &'a Decoding) -> Self {
        let (due, partial, values) = Default::default();
        Self { checks, decoding, deadline: Deadline::NEVER, due, partial, values }
    }

    /// Whether `cover` leaves every check a chance.
    pub(crate) fn allows(&mut self, cover: &Cover<'_>) -> bool {
        self.checks.all.iter().all(|check| self.ask(check.as_ref(), cover))
    }

    /// The same, given that it did so at `mark`.
    pub(crate) fn allows_since(&mut self, mark: Mark, cover: &Cover<'_>) -> bool {
        let (Checks { all, of_variable }, choices) = (self.checks, &self.decoding.choices);
        let made = cover.chosen_since(mark).iter().filter(|&&o| (o as usize) < choices.count());
        self.due.clear();
        self.due.extend(made.flat_map(|&choice| &of_variable[choices.var(choice).index() as u32]));
        self.due.sort_unstable();
        self.due.dedup();
        (0..self.due.len()).all(|place| self.ask(all[self.due[place] as usize].as_ref(), cover))
    }

    /// A check may take any time, so none is asked past the deadline.
    fn ask(&mut self, check: &dyn Constraint, cover: &Cover<'_>) -> bool {
        if self.deadline.has_passed() {
            return true;
        }
        self.partial.clear();
        self.partial.extend(check.scope().iter().map(|&var| self.decoding.value(var, cover)));
        self.values.clear();
        self.values.extend(self.partial.iter().flatten());
        if self.values.len() == self.partial.len() {
            check.is_satisfied(&self.values)
        } else {
            check.is_possible(&self.partial)
        }
    }
}
