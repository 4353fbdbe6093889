//! The state of sixteen searches side by side, and the moving of one in and out.

use crate::digits::{self, ALL, Digits};
use crate::layout::Layout;
use crate::stall::Cube;
use arcwise_core::Var;
use std::ops::{BitAnd, BitOr};

pub(crate) const LANES: usize = 16;
pub(crate) const CELLS: usize = 81;
/// Three of rows, top first, then three of columns, left first.
pub(crate) const BANDS: usize = 6;

/// The triads of a band: for each of its boxes, each of its lines.
pub(crate) type Band<T> = [[T; 3]; 3];

/// For each lane, the givens of a puzzle, with 0 for an open cell.
pub(crate) type Grids<'a> = [&'a [u8; CELLS]; LANES];

/// The value of [`Board::undecided`] before a first sweep, which thus always counts as progress.
pub(crate) const NOT_SWEPT: u16 = u16::MAX;

/// A number for each lane.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Row(pub(crate) [u16; LANES]);

/// A set of lanes, a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct LaneSet(pub(crate) u16);

impl LaneSet {
    pub(crate) const ALL: Self = Self(u16::MAX);

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn contains(self, lane: usize) -> bool {
        self.0 & (1 << lane) != 0
    }

    pub(crate) fn insert(&mut self, lane: usize) {
        self.0 |= 1 << lane;
    }

    pub(crate) fn remove(&mut self, lane: usize) {
        self.0 &= !(1 << lane);
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn lanes(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lowest = (!self.is_empty()).then_some(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

impl BitAnd for LaneSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for LaneSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The state of one lane, out of the board.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) triads: [Band<Digits>; BANDS],
    undecided: u16,
    /// Filled in only if sweeps change the cells.
    cells: [Digits; CELLS],
}

impl Snapshot {
    pub(crate) const BLANK: Self =
        Self { triads: [[[0; 3]; 3]; BANDS], undecided: 0, cells: [0; CELLS] };
}

/// The state of every lane. What a sweep does to a lane depends on that lane's part alone.
pub(crate) struct Board {
    pub(crate) triads: [Band<Row>; BANDS],
    /// What the puzzle allows in each cell, row by row. Only further groups narrow it.
    pub(crate) cells: [Row; CELLS],
    /// The digits with a choice of lines in a box after the last sweep, counted over all bands.
    pub(crate) undecided: Row,
    cells_change: bool,
}

impl Board {
    pub(crate) fn new(layout: &Layout) -> Self {
        let blank = Row([0; LANES]);
        Self {
            triads: [[[blank; 3]; 3]; BANDS],
            cells: [blank; CELLS],
            undecided: blank,
            cells_change: layout.groups.is_some(),
        }
    }

    /// Puts a new puzzle in each of `lanes`, one lane at a time.
    pub(crate) fn load(&mut self, lanes: LaneSet, grids: &Grids<'_>) {
        for lane in lanes.lanes() {
            for (cell, &given) in self.cells.iter_mut().zip(grids[lane]) {
                cell.0[lane] = digits::allowed_by(given);
            }
            for triad in self.triads.as_flattened_mut().as_flattened_mut() {
                triad.0[lane] = ALL;
            }
            self.mark_unswept(lane);
        }
    }

    /// Allows only `digits` in a cell of a new puzzle, if there is such a cell.
    pub(crate) fn restrict(&mut self, lane: usize, cell: usize, digits: Digits) {
        if let Some(cell) = self.cells.get_mut(cell) {
            cell.0[lane] &= digits;
        }
    }

    /// Gives lane `to` the puzzle of lane `from`, ready for one of its snapshots.
    pub(crate) fn share_puzzle(&mut self, from: usize, to: usize) {
        for cell in &mut self.cells {
            cell.0[to % LANES] = cell.0[from % LANES];
        }
    }

    pub(crate) fn mark_unswept(&mut self, lane: usize) {
        self.undecided.0[lane] = NOT_SWEPT;
    }

    pub(crate) fn save(&self, lane: usize, snapshot: &mut Snapshot) {
        let triads = snapshot.triads.as_flattened_mut().as_flattened_mut();
        read_lane(self.triads.as_flattened().as_flattened(), lane, triads);
        snapshot.undecided = self.undecided.0[lane];
        if self.cells_change {
            read_lane(&self.cells, lane, &mut snapshot.cells);
        }
    }

    /// Returns `lane` to a snapshot of the puzzle that it holds.
    pub(crate) fn restore(&mut self, lane: usize, snapshot: &Snapshot) {
        let triads = snapshot.triads.as_flattened().as_flattened();
        write_lane(self.triads.as_flattened_mut().as_flattened_mut(), lane, triads);
        self.undecided.0[lane] = snapshot.undecided;
        if self.cells_change {
            write_lane(&mut self.cells, lane, &snapshot.cells);
        }
    }

    /// The triads of one band in `lane`.
    pub(crate) fn band(&self, lane: usize, band: usize) -> Band<Digits> {
        let mut triads = Band::default();
        read_lane(self.triads[band].as_flattened(), lane, triads.as_flattened_mut());
        triads
    }

    /// The candidates of each cell in `lane`.
    pub(crate) fn cube(&self, lane: usize) -> Cube {
        let candidates = |cell: usize| {
            let (row, column) = (cell / 9, cell % 9);
            let across = self.triads[row / 3][column / 3][row % 3].0[lane];
            let down = self.triads[3 + column / 3][row / 3][column % 3].0[lane];
            let allowed = self.cells[cell].0[lane] & across & down;
            let values = (1..).zip(digits::EACH).filter(|(_, digit)| allowed & digit != 0);
            (Var::new(cell), values.map(|(value, _): (i64, _)| value).collect())
        };
        (0..CELLS).map(candidates).collect()
    }

    /// Reads the digits of a solved lane, row by row.
    pub(crate) fn read_solution<T: From<u8>>(&self, lane: usize, solution: &mut [T; CELLS]) {
        let lane = lane % LANES;
        for (box_row, rows) in solution.as_chunks_mut::<27>().0.iter_mut().enumerate() {
            for box_column in 0..3 {
                let across = &self.triads[box_row][box_column];
                let down = &self.triads[3 + box_column][box_row];
                for place in 0..9 {
                    let (row, column) = (place / 3, place % 3);
                    let digit = digits::only(across[row].0[lane] & down[column].0[lane]);
                    rows[row * 9 + box_column * 3 + column] = digit.into();
                }
            }
        }
    }
}

// In this file, `% LANES` only spares each access a check of its bounds.
#[inline(always)]
fn read_lane(rows: &[Row], lane: usize, values: &mut [u16]) {
    for (row, value) in rows.iter().zip(values) {
        *value = row.0[lane % LANES];
    }
}

#[inline(always)]
fn write_lane(rows: &mut [Row], lane: usize, values: &[u16]) {
    for (row, &value) in rows.iter_mut().zip(values) {
        row.0[lane % LANES] = value;
    }
}
