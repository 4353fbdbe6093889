//! Randomised search for a full board.

use super::GenerateError;
use super::candidates::Candidates;
use super::dig::Site;
use super::layout::Layout;
use super::oracle::{Answer, Oracle};
use crate::constraints::mask::{self, is_single};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

/// An early bad guess can take very long to undo, so a search starts afresh after this many.
const DEAD_ENDS_PER_START: usize = 100;
const STARTS: usize = 64;

/// After this many tests that gave up, [`guided`] settles for the board that it has.
const MOST_GIVE_UPS: usize = 8;

/// A random board. Any valid one can appear.
pub(super) fn random_board(
    site: &Site,
    oracle: &mut Oracle<'_>,
    rng: &mut impl Rng,
) -> Result<Vec<u8>, GenerateError> {
    for _ in 0..STARTS {
        oracle.check_time()?;
        if let Some(board) = guessed(&site.layout, rng) {
            return Ok(board);
        }
    }
    guided(site, oracle, rng)
}

/// For rules too tight to meet by guessing.
///
/// Fills the cells in random order, each with a random value among those that the strategy says
/// leave a solution. Its latest solution only saves a question, so any strategy gives the same.
pub(super) fn guided(
    Site { layout, budget, .. }: &Site,
    oracle: &mut Oracle<'_>,
    rng: &mut impl Rng,
) -> Result<Vec<u8>, GenerateError> {
    let mut clues = vec![0; layout.cells.len()];
    let mut values: Vec<u8> = (1..=layout.size as u8).collect();
    if layout.others.is_empty() {
        // The values are mere labels, so one house may be filled in any way. That spares the
        // strategy from meeting each dead end again under every relabelling.
        let peers = |house: &&[usize]| house.iter().map(|&at| layout.cells[at].peers.len()).sum();
        let tightest = layout.houses().max_by_key::<usize, _>(peers).unwrap_or_default();
        values.shuffle(rng);
        tightest.iter().zip(&values).for_each(|(&cell, &value)| clues[cell] = value);
    }
    let mut board = match oracle.solve(&clues, budget.first_board_nodes)? {
        Answer::Solvable(board) => board,
        Answer::Unsolvable => return Err(GenerateError::NoBoard),
        Answer::GaveUp => return Err(GenerateError::NoBoardFound),
    };
    let mut cells: Vec<usize> = (0..clues.len()).filter(|&cell| clues[cell] == 0).collect();
    let mut give_ups = 0;
    cells.shuffle(rng);
    for cell in cells {
        values.shuffle(rng);
        let known = board[cell];
        for &value in values.iter().take_while(|&&value| value != known) {
            if layout.cells[cell].peers.iter().any(|&peer| clues[peer] == value) {
                continue;
            }
            clues[cell] = value;
            match oracle.solve(&clues, budget.value_nodes)? {
                Answer::Solvable(other) => {
                    board = other;
                    break;
                }
                Answer::Unsolvable => {}
                Answer::GaveUp if give_ups == MOST_GIVE_UPS => return Ok(board),
                Answer::GaveUp => give_ups += 1,
            }
        }
        clues[cell] = board[cell];
    }
    Ok(board)
}

/// Random guesses with backtracking, unless there are too many dead ends on the way.
fn guessed(layout: &Layout, rng: &mut impl Rng) -> Option<Vec<u8>> {
    let mut grid = Candidates::new(layout, &vec![0; layout.cells.len()]).ok()?;
    let mut state = grid.fill_singles();
    let mut guesses = Vec::new();
    // The grid as it was before each guess, end to end.
    let mut saved = Vec::new();
    for _ in 0..DEAD_ENDS_PER_START {
        while state.is_ok() {
            let Some(cell) = tightest_cell(grid.masks()) else { return Some(grid.values()) };
            let candidates = grid.masks()[cell];
            let choice = rng.random_range(0..candidates.count_ones());
            let value = mask::values(candidates).nth(choice as usize)?;
            guesses.push((cell, value));
            saved.extend_from_slice(grid.masks());
            state = grid.guess(cell, value);
        }
        let (cell, value) = guesses.pop()?;
        let start = guesses.len() * layout.cells.len();
        grid.restore(&saved[start..]);
        saved.truncate(start);
        state = grid.retain(cell, !(1 << value)).and_then(|()| grid.fill_singles());
    }
    None
}

/// The first of the open cells that have the fewest candidates.
fn tightest_cell(masks: &[u64]) -> Option<usize> {
    let mut tightest = (u32::MAX, None);
    for (cell, &mask) in masks.iter().enumerate().filter(|(_, mask)| !is_single(**mask)) {
        match mask.count_ones() {
            2 => return Some(cell),
            count if count < tightest.0 => tightest = (count, Some(cell)),
            _ => {}
        }
    }
    tightest.1
}
