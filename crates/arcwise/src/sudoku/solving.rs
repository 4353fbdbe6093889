//! The short way to solve sudoku: `auto`, every core, and no limit on time.

use crate::{Auto, CompileError};
use arcwise_sudoku::{Puzzle, PuzzleSolver};
use std::sync::LazyLock;

static AUTO: LazyLock<PuzzleSolver> = LazyLock::new(|| PuzzleSolver::new(Auto::new()));

/// One solution of `puzzle`, or `None` if it has none.
///
/// To choose the strategy or set limits, use a [`Solver`](crate::Solver) on the rules' model.
pub fn solve(puzzle: &Puzzle) -> Result<Option<Puzzle>, CompileError> {
    AUTO.solve(puzzle)
}

/// [`solve`] for each of `puzzles`, in parallel. Their sizes and rules may differ.
pub fn solve_batch(puzzles: &[Puzzle]) -> Result<Vec<Option<Puzzle>>, CompileError> {
    AUTO.solve_batch(puzzles)
}

/// How many solutions each of `puzzles` has, up to `limit` (0 for none), in parallel. With a limit
/// of 2, a count of 1 means unique.
pub fn count_batch(puzzles: &[Puzzle], limit: u64) -> Result<Vec<u64>, CompileError> {
    AUTO.count_batch(puzzles, limit)
}
