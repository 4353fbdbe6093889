//! The one question that the generator puts to a strategy: has this grid a solution?

use super::GenerateError;
use arcwise_core::{BatchSink, Deadline, Givens, Limits, Model, Outcome, Searcher, Status};
use std::ops::ControlFlow;

/// Whether there is a solution. Every strategy gives the same answer, unless it gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer<Solution = ()> {
    Solvable(Solution),
    Unsolvable,
    GaveUp,
}

pub(super) struct Oracle<'a> {
    pub(super) model: &'a Model,
    pub(super) searcher: Box<dyn Searcher + 'a>,
    pub(super) deadline: Deadline,
}

impl Oracle<'_> {
    /// Looks for a solution of `clues` within `nodes` steps, and checks it.
    pub(super) fn solve(
        &mut self,
        clues: &[u8],
        nodes: u64,
    ) -> Result<Answer<Vec<u8>>, GenerateError> {
        let givens = Givens::from_bytes(clues);
        let mut solution = Vec::new();
        let outcome = self.searcher.search(givens, &self.limits(nodes), &mut |values| {
            solution = values.to_vec();
            ControlFlow::Continue(())
        });
        self.check_time()?;
        Ok(match answer(outcome) {
            Answer::Solvable(()) => {
                self.model.check(givens, &solution)?;
                Answer::Solvable(solution.into_iter().map(|value| value as u8).collect())
            }
            Answer::Unsolvable => Answer::Unsolvable,
            Answer::GaveUp => Answer::GaveUp,
        })
    }

    /// The answer for each of `puzzles`, each within `nodes` steps.
    pub(super) fn ask(&mut self, puzzles: &[Givens<'_>], nodes: u64) -> Vec<Answer> {
        let mut answers = Answers(vec![Answer::GaveUp; puzzles.len()]);
        self.searcher.search_batch(puzzles, &self.limits(nodes), &mut answers);
        answers.0
    }

    /// Fails once time is up, so that a search which the clock cut short never shapes a result.
    pub(super) fn check_time(&self) -> Result<(), GenerateError> {
        if self.deadline.has_passed() { Err(GenerateError::OutOfTime) } else { Ok(()) }
    }

    fn limits(&self, nodes: u64) -> Limits {
        let nodes = (nodes != u64::MAX).then_some(nodes);
        Limits::FIRST.with_nodes(nodes).with_deadline(self.deadline)
    }
}

fn answer(outcome: Outcome) -> Answer {
    match (outcome.solutions, outcome.status) {
        (0, Status::Exhausted) => Answer::Unsolvable,
        (0, _) => Answer::GaveUp,
        _ => Answer::Solvable(()),
    }
}

struct Answers(Vec<Answer>);

impl BatchSink for Answers {
    fn wants_solutions(&self) -> bool {
        false
    }

    fn solution(&mut self, _: usize, _: &[i64]) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn finish(&mut self, puzzle: usize, outcome: Outcome) {
        self.0[puzzle] = answer(outcome);
    }
}
