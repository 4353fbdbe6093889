//! The writes to a store. Each saves the old domain on the trail and reports the change.

use super::slot::{Slot, bits_of_range, bits_through, rebase};
use super::{Change, Conflict, Events, Store};
use crate::Var;

impl Store {
    #[inline]
    pub(super) fn set_bounds(&mut self, var: Var, low: i64, high: i64) -> Result<(), Conflict> {
        let slot = self.slot(var);
        if low <= slot.min && high >= slot.max {
            return Ok(());
        }
        self.shrink_bounds(var, low.max(slot.min), high.min(slot.max))
    }

    /// `low..=high` is empty or strictly inside the present bounds.
    pub(super) fn shrink_bounds(&mut self, var: Var, low: i64, high: i64) -> Result<(), Conflict> {
        let slot = *self.slot(var);
        if low > high {
            return Err(Conflict);
        }
        if slot.is_narrow() {
            return self.shrink_narrow(var, bits_of_range(low, high));
        }
        let (mut low, mut high, mut bits, mut missing) = (low, high, 0, 0);
        if slot.bits != 0 {
            let holes = &self.holes[var.index()];
            (low, high) = (holes.skip_up(low), holes.skip_down(high));
            if low > high {
                return Err(Conflict);
            }
            if high.abs_diff(low) < 64 {
                missing = holes.window(low);
            } else {
                bits = slot.bits - holes.count(slot.min, low) - holes.count(high, slot.max);
            }
        }
        if high.abs_diff(low) < 64 {
            bits = (bits_through(high.abs_diff(low)) & !missing).rotate_left(low as u32);
        }
        let below = if low > slot.min { bits_of_range(slot.min, low - 1) } else { 0 };
        let above = if high < slot.max { bits_of_range(high + 1, slot.max) } else { 0 };
        self.commit(var, low, high, bits, below | above);
        Ok(())
    }

    pub(super) fn remove_range(&mut self, var: Var, low: i64, high: i64) -> Result<(), Conflict> {
        let slot = *self.slot(var);
        let (low, high) = (low.max(slot.min), high.min(slot.max));
        if low > high {
            return Ok(());
        }
        let lost = bits_of_range(low, high);
        if slot.is_narrow() {
            return if slot.bits & lost == 0 { Ok(()) } else { self.shrink_narrow(var, !lost) };
        }
        match (low == slot.min, high == slot.max) {
            (true, true) => Err(Conflict),
            (true, false) => self.shrink_bounds(var, high + 1, slot.max),
            (false, true) => self.shrink_bounds(var, slot.min, low - 1),
            (false, false) => {
                let log = |step| self.hole_trail.push((var, step));
                let added = self.holes[var.index()].insert(low, high, log);
                if added > 0 {
                    self.commit(var, slot.min, slot.max, slot.bits + added, lost);
                }
                Ok(())
            }
        }
    }

    pub(super) fn remove_window(
        &mut self,
        var: Var,
        start: i64,
        unwanted: u64,
    ) -> Result<(), Conflict> {
        let slot = self.slot(var);
        if !slot.is_narrow() {
            return self.remove_runs(var, start, unwanted & self.window(var, start));
        }
        let lost = rebase(unwanted, start, slot.min).rotate_left(slot.min as u32);
        if slot.bits & lost == 0 { Ok(()) } else { self.shrink_narrow(var, !lost) }
    }

    fn remove_runs(&mut self, var: Var, start: i64, mut unwanted: u64) -> Result<(), Conflict> {
        while unwanted != 0 {
            let first = unwanted.trailing_zeros();
            let last = first + (unwanted >> first).trailing_ones() - 1;
            self.remove_range(var, start + i64::from(first), start + i64::from(last))?;
            unwanted &= u64::MAX << last << 1;
        }
        Ok(())
    }

    /// The domain is narrow, and `kept` (by value modulo 64) leaves out at least one value.
    #[inline(always)]
    pub(super) fn shrink_narrow(&mut self, var: Var, kept: u64) -> Result<(), Conflict> {
        let slot = self.slot(var);
        let bits = slot.bits & kept;
        let above_min = bits.rotate_right(slot.min as u32);
        let last = above_min.checked_ilog2().ok_or(Conflict)?;
        let min = slot.min + i64::from(above_min.trailing_zeros());
        self.commit(var, min, slot.min + i64::from(last), bits, slot.bits & !kept);
        Ok(())
    }

    /// The domain lies in 0..=63, and `kept` leaves out at least one value.
    pub(super) fn shrink_mask(&mut self, var: Var, kept: u64) -> Result<(), Conflict> {
        let before = self.slot(var).bits;
        let bits = before & kept;
        let max = bits.checked_ilog2().ok_or(Conflict)?;
        self.commit(var, bits.trailing_zeros().into(), max.into(), bits, before & !kept);
        Ok(())
    }

    #[inline(always)]
    fn commit(&mut self, var: Var, min: i64, max: i64, bits: u64, lost: u64) {
        let slot = &mut self.slots[var.index()];
        let before = std::mem::replace(slot, Slot { min, max, bits, saved_at: self.level, var });
        // A slot is saved once a level. Pushing and cutting back avoids an unpredictable branch.
        let saved = self.slot_trail.len() + usize::from(before.saved_at != self.level);
        self.slot_trail.push(before);
        self.slot_trail.truncate(saved);
        let events = Events::of(min != before.min, max != before.max, min == max);
        self.changes.push(Change { var, events, lost });
    }
}
