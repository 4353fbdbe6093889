//! A piece of the input, on its way to a worker.

use crate::forms::Lines;
use crate::{Block, Problem};

/// What a piece of the input holds, in order.
#[derive(Clone, Debug)]
pub enum Entry {
    /// One or more puzzles.
    Puzzles(Block),
    /// A record that could not be read. It takes a puzzle's place in the output.
    Invalid(Problem),
    /// A doubt about the next puzzle. It takes no place in the output.
    Warning(Problem),
}

/// Whole records of the input, not all parsed yet.
pub struct Chunk(pub(crate) Lines);

impl Chunk {
    /// Finishes the reading. Chunks may be parsed in any order, on any thread.
    pub fn parse(self) -> Vec<Entry> {
        self.0.parse()
    }
}
