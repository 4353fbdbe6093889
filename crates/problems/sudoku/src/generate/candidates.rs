//! The values that each cell may still take, and the singles that follow from them.
//!
//! Grading and random boards use this, not a strategy, so that tuning a strategy changes neither a
//! puzzle's grade nor what a seed gives.

use super::layout::{Layout, OtherRule};
use crate::constraints::mask::{self, is_single};
use arcwise_core::Conflict;

/// A cell is filled when it has one candidate. After a [`Conflict`] the contents mean nothing.
#[derive(Clone)]
pub(super) struct Candidates<'a> {
    pub(super) layout: &'a Layout,
    masks: Vec<u64>,
    /// Cells that were filled, but whose consequences are yet to be drawn.
    pending: Vec<usize>,
}

impl<'a> Candidates<'a> {
    /// The grid of `clues`, with 0 for a blank, before any inference.
    pub(super) fn new(layout: &'a Layout, clues: &[u8]) -> Result<Self, Conflict> {
        let mask = |&clue: &u8| if clue == 0 { layout.all_values } else { 1 << clue };
        let pending = (0..clues.len()).filter(|&cell| clues[cell] != 0).collect();
        let mut grid = Self { layout, masks: clues.iter().map(mask).collect(), pending };
        // No filled cell would ever wake these.
        for rule in layout.others.iter().filter(|rule| rule.cells.len() < 2) {
            grid.apply_rule(rule)?;
        }
        Ok(grid)
    }

    pub(super) fn masks(&self) -> &[u64] {
        &self.masks
    }

    pub(super) fn is_filled(&self, cell: usize) -> bool {
        is_single(self.masks[cell])
    }

    /// The value of each cell of a full grid.
    pub(super) fn values(&self) -> Vec<u8> {
        self.masks.iter().map(|mask| mask.trailing_zeros() as u8).collect()
    }

    /// Goes back to an earlier copy of [`masks`](Self::masks), taken when no single was left.
    pub(super) fn restore(&mut self, masks: &[u64]) {
        self.masks.copy_from_slice(masks);
        self.pending.clear();
    }

    /// Strikes from `cell` the values that are not in `allowed`.
    #[inline]
    pub(super) fn retain(&mut self, cell: usize, allowed: u64) -> Result<(), Conflict> {
        let before = self.masks[cell];
        let after = before & allowed;
        self.masks[cell] = after;
        // One branch that is seldom taken costs far less than two that are hard to predict.
        if (after != before) & is_single(after) {
            if after == 0 {
                return Err(Conflict);
            }
            self.pending.push(cell);
        }
        Ok(())
    }

    /// Fills `cell` with `value`, and then the singles that follow.
    pub(super) fn guess(&mut self, cell: usize, value: usize) -> Result<(), Conflict> {
        self.retain(cell, 1 << value)?;
        self.fill_singles()
    }

    /// Fills naked and hidden singles until there are none.
    pub(super) fn fill_singles(&mut self) -> Result<(), Conflict> {
        loop {
            self.fill_naked_singles()?;
            self.find_hidden_singles()?;
            if self.pending.is_empty() {
                return Ok(());
            }
        }
    }

    fn fill_naked_singles(&mut self) -> Result<(), Conflict> {
        let layout = self.layout;
        while let Some(cell) = self.pending.pop() {
            let other_values = !self.masks[cell];
            for &peer in &layout.cells[cell].peers {
                self.retain(peer, other_values)?;
            }
            for rule in layout.cells[cell].others.iter().map(|&rule| &layout.others[rule]) {
                if rule.cells.iter().filter(|&&cell| !self.is_filled(cell)).nth(1).is_none() {
                    self.apply_rule(rule)?;
                }
            }
        }
        Ok(())
    }

    fn find_hidden_singles(&mut self) -> Result<(), Conflict> {
        let layout = self.layout;
        for house in layout.houses() {
            let (mut once, mut twice, mut filled) = (0, 0, 0);
            for mask in house.iter().map(|&cell| self.masks[cell]) {
                twice |= once & mask;
                once |= mask;
                filled |= if is_single(mask) { mask } else { 0 };
            }
            if once != layout.all_values {
                return Err(Conflict);
            }
            for value in mask::values(once & !twice & !filled) {
                let place = house.iter().find(|&&cell| self.masks[cell] >> value & 1 == 1);
                self.retain(*place.ok_or(Conflict)?, 1 << value)?;
            }
        }
        Ok(())
    }

    /// In how many ways the cells of `rule` can be filled from their candidates.
    pub(super) fn combinations(&self, rule: &OtherRule) -> u64 {
        let counts = rule.cells.iter().map(|&cell| u64::from(self.masks[cell].count_ones()));
        counts.fold(1, u64::saturating_mul)
    }

    /// Tries every one of the [`combinations`](Self::combinations), and strikes the candidates
    /// that are in none which satisfies `rule`.
    pub(super) fn apply_rule(&mut self, rule: &OtherRule) -> Result<(), Conflict> {
        let scope = rule.constraint.scope();
        let mut values = vec![0; scope.len()];
        let mut supported = vec![0; rule.cells.len()];
        // An odometer: the lowest bit of each wheel is the value that its cell now has.
        let mut wheels: Vec<u64> = rule.cells.iter().map(|&cell| self.masks[cell]).collect();
        let mut can_hold = false;
        loop {
            for (value, var) in values.iter_mut().zip(scope) {
                let wheel = rule.cells.partition_point(|&cell| cell < var.index());
                *value = wheels[wheel].trailing_zeros().into();
            }
            if rule.constraint.is_satisfied(&values) {
                can_hold = true;
                for (support, wheel) in supported.iter_mut().zip(&wheels) {
                    *support |= 1 << wheel.trailing_zeros();
                }
            }
            let Some(turning) = wheels.iter().position(|&wheel| !is_single(wheel)) else { break };
            wheels[turning] &= wheels[turning] - 1;
            (0..turning).for_each(|wheel| wheels[wheel] = self.masks[rule.cells[wheel]]);
        }
        if !can_hold {
            return Err(Conflict);
        }
        rule.cells.iter().zip(supported).try_for_each(|(&cell, values)| self.retain(cell, values))
    }
}
