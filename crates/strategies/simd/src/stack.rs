//! The alternatives that a depth-first search has yet to try.

use crate::board::{Board, Snapshot};
use crate::branching::Guess;

/// A state to go on from, and the guess that it denies.
#[derive(Clone)]
struct Frame {
    snapshot: Snapshot,
    guess: Guess,
}

/// Saved alternatives, the next to try on top.
#[derive(Default)]
pub(crate) struct Stack {
    /// Those past `depth` are spare, so that a push writes only what it must.
    frames: Vec<Frame>,
    depth: usize,
    guess: Guess,
}

impl Stack {
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// The guess that was made or denied last.
    pub(crate) fn last_guess(&self) -> Guess {
        self.guess
    }

    pub(crate) fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        self.frames[..self.depth].iter().map(|frame| &frame.snapshot)
    }

    pub(crate) fn clear(&mut self) {
        self.depth = 0;
    }

    /// Makes `guess` in a stuck lane, and saves its denial.
    #[inline(always)]
    pub(crate) fn branch(&mut self, board: &mut Board, lane: usize, guess: Guess) {
        self.guess = guess;
        let denial = self.push(guess);
        board.save_stuck(lane, denial);
        denial.state.0[usize::from(guess.triad)] &= !guess.digit;
        for rival in guess.rivals() {
            board.state.0[rival].0[lane] &= !guess.digit;
        }
    }

    /// Saves the present state of `lane` as the next to try.
    pub(crate) fn suspend(&mut self, board: &Board, lane: usize) {
        board.save(lane, self.push(self.guess));
    }

    #[inline(always)]
    fn push(&mut self, guess: Guess) -> &mut Snapshot {
        if self.depth == self.frames.len() {
            self.grow();
        }
        let frame = &mut self.frames[self.depth];
        self.depth += 1;
        frame.guess = guess;
        &mut frame.snapshot
    }

    #[cold]
    fn grow(&mut self) {
        self.frames.push(Frame { snapshot: Snapshot::BLANK, guess: Guess::default() });
    }

    /// Moves the top alternative into `lane`, or says that there is none.
    #[inline]
    pub(crate) fn resume(&mut self, board: &mut Board, lane: usize) -> bool {
        let Some(top) = self.depth.checked_sub(1) else { return false };
        self.depth = top;
        self.guess = self.frames[top].guess;
        board.restore(lane, &self.frames[top].snapshot);
        true
    }

    /// Starts anew in `lane`, from the alternative at `level` of another stack.
    pub(crate) fn fork(&mut self, other: &Self, level: usize, board: &mut Board, lane: usize) {
        self.depth = 0;
        self.guess = other.frames[level].guess;
        board.restore(lane, &other.frames[level].snapshot);
    }

    /// Replaces the top alternative by those that a search of it has left.
    pub(crate) fn replace_top(&mut self, left: &Self) {
        self.frames.truncate(self.depth - 1);
        self.frames.extend_from_slice(&left.frames[..left.depth]);
        self.depth = self.frames.len();
    }
}
