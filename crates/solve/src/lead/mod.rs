//! One search on many threads.
//!
//! A search first has a brief *opening* on its own thread, in which nearly all end. One that does
//! not is cut into cubes, which idle threads help with, unless its strategy would lose what it
//! learns. A count is the same however it is cut. A listing is cut the same way for any number of
//! threads, and its cubes are reported in order.

mod chunk;
mod count;
mod list;
#[cfg(test)]
mod tests;
mod workers;

use crate::{CheckedSearcher, Solver};
use arcwise_core::{BatchSink, Crew, Givens, Limits, Outcome, Searcher, Status, Violation};
use std::ops::ControlFlow;
use workers::Workers;

/// Searches on the calling thread, which must have a place in the crew, and gets help with the
/// searches that last.
pub struct Lead<'a> {
    workers: Workers<'a>,
    searcher: CheckedSearcher<'a>,
    /// Those of the latest call, each with its puzzle's place in the batch.
    violations: Vec<(usize, Violation)>,
}

impl<'a> Lead<'a> {
    /// Opens the working memory of one thread.
    pub fn new(solver: &'a Solver, crew: &'a Crew) -> Self {
        let workers = Workers { solver, crew, checks_everything: false };
        Self { workers, searcher: workers.searcher(), violations: Vec::new() }
    }

    /// As [`CheckedSearcher::checking_everything`].
    pub fn checking_everything(self) -> Self {
        let workers = Workers { checks_everything: true, ..self.workers };
        Self { workers, searcher: self.searcher.checking_everything(), ..self }
    }

    /// As [`CheckedSearcher::violation`].
    pub fn violation(&self, index: usize) -> Option<&Violation> {
        self.violations.iter().find(|it| it.0 == index).map(|it| &it.1)
    }

    /// Searches `puzzles` for an `opening` each, and gives those that need more, with their outcomes.
    fn open(
        &mut self,
        puzzles: &[Givens<'_>],
        limits: &Limits,
        opening: Option<u64>,
        sink: &mut dyn BatchSink,
    ) -> Vec<(usize, Outcome)> {
        let mut sieve = Sieve { sink, unfinished: Vec::new() };
        match opening {
            Some(nodes) => {
                self.searcher.search_batch(puzzles, &limits.with_nodes(nodes), &mut sieve)
            }
            None => self.searcher.search_batch(puzzles, limits, sieve.sink),
        }
        self.violations = self.searcher.take_violations();
        sieve.unfinished
    }

    /// Ends the search at `index` of a batch.
    fn finish(&mut self, index: usize, total: Total, sink: &mut dyn BatchSink) {
        self.violations.extend(total.violation.map(|it| (index, it)));
        sink.finish(index, total.outcome);
    }
}

/// Holds back the outcomes of searches that ran out of nodes.
struct Sieve<'a> {
    sink: &'a mut dyn BatchSink,
    unfinished: Vec<(usize, Outcome)>,
}

impl BatchSink for Sieve<'_> {
    fn wants_solutions(&self) -> bool {
        self.sink.wants_solutions()
    }

    fn solution(&mut self, puzzle: usize, values: &[i64]) -> ControlFlow<()> {
        self.sink.solution(puzzle, values)
    }

    fn finish(&mut self, puzzle: usize, outcome: Outcome) {
        match outcome.status {
            Status::OutOfNodes => self.unfinished.push((puzzle, outcome)),
            _ => self.sink.finish(puzzle, outcome),
        }
    }
}

/// What the cubes of one search have come to so far.
struct Total {
    /// Exhausted, until something ends the search early.
    outcome: Outcome,
    violation: Option<Violation>,
}

impl Total {
    fn new() -> Self {
        Self { outcome: Outcome::new(Status::Exhausted, 0), violation: None }
    }

    fn is_over(&self) -> bool {
        self.outcome.status != Status::Exhausted
    }

    /// Takes note of how a cube ended, but not of its solutions.
    fn end_cube(&mut self, outcome: Outcome, violation: Option<Violation>) {
        if outcome.statistics.iter().next().is_some() {
            self.outcome.statistics = outcome.statistics.after(&self.outcome.statistics);
        }
        if !self.is_over() {
            (self.outcome.status, self.violation) = (outcome.status, violation);
        }
    }
}
