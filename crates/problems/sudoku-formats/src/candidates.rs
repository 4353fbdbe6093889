//! What a search for candidates has found, as the writers of text and of pictures take it.

use arcwise_core::{Domain, Status, Var};
use arcwise_sudoku::Candidates;
use itertools::Itertools;

/// What is written before, or in place of, candidates that are not a plain answer.
pub(crate) fn verdict(candidates: &Candidates) -> Option<&'static str> {
    match candidates.status() {
        Status::Exhausted => candidates.is_unsolvable().then_some("unsolvable"),
        _ => Some("timeout"),
    }
}

/// The values of a cell that are not ruled out, ascending, each with whether it is proved.
pub(crate) fn of_cell(candidates: &Candidates, index: usize) -> Vec<(u8, bool)> {
    let unknown = candidates.unknown(Var::new(index));
    let proved = candidates.proved().get(index).into_iter().flat_map(Domain::iter);
    let unknown = unknown.iter().map(|value| (value as u8, false));
    proved.map(|value| (value as u8, true)).merge(unknown).collect()
}
