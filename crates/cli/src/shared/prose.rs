//! Says that a puzzle's rules in prose were not read, where that may explain its answer.

use crate::pipeline::{Page, Severity};
use arcwise::sudoku::formats::Block;
use arcwise::{Limits, Solver};

/// Enough to find a second solution where a rule is missing, and too few to hold up an answer.
const NODES_FOR_A_SECOND: u64 = 100_000;

/// Call it with the solutions that were found; 0 only if there are none.
#[inline]
pub fn note(block: &Block, index: usize, solutions: u64, page: &mut Page<'_>) {
    if solutions != 1 && !block.about(index).prose.is_empty() {
        let outcome = if solutions == 0 { "no solution" } else { "several solutions" };
        let text = format_args!("{outcome}, but the puzzle's rules in prose were not read");
        page.message(Severity::Note, block.line(index), text);
    }
}

/// [`note`] for the puzzles that have several solutions, after a search that stopped at the first.
pub fn note_the_ambiguous(block: &Block, solver: &Solver, limits: Limits, page: &mut Page<'_>) {
    let limits = limits.with_solutions(2).with_nodes(NODES_FOR_A_SECOND);
    for index in (0..block.len()).filter(|&index| !block.about(index).prose.is_empty()) {
        for outcome in solver.count_batch(&[block.givens(index)], &limits) {
            note(block, index, outcome.solutions.max(1), page);
        }
    }
}
