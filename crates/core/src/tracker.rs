//! The bookkeeping that every searcher needs.

use crate::{Deadline, Limits, Outcome, Sink, Statistics, Status};

/// Counts the nodes and solutions of one search and enforces its limits.
///
/// Its methods fail with the reason to stop, so a search loop can use `?` on them.
pub struct Tracker<'a, 'sink> {
    most_nodes: Option<u64>,
    most_solutions: Option<u64>,
    deadline: Deadline,
    sink: &'a mut Sink<'sink>,
    nodes: u64,
    solutions: u64,
}

impl<'a, 'sink> Tracker<'a, 'sink> {
    /// Starts the clock.
    #[inline]
    pub fn new(limits: &Limits, sink: &'a mut Sink<'sink>) -> Self {
        let (most_nodes, most_solutions) = (limits.nodes(), limits.solutions());
        Self {
            most_nodes,
            most_solutions,
            deadline: limits.deadline(),
            sink,
            nodes: 0,
            solutions: 0,
        }
    }

    /// Counts one step of search.
    #[inline]
    pub fn node(&mut self) -> Result<(), Status> {
        if self.most_nodes == Some(self.nodes) {
            return Err(Status::OutOfNodes);
        }
        if self.deadline.has_passed() {
            let is_cancelled = self.deadline.is_cancelled();
            return Err(if is_cancelled { Status::Cancelled } else { Status::OutOfTime });
        }
        self.nodes += 1;
        Ok(())
    }

    /// Counts a solution and passes it to the sink.
    #[inline]
    pub fn solution(&mut self, values: &[i64]) -> Result<(), Status> {
        self.solutions += 1;
        if (self.sink)(values).is_break() || self.most_solutions == Some(self.solutions) {
            return Err(Status::Stopped);
        }
        Ok(())
    }

    /// When the search must stop, for work that is long between nodes.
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
    /// nodes as its one counter. A time-out that the token caused becomes [`Status::Cancelled`].
    #[inline]
    pub fn finish(self, ending: Result<(), Status>) -> Outcome {
        Outcome::new(ending.err().unwrap_or(Status::Exhausted), self.solutions)
            .with_statistics(Statistics::new(&["nodes"], [self.nodes]))
            .under(self.deadline)
    }
}
