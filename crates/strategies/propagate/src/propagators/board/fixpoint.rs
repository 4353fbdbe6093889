//! One run of a board: naked and hidden singles, locked candidates, and the queue of its sums.

use super::sums::SumSet;
use super::{Bitset, Board};
use crate::bits::bits;
use crate::engine::{MOST_GROUPS, MOST_VALUES, Position};
use arcwise_core::Conflict;
use arcwise_core::engine::SearchStore;

pub(super) struct Fixpoint<'a, const W: usize> {
    pub board: &'a Board<W>,
    position: &'a mut Position,
    /// Cells with one candidate or none, whose peers have not heard of it.
    fixed: Bitset<W>,
    /// Cells that have changed: since the sums were last woken, and before.
    stirred: Bitset<W>,
    changed: Bitset<W>,
    /// The values that have lost a place, and for each the groups in which it has.
    moved: u32,
    moved_in: [u64; MOST_VALUES],
    waiting: SumSet,
    /// The work so far, in runs of a small propagator.
    pub steps: u64,
    /// The group or sum that was looked at last.
    pub culprit: usize,
}

impl<'a, const W: usize> Fixpoint<'a, W> {
    /// Unless it `is_new`, `position` is a fixpoint.
    #[inline(always)]
    pub fn new(board: &'a Board<W>, position: &'a mut Position, is_new: bool) -> Self {
        let mut fixpoint = Self {
            board,
            position,
            fixed: Bitset::EMPTY,
            stirred: Bitset::EMPTY,
            changed: Bitset::EMPTY,
            moved: 0,
            moved_in: [0; MOST_VALUES],
            waiting: Bitset::EMPTY,
            steps: 0,
            culprit: 0,
        };
        if is_new {
            fixpoint.waiting = (0..board.sums.len()).map(|sum| sum as u8).collect();
        }
        fixpoint
    }

    #[inline(always)]
    pub fn candidates(&self, cell: u8) -> u16 {
        self.position.candidates[usize::from(cell)]
    }

    #[inline(always)]
    fn places(&self, value: usize) -> Bitset<W> {
        Bitset(std::array::from_fn(|word| self.position.places[value % MOST_VALUES][word]))
    }

    #[inline(always)]
    fn drop_places(&mut self, value: usize, cells: Bitset<W>) {
        let rest = self.places(value) - cells;
        self.position.places[value % MOST_VALUES][..W].copy_from_slice(&rest.0);
    }

    /// The cells that the store should hear of: all that have changed or, with `false`, the fixed ones.
    pub fn news(&self, is_complete: bool) -> Bitset<W> {
        let changed = self.changed | self.stirred;
        match is_complete {
            true => changed,
            false => {
                (0..MOST_VALUES).fold(changed, |cells, value| cells - self.places(value))
                    | self.fixed
            }
        }
    }

    /// Follows what others have removed from the store.
    #[inline(always)]
    pub fn read(&mut self, store: &SearchStore) {
        let board = self.board;
        for (cell, &var) in board.variables.iter().enumerate() {
            self.keep(cell as u8, store.residues(var).rotate_right(board.base as u32) as u16);
        }
    }

    /// Removes the candidates of `cell` that are not `kept`. If none is left, that shows later.
    #[inline(always)]
    pub fn keep(&mut self, cell: u8, kept: u16) {
        if self.candidates(cell) & !kept != 0 {
            self.narrow(cell, kept);
        }
    }

    fn narrow(&mut self, cell: u8, kept: u16) {
        let (before, own) = (self.candidates(cell), &self.board.cells[usize::from(cell)]);
        let (left, lost) = (before & kept, before & !kept);
        self.position.candidates[usize::from(cell)] = left;
        for value in bits(lost.into()) {
            self.drop_places(value, own.alone);
            self.moved_in[value % MOST_VALUES] |= own.groups;
        }
        self.moved |= u32::from(lost);
        self.stirred |= own.alone;
        self.fixed |= own.alone.when(left & left.wrapping_sub(1) == 0);
    }

    /// Removes `value` from `cells`, which are among its places.
    #[inline(always)]
    fn remove(&mut self, value: usize, cells: Bitset<W>) {
        self.drop_places(value, cells);
        self.stirred |= cells;
        let (mut groups, mut fixed) = (0, self.fixed);
        for cell in cells.members() {
            let (own, left) = (&self.board.cells[usize::from(cell)], self.candidates(cell));
            let left = left & !(1 << value);
            self.position.candidates[usize::from(cell)] = left;
            groups |= own.groups;
            fixed |= own.alone.when(left & left.wrapping_sub(1) == 0);
        }
        self.fixed = fixed;
        self.moved_in[value % MOST_VALUES] |= groups;
        self.moved |= 1 << value;
    }

