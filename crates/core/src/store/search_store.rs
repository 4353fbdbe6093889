//! A store with levels to go back to.

use super::{Change, Conflict, Store};
use crate::{Deadline, Var};
use std::ops::{Deref, DerefMut};

/// A [`Store`] that can backtrack. It dereferences to the store that propagators are given.
#[derive(Clone)]
pub struct SearchStore {
    store: Store,
    /// The lengths of the two trails at the start of each open level.
    marks: Vec<(usize, usize)>,
}

impl SearchStore {
    /// Starts at level 0, where changes last for good.
    pub fn new(store: Store) -> Self {
        Self { store, marks: Vec::new() }
    }

    /// How many variables there are.
    #[inline]
    pub fn variable_count(&self) -> usize {
        self.store.slots.len()
    }

    /// Tells [`Store::require`] that no two of `group` are equal in any solution.
    pub fn add_all_different(&mut self, group: &[Var]) {
        self.store.disequalities.add_group(group, self.store.slots.len());
    }

    /// Sets what [`Store::deadline`] gives.
    #[inline]
    pub fn set_deadline(&mut self, deadline: Deadline) {
        self.store.deadline = deadline;
    }

    /// Opens a level.
    #[inline]
    pub fn push_level(&mut self) {
        self.marks.push((self.store.slot_trail.len(), self.store.hole_trail.len()));
        self.store.level += 1;
    }

    /// Undoes and closes the latest level, if one is open, and clears the log of changes.
    #[inline]
    pub fn pop_level(&mut self) {
        let store = &mut self.store;
        store.changes.clear();
        let Some((slots, holes)) = self.marks.pop() else { return };
        store.level -= 1;
        // A level saves each slot once, so their order does not matter.
        for saved in &store.slot_trail[slots..] {
            store.slots[saved.var.index()] = *saved;
        }
        store.slot_trail.truncate(slots);
        if store.hole_trail.len() > holes {
            for (var, step) in store.hole_trail.drain(holes..).rev() {
                store.holes[var.index()].undo(step);
            }
        }
    }

    /// The changes since the log was last cleared, oldest first.
    #[inline]
    pub fn changes(&self) -> &[Change] {
        &self.store.changes
    }

    /// Empties the log of changes.
    #[inline]
    pub fn clear_changes(&mut self) {
        self.store.changes.clear();
    }

    /// The maximal runs of consecutive values of `var`, ascending and inclusive.
    pub fn runs(&self, var: Var) -> impl Iterator<Item = (i64, i64)> + '_ {
        let slot = self.slot(var);
        let run_from = move |low: i64| match slot.bits {
            0 => (low, slot.max),
            _ if slot.is_narrow() => {
                (low, low + i64::from(self.window(var, low).trailing_ones() - 1))
            }
            _ => (low, self.store.holes[var.index()].end_of_run(low, slot.max)),
        };
        std::iter::successors(Some(run_from(slot.min)), move |run| {
            self.at_least(var, run.1.checked_add(1)?).map(run_from)
        })
    }

    /// The smallest value of `var` that is not below `bound`.
    #[inline]
    pub fn at_least(&self, var: Var, bound: i64) -> Option<i64> {
        self.store.at_least(var, bound)
    }

    /// 64 values at once: bit `i` is set if `var` may be `start + i`.
    #[inline]
    pub fn window(&self, var: Var, start: i64) -> u64 {
        self.store.window(var, start)
    }

    /// Removes `start + i` for each bit `i` that is set in `unwanted`.
    #[inline]
    pub fn remove_window(&mut self, var: Var, start: i64, unwanted: u64) -> Result<(), Conflict> {
        if unwanted == 0 { Ok(()) } else { self.store.remove_window(var, start, unwanted) }
    }

    /// Bit `v mod 64` for each value `v` of `var`, whose bounds must be less than 64 apart.
    #[inline]
    pub fn residues(&self, var: Var) -> u64 {
        debug_assert!(self.slot(var).is_narrow());
        self.slot(var).bits
    }

    /// Keeps the values whose [residue](Self::residues) is in `kept`, which must leave out some.
    #[inline(always)]
    pub fn shrink_residues(&mut self, var: Var, kept: u64) -> Result<(), Conflict> {
        debug_assert!(self.residues(var) & !kept != 0);
        self.store.shrink_narrow(var, kept)
    }

    /// Removes the values outside `low..=high`.
    #[inline]
    pub fn set_bounds(&mut self, var: Var, low: i64, high: i64) -> Result<(), Conflict> {
        self.store.set_bounds(var, low, high)
    }
}

impl Deref for SearchStore {
    type Target = Store;

    #[inline]
    fn deref(&self) -> &Store {
        &self.store
    }
}

impl DerefMut for SearchStore {
    #[inline]
    fn deref_mut(&mut self) -> &mut Store {
        &mut self.store
    }
}
