//! Searches side by side, and the moving of one in and out.

use crate::digits::{self, ALL, Digits};
use crate::lane_set::LaneSet;
use crate::lanes::{Lanes, Strip};
use crate::stall::Cube;
use crate::state::{CELLS, Cells, PADDED_CELLS, STATE_SIZE, State};
use crate::tray::Tray;
use arcwise_core::{Domain, Var};
use std::mem::take;

pub(crate) const LANES: usize = 32;

/// A number for each lane.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Row(pub(crate) [u16; LANES]);

impl Row {
    pub(crate) const BLANK: Self = Self([0; LANES]);
}

/// What the puzzles of a batch need beside their triads. A puzzle is searched alike under any role
/// that can hold it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellRole {
    /// Nothing: they have only givens.
    Unused,
    /// What each cell allows, which belongs to the puzzle.
    Fixed,
    /// The same, but further groups narrow it, so it belongs to the state.
    Narrowed,
}

/// One lane, out of the board.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Snapshot {
    pub(crate) state: State<Digits>,
    pub(crate) cells: Cells<Digits>,
}

impl Snapshot {
    pub(crate) const BLANK: Self = Self { state: State([0; _]), cells: [0; _] };
}

/// A [`Snapshot`] of each lane, in trays.
struct Trays {
    state: Tray<STATE_SIZE>,
    cells: Tray<PADDED_CELLS>,
}

impl Trays {
    const BLANK: Self = Self { state: Tray::BLANK, cells: Tray::BLANK };

    /// Copies what a search changes.
    #[inline(always)]
    fn read(&self, lane: usize, role: CellRole, snapshot: &mut Snapshot) {
        self.state.read(lane, &mut snapshot.state.0);
        if role == CellRole::Narrowed {
            self.cells.read(lane, &mut snapshot.cells);
        }
    }
}

/// Every lane. What a sweep does to a lane depends on that lane's part alone.
pub(crate) struct Board {
    pub(crate) state: State<Row>,
    pub(crate) cells: Cells<Row>,
    pub(crate) role: CellRole,
    /// The first states of the next puzzles.
    pub(crate) upcoming: Tray<STATE_SIZE>,
    /// What is to enter lanes before the next sweep. Fixed cells stay here too.
    inbox: Trays,
    /// The lanes with a state in the inbox, and those with cells.
    new_states: LaneSet,
    new_cells: LaneSet,
    /// The lanes that the last sweep left stuck.
    outbox: Trays,
}

impl Board {
    pub(crate) const BLANK: Self = Self {
        state: State([Row::BLANK; _]),
        cells: [Row::BLANK; _],
        role: CellRole::Unused,
        upcoming: Tray::BLANK,
        inbox: Trays::BLANK,
        new_states: LaneSet(0),
        new_cells: LaneSet(0),
        outbox: Trays::BLANK,
    };

    /// Puts the first state at `slot` of `upcoming` in `lane`.
    #[inline]
    pub(crate) fn load(&mut self, lane: usize, slot: usize) {
        self.inbox.state.copy_lane(lane, &self.upcoming, slot);
        self.new_states.insert(lane);
    }

    /// Sets the cells of a new puzzle, which must have a role if there is any restriction.
    #[inline(always)]
    pub(crate) fn load_cells(
        &mut self,
        lane: usize,
        domains: &[(Var, Domain)],
        restrictions: &[(usize, Digits)],
    ) {
        if self.role != CellRole::Unused {
            self.send_allowed(lane, domains, restrictions);
        }
    }

    fn send_allowed(
        &mut self,
        lane: usize,
        domains: &[(Var, Domain)],
        restrictions: &[(usize, Digits)],
    ) {
        let mut cells = [ALL; _];
        let domains = domains.iter().map(|(var, domain)| (var.index(), digits::within(domain)));
        for (cell, allowed) in domains.chain(restrictions.iter().copied()) {
            if let Some(cell) = cells.get_mut(cell) {
                *cell &= allowed;
            }
        }
        self.send_cells(lane, &cells);
    }

