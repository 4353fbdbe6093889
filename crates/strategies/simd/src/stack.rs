//! The alternatives that a depth-first search has yet to try.

use crate::board::{Board, Snapshot};
use crate::branching::{Guess, Topic};

/// A state to go on from, and the topic of the guess that led to it.
#[derive(Clone)]
struct Frame {
    snapshot: Snapshot,
    topic: Topic,
}

/// The saved alternatives of one lane, the next to try on top.
#[derive(Default)]
pub(crate) struct Stack {
    /// Those past `depth` are spare, so that a push writes only what it must.
    frames: Vec<Frame>,
    depth: usize,
    topic: Topic,
}

impl Stack {
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// The topic of the guess that led to the lane's present state.
    pub(crate) fn topic(&self) -> Topic {
        self.topic
    }

    pub(crate) fn truncate(&mut self, depth: usize) {
        self.depth = depth;
    }

    /// Makes `guess` in `lane`, and saves its denial.
    pub(crate) fn branch(&mut self, board: &mut Board, lane: usize, guess: Guess) {
        let Guess { topic, place, line } = guess;
        let band = usize::from(topic.band);
        self.topic = topic;
        board.mark_unswept(lane);
        self.suspend(board, lane).triads[band][place][line] &= !topic.digit;
        for other in [(line + 1) % 3, (line + 2) % 3] {
            board.triads[band][place][other].0[lane] &= !topic.digit;
        }
    }

    /// Saves the present state of `lane` as the next to try.
    pub(crate) fn suspend(&mut self, board: &Board, lane: usize) -> &mut Snapshot {
        if self.depth == self.frames.len() {
            self.grow();
        }
        let frame = &mut self.frames[self.depth];
        self.depth += 1;
        frame.topic = self.topic;
        board.save(lane, &mut frame.snapshot);
        &mut frame.snapshot
    }

    #[cold]
    fn grow(&mut self) {
        self.frames.push(Frame { snapshot: Snapshot::BLANK, topic: Topic::default() });
    }

    /// Moves the top alternative into `lane`, or says that there is none.
    pub(crate) fn resume(&mut self, board: &mut Board, lane: usize) -> bool {
        let Some(top) = self.depth.checked_sub(1) else { return false };
        self.depth = top;
        self.topic = self.frames[top].topic;
        board.restore(lane, &self.frames[top].snapshot);
        true
    }

    /// Starts anew in `lane`, from the alternative at `level` of another stack.
    pub(crate) fn fork(&mut self, other: &Self, level: usize, board: &mut Board, lane: usize) {
        self.depth = 0;
        self.topic = other.frames[level].topic;
        board.restore(lane, &other.frames[level].snapshot);
    }

    /// Replaces the top alternative by those that a search of it has left.
    pub(crate) fn replace_top(&mut self, left: &Self) {
        self.frames.truncate(self.depth - 1);
        self.frames.extend_from_slice(&left.frames[..left.depth]);
        self.depth = self.frames.len();
    }
}