    /// Cheap reasoning comes first: the groups, then the cages, then short sums.
    pub fn reach(&mut self) -> Result<(), Conflict> {
        loop {
            self.settle_groups()?;
            self.wake_sums();
            let Some(number) = self.waiting.pop() else { return Ok(()) };
            let (own, sum) = (Bitset::of(number), &self.board.sums[usize::from(number)]);
            (self.culprit, self.steps) = (MOST_GROUPS + usize::from(number), self.steps + 1);
            self.filter(sum)?;
            // A second run would find next to nothing.
            if sum.cage.is_some() && self.fixed.is_empty() {
                self.wake_sums();
                self.waiting = self.waiting - own;
            }
        }
    }

    #[inline(always)]
    fn wake_sums(&mut self) {
        self.changed |= self.stirred;
        if !self.board.sums.is_empty() {
            for cell in std::mem::replace(&mut self.stirred, Bitset::EMPTY).members() {
                self.waiting |= self.board.sums_of[usize::from(cell)];
            }
        }
    }

    /// Afterwards, no open cell has the value of a fixed peer.
    #[inline(always)]
    fn settle_groups(&mut self) -> Result<(), Conflict> {
        let (board, mut round) = (self.board, 0);
        loop {
            while let Some(cell) = self.fixed.pop() {
                self.place(cell)?;
            }
            if self.moved == 0 {
                return Ok(());
            }
            round = if round == 0 { self.moved } else { round };
            let value = round.trailing_zeros() as usize % MOST_VALUES;
            (round, self.moved) = (round & (round - 1), self.moved & !(1 << value));
            let groups = std::mem::take(&mut self.moved_in[value]) & self.position.wanting[value];
            let (places, mut confined) = (self.places(value), 0);
            for group in bits(groups) {
                let own = places & board.groups[group % MOST_GROUPS];
                let is_confined = (own - board.cells[usize::from(own.first())].aligned).is_empty();
                confined |= u64::from(is_confined) << group;
            }
            for group in bits(confined) {
                self.culprit = group;
                let others =
                    self.confine(value, board.groups[group % MOST_GROUPS])? & !(1 << group);
                // Another group now has just the same places, and may as well follow them alone.
                let wanting = &mut self.position.wanting[value];
                *wanting &= !(u64::from(others & *wanting != 0) << group) | board.cages;
            }
            self.steps += 1;
        }
    }

    /// Takes the value of a fixed cell from its peers, and the cell from the value's places.
    #[inline(always)]
    fn place(&mut self, cell: u8) -> Result<(), Conflict> {
        let (own, candidates) = (&self.board.cells[usize::from(cell)], self.candidates(cell));
        if candidates == 0 {
            return Err(Conflict);
        }
        let value = candidates.trailing_zeros() as usize;
        self.position.wanting[value] &= !own.groups;
        self.drop_places(value, own.alone);
        self.remove(value, self.places(value) & own.peers);
        Ok(())
    }

    /// One of `cells` takes `value`, and none that has been placed has it. Gives groups that hold all
    /// the places left.
    #[inline(always)]
    pub fn confine(&mut self, value: usize, cells: Bitset<W>) -> Result<u64, Conflict> {
        let (board, all) = (self.board, self.places(value));
        let places = all & cells;
        if places.rest().is_empty() {
            self.keep(places.members().next().ok_or(Conflict)?, 1 << value);
            return Ok(0);
        }
        let (mut seen, mut groups) = (all, u64::MAX);
        for cell in places.members().map(|cell| &board.cells[usize::from(cell)]) {
            (seen, groups) = (seen & cell.peers, groups & cell.groups);
        }
        if !seen.is_empty() {
            self.remove(value, seen);
        }
        for cage in bits(groups & board.cages & !self.position.wanting[value % MOST_VALUES]) {
            self.position.required[cage] |= 1 << value;
            self.position.wanting[value % MOST_VALUES] |= 1 << cage;
            self.waiting |= Bitset::of(cage as u8);
        }
        Ok(groups)
    }

    /// The values that `cage` is known to need.
    #[inline(always)]
    pub fn required(&self, cage: u8) -> u16 {
        self.position.required[usize::from(cage) % MOST_GROUPS]
    }

    /// Notes that `cage` needs `values`, which none of its placed cells has.
    #[inline(always)]
    pub fn require(&mut self, cage: u8, values: u16) {
        let new = values & !self.required(cage);
        self.position.required[usize::from(cage) % MOST_GROUPS] |= new;
        for value in bits(new.into()) {
            self.position.wanting[value % MOST_VALUES] |= 1 << cage;
            self.moved_in[value % MOST_VALUES] |= 1 << cage;
        }
        self.moved |= u32::from(new);
    }
}