    /// Gives lane `to` the puzzle of lane `from`, ready for one of its snapshots.
    pub(crate) fn share_puzzle(&mut self, from: usize, to: usize) {
        if self.role == CellRole::Fixed {
            self.send_cells(to, &self.fixed_cells(from));
        }
    }

    fn fixed_cells(&self, lane: usize) -> Cells<Digits> {
        let mut cells = [0; _];
        self.inbox.cells.read(lane, &mut cells);
        cells
    }

    #[inline(always)]
    fn send_cells(&mut self, lane: usize, cells: &Cells<Digits>) {
        self.inbox.cells.write(lane, cells);
        self.new_cells.insert(lane);
    }

    /// Copies what a search changes in `lane`.
    pub(crate) fn save(&self, lane: usize, snapshot: &mut Snapshot) {
        if self.new_states.contains(lane) {
            return self.inbox.read(lane, self.role, snapshot);
        }
        snapshot.state.0 = self.state.0.each_ref().map(|row| row.0[lane]);
        if self.role == CellRole::Narrowed {
            snapshot.cells = self.cells.each_ref().map(|row| row.0[lane]);
        }
    }

    /// The same but faster, for a lane that is as the last sweep left it, and stuck.
    #[inline(always)]
    pub(crate) fn save_stuck(&self, lane: usize, snapshot: &mut Snapshot) {
        self.outbox.read(lane, self.role, snapshot);
    }

    /// Returns `lane` to a snapshot of the puzzle that it holds.
    #[inline(always)]
    pub(crate) fn restore(&mut self, lane: usize, snapshot: &Snapshot) {
        self.inbox.state.write(lane, &snapshot.state.0);
        self.new_states.insert(lane);
        if self.role == CellRole::Narrowed {
            self.send_cells(lane, &snapshot.cells);
        }
    }

    #[inline(always)]
    pub(crate) fn empty_inbox<V: Lanes>(&mut self) {
        let (new_states, new_cells) = (take(&mut self.new_states), take(&mut self.new_cells));
        for strip in Strip::<V>::each() {
            V::deliver(strip, &self.inbox.state, new_states & strip.lanes(), &mut self.state.0);
            V::deliver(strip, &self.inbox.cells, new_cells & strip.lanes(), &mut self.cells);
        }
    }

    #[inline(always)]
    pub(crate) fn fill_outbox<V: Lanes>(&mut self, strip: Strip<V>, stuck: LaneSet) {
        V::fill(strip, &mut self.outbox.state, stuck, &self.state.0);
        if self.role == CellRole::Narrowed {
            V::fill(strip, &mut self.outbox.cells, stuck, &self.cells);
        }
    }

    /// The candidates of each cell in a snapshot of the puzzle that `lane` holds.
    pub(crate) fn cube(&self, lane: usize, snapshot: &Snapshot) -> Cube {
        let cells = match self.role {
            CellRole::Unused => [ALL; _],
            CellRole::Fixed => self.fixed_cells(lane),
            CellRole::Narrowed => snapshot.cells,
        };
        let candidates = |cell: usize| {
            let allowed = cells[cell] & snapshot.state.candidates(cell);
            let values = (1..).zip(digits::EACH).filter(|(_, digit)| allowed & digit != 0);
            (Var::new(cell), values.map(|(value, _): (i64, _)| value).collect())
        };
        (0..CELLS).map(candidates).collect()
    }

    /// Reads the digits of a solved lane, row by row.
    pub(crate) fn read_solution<T: From<u8>>(&self, lane: usize, solution: &mut [T; CELLS]) {
        let in_lane = |rows: &[Row; 3]| rows.each_ref().map(|row| row.0[lane % LANES]);
        for (box_row, rows) in solution.as_chunks_mut::<27>().0.iter_mut().enumerate() {
            for box_column in 0..3 {
                let across = in_lane(self.state.triads(box_row, box_column));
                let down = in_lane(self.state.triads(3 + box_column, box_row));
                for place in 0..9 {
                    let (row, column) = (place / 3, place % 3);
                    let digit = digits::only(across[row] & down[column]);
                    rows[row * 9 + box_column * 3 + column] = digit.into();
                }
            }
        }
    }
}
