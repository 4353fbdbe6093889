//! A compiled model, with the calls that most programs need.

use crate::{Outlet, stream};
use arcwise_core::{
    BatchSink, CompileError, Deadline, Givens, Limits, Model, Objective, Outcome, Plan, Status,
    Strategy,
};
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

/// A model compiled by one strategy. To take solutions one at a time, use the strategy's
/// [`Plan`] and [`Searcher`](arcwise_core::Searcher) directly.
pub struct Solver {
    plan: Box<dyn Plan>,
    objective: Option<Objective>,
    threads: Option<NonZeroUsize>,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The solutions in the order found, each a value for every variable.
    pub solutions: Vec<Vec<i64>>,
    /// How the search ended. No solution means unsolvable only if it was exhausted.
    pub outcome: Outcome,
}

impl Solver {
    /// Compiles `model`.
    pub fn new(model: &Model, strategy: &dyn Strategy) -> Result<Self, CompileError> {
        let plan = strategy.compile(model, Deadline::NEVER)?;
        Ok(Self { plan, objective: model.objective(), threads: None })
    }

    /// Runs batches on `count` threads. 0, the default, is every core.
    pub fn with_threads(self, count: usize) -> Self {
        Self { threads: NonZeroUsize::new(count), ..self }
    }

    /// The solutions that agree with `givens`. If the model has an objective, each is better than
    /// the one before, and the last of an exhausted search is optimal.
    pub fn solve(&self, givens: Givens<'_>, limits: &Limits) -> Answer {
        let mut solutions = Vec::new();
        let mut keep = |values: &[i64]| {
            solutions.push(values.to_vec());
            ControlFlow::Continue(())
        };
        let mut searcher = self.plan.searcher();
        let outcome = match self.objective {
            Some(objective) => searcher.optimize(objective, givens, limits, &mut keep),
            None => searcher.search(givens, limits, &mut keep),
        };
        Answer { solutions, outcome }
    }

    /// [`solve`](Self::solve) for each of `puzzles`, in parallel. The answers are in input order.
    pub fn solve_batch(&self, puzzles: &[Givens<'_>], limits: &Limits) -> Vec<Answer> {
        self.in_parallel(puzzles, |part| match self.objective {
            Some(_) => part.iter().map(|&givens| self.solve(givens, limits)).collect(),
            None => self.search(part, limits, true),
        })
    }

    /// Counts the solutions of each of `puzzles`, in parallel, without keeping them. Any objective
    /// is ignored.
    pub fn count_batch(&self, puzzles: &[Givens<'_>], limits: &Limits) -> Vec<Outcome> {
        self.in_parallel(puzzles, |part| {
            self.search(part, limits, false).into_iter().map(|answer| answer.outcome).collect()
        })
    }

    fn search(
        &self,
        puzzles: &[Givens<'_>],
        limits: &Limits,
        wants_solutions: bool,
    ) -> Vec<Answer> {
        let unfinished =
            Answer { solutions: Vec::new(), outcome: Outcome::new(Status::OutOfTime, 0) };
        let mut sink = Collector { answers: vec![unfinished; puzzles.len()], wants_solutions };
        self.plan.searcher().search_batch(puzzles, limits, &mut sink);
        sink.answers
    }

    fn in_parallel<T: Send>(
        &self,
        puzzles: &[Givens<'_>],
        work: impl Fn(&[Givens<'_>]) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let mut results = Vec::with_capacity(puzzles.len());
        let work_on = |part: Range<usize>, outlet: &Outlet<'_, Vec<T>>| {
            outlet.send(work(&puzzles[part.clone()]), 0).map(|()| part.len())
        };
        stream(self.threads, 0..puzzles.len(), work_on, |part| {
            results.extend(part);
            ControlFlow::Continue(())
        });
        results
    }
}

struct Collector {
    answers: Vec<Answer>,
    wants_solutions: bool,
}

impl BatchSink for Collector {
    fn wants_solutions(&self) -> bool {
        self.wants_solutions
    }

    fn solution(&mut self, puzzle: usize, values: &[i64]) -> ControlFlow<()> {
        if self.wants_solutions {
            self.answers[puzzle].solutions.push(values.to_vec());
        }
        ControlFlow::Continue(())
    }

    fn finish(&mut self, puzzle: usize, outcome: Outcome) {
        self.answers[puzzle].outcome = outcome;
    }
}
