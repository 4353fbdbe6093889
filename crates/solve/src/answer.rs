//! What a search found, and what that proves.

use arcwise_core::{Objective, Outcome, Status, Violation};
use std::fmt;

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The solutions in the order found, each a value for every variable.
    pub solutions: Vec<Vec<i64>>,
    /// How the search ended. No solution means unsolvable only if it was exhausted.
    pub outcome: Outcome,
    pub(crate) objective: Option<Objective>,
    pub(crate) violation: Option<Box<Violation>>,
}

/// What an [`Answer`] proves. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Conclusion {
    /// No solution is better than the [best](Answer::best).
    Optimal,
    /// There is a solution, and no objective.
    Satisfied,
    /// There is a solution, but a better one may exist, as far as the [bound](Answer::bound).
    Feasible,
    /// There is no solution.
    Unsatisfiable,
    /// The search gave up before it found a solution. Its [`Status`] says why.
    Unknown,
}

impl Answer {
    /// Whether there is a solution, and whether the best one is optimal.
    pub fn conclusion(&self) -> Conclusion {
        match (self.best(), self.objective()) {
            (None, _) if self.outcome.status == Status::Exhausted => Conclusion::Unsatisfiable,
            (None, _) => Conclusion::Unknown,
            (Some(_), None) => Conclusion::Satisfied,
            (Some(_), value) if value == self.bound() => Conclusion::Optimal,
            (Some(_), Some(_)) => Conclusion::Feasible,
        }
    }

    /// The last solution, which is the best if the model has an objective. `best[var]` is the
    /// value of `var`.
    pub fn best(&self) -> Option<&Vec<i64>> {
        self.solutions.last()
    }

    /// The objective's value in the [best](Self::best) solution.
    pub fn objective(&self) -> Option<i64> {
        self.best()?.get(self.objective?.var().index()).copied()
    }

    /// A value of the objective that no solution beats: a lower bound when minimising, an upper
    /// one when maximising. `None` if the model has no objective, or is proved to have no solution.
    pub fn bound(&self) -> Option<i64> {
        self.outcome.bound()
    }

    /// What the withheld solution broke, if the search ended as [`Status::WrongAnswer`].
    pub fn violation(&self) -> Option<&Violation> {
        self.violation.as_deref()
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Optimal => "optimal",
            Self::Satisfied => "satisfied",
            Self::Feasible => "feasible",
            Self::Unsatisfiable => "unsatisfiable",
            Self::Unknown => "unknown",
        })
    }
}
