//! The state that a puzzle starts from.
//!
//! Each given is struck from the four triads of its box that miss its cell. That makes it a hidden
//! single, so the cell itself need not be told.

use crate::digits::{self, ALL, Digits};
use crate::state::{CELLS, STATE_SIZE, State};
use crate::tray::Tray;
use arcwise_core::Givens;

/// The givens of a puzzle, row by row, with 0 for an open cell.
pub(crate) type Grid = [u8; CELLS];

/// The value of [`State::undecided`] before a first sweep, which thus always counts as progress.
pub(crate) const NOT_SWEPT: u16 = u16::MAX;

/// What a given byte leaves to the other cells of its box: nothing, if it is no digit.
#[cfg(target_arch = "x86_64")]
#[inline]
pub(crate) fn left_by(given: u8) -> Digits {
    // Its set for the next column.
    (LEFT[0][given as usize] >> 16) as Digits
}

/// For each column of a box and each byte given there, four sets of 16 bits. From the lowest: what it
/// leaves to each triad down, and to a triad across another row.
static LEFT: [[u64; 256]; 3] = {
    let (mut table, mut entry) = ([[0; 256]; 3], 0);
    while entry < 3 * 256 {
        let (column, given) = (entry / 256, entry % 256);
        let left = match given {
            0 => ALL,
            1..=9 => ALL & !digits::EACH[given - 1],
            _ => 0,
        };
        let everywhere = left as u64 * 0x0001_0001_0001_0001;
        table[column][given] = everywhere | (ALL as u64) << (16 * column);
        entry += 1;
    }
    table
};

/// Puts the first states of a puzzle for each lane, or fewer, in `tray`, one at a time.
pub(crate) fn first_states(puzzles: &[Givens<'_>], tray: &mut Tray<STATE_SIZE>) {
    for (slot, givens) in puzzles.iter().enumerate() {
        let (mut grid, bytes) = ([0; CELLS], givens.bytes());
        let length = bytes.len().min(CELLS);
        grid[..length].copy_from_slice(&bytes[..length]);
        tray.write(slot, &first_state(&grid).0);
    }
}

fn first_state(grid: &Grid) -> State<Digits> {
    let mut state = State([0; _]);
    for (box_row, rows) in grid.as_chunks::<27>().0.iter().enumerate() {
        for box_column in 0..3 {
            let left = |row: usize, column: usize| {
                LEFT[column][usize::from(rows[row * 9 + box_column * 3 + column])]
            };
            let [top, middle, bottom] =
                [0, 1, 2].map(|row| left(row, 0) & left(row, 1) & left(row, 2));
            *state.triads_mut(box_row, box_column) =
                [middle & bottom, top & bottom, top & middle].map(|sets| (sets >> 48) as Digits);
            *state.triads_mut(3 + box_column, box_row) =
                [0, 16, 32].map(|shift| ((top & middle & bottom) >> shift) as Digits);
        }
    }
    *state.undecided() = NOT_SWEPT;
    state
}
