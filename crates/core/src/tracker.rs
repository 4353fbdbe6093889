//! The bookkeeping that every searcher needs.

use crate::{Deadline, Limits, Outcome, Sink, Statistics, Status};

/// Reading the clock costs as much as a cheap node, so most nodes skip it.
const NODES_PER_CLOCK_READ: u64 = 16;

/// Counts the nodes and solutions of one search and enforces its limits.
///
/// Its methods fail with the reason to stop, so a search loop can use `?` on them.
pub struct Tracker<'a, 'sink> {
    limits: Limits,
    deadline: Deadline,
    sink: &'a mut Sink<'sink>,
    nodes: u64,
    solutions: u64,
}

impl<'a, 'sink> Tracker<'a, 'sink> {
    /// Starts the clock.
    #[inline]
    pub fn new(limits: &Limits, sink: &'a mut Sink<'sink>) -> Self {
        let deadline = Deadline::after(limits.time());
        Self { limits: *limits, deadline, sink, nodes: 0, solutions: 0 }
    }

    /// Counts one step of search.
    #[inline]
    pub fn node(&mut self) -> Result<(), Status> {
        if self.limits.nodes() == Some(self.nodes) {
            return Err(Status::OutOfNodes);
        }
        if self.nodes.is_multiple_of(NODES_PER_CLOCK_READ) && self.deadline.has_passed() {
            return Err(Status::OutOfTime);
        }
        self.nodes += 1;
        Ok(())
    }

    /// Counts a solution and passes it to the sink.
    #[inline]
    pub fn solution(&mut self, values: &[i64]) -> Result<(), Status> {
        self.solutions += 1;
        if (self.sink)(values).is_break() || self.limits.solutions() == Some(self.solutions) {
            return Err(Status::Stopped);
        }
        Ok(())
    }

    /// When time is up, for work that is long between nodes.
    #[inline]
    pub fn deadline(&self) -> Deadline {
        self.deadline
    }

    /// The steps counted so far.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The outcome of a search that ran to its end (`Ok`) or was told to stop (`Err`), with the
    /// nodes as its one counter.
    #[inline]
    pub fn finish(self, ending: Result<(), Status>) -> Outcome {
        Outcome::new(ending.err().unwrap_or(Status::Exhausted), self.solutions)
            .with_statistics(Statistics::new(&["nodes"], [self.nodes]))
    }
}
