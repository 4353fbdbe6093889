//! Searches a saved alternative ahead of time, in a lane that would otherwise be idle.

use crate::board::Board;
use crate::stack::Stack;
use crate::state::CELLS;
use crate::sweep::Verdicts;

/// A depth-first search that only takes notes. It can stop at any point: what it has not done is
/// on its stack.
#[derive(Default)]
pub(crate) struct Scout {
    /// Where it is at work, until it stops.
    pub(crate) lane: Option<usize>,
    pub(crate) stack: Stack,
    /// For each solution, the guesses made since the one before.
    pub(crate) finds: Vec<u64>,
    /// The solutions, if they are wanted.
    pub(crate) solutions: Vec<[u8; CELLS]>,
    /// The guesses made since the last solution.
    pub(crate) fruitless: u64,
    finds_needed: u64,
    keeps_solutions: bool,
}

impl Scout {
    /// Forgets the last errand, to look for up to `needed` solutions in `lane`.
    pub(crate) fn set_out(&mut self, lane: usize, needed: u64, keeps_solutions: bool) {
        self.lane = Some(lane);
        self.finds.clear();
        self.solutions.clear();
        self.fruitless = 0;
        self.finds_needed = needed;
        self.keeps_solutions = keeps_solutions;
    }

    /// Acts on the verdict on `lane`, and says whether it still needs the lane.
    pub(crate) fn step(
        &mut self,
        board: &mut Board,
        lane: usize,
        verdicts: &Verdicts,
        blame_guesses: u64,
    ) -> bool {
        if verdicts.stuck.contains(lane) {
            self.stack.branch(board, lane, verdicts.guesses.of(lane));
            self.fruitless += 1;
            // From there on the puzzle's own search would guess differently.
            if self.fruitless + 1 >= blame_guesses {
                self.recall(board);
            }
            return self.lane.is_some();
        }
        if verdicts.solved.contains(lane) {
            self.finds.push(std::mem::take(&mut self.fruitless));
            if self.keeps_solutions {
                let mut solution = [0; CELLS];
                board.read_solution(lane, &mut solution);
                self.solutions.push(solution);
            }
        }
        if self.finds.len() as u64 == self.finds_needed || !self.stack.resume(board, lane) {
            self.lane = None;
        }
        self.lane.is_some()
    }

    /// Stops work, and gives back the lane if it had one.
    pub(crate) fn recall(&mut self, board: &Board) -> Option<usize> {
        let lane = self.lane.take()?;
        self.stack.suspend(board, lane);
        Some(lane)
    }

    /// The guesses made before the first solution, or in all if there is none.
    pub(crate) fn opening_guesses(&self) -> u64 {
        self.finds.first().copied().unwrap_or(self.fruitless)
    }
}
