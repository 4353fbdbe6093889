//! Setting each solver's solutions against the others' proofs and bounds.

use super::series::{Sample, Series};
use crate::answer::Answer;
use crate::detail::Detail;

/// What one solver says of one puzzle, on a scale where more is better: the number of solutions,
/// or the objective.
pub(super) struct Claim {
    pub solver: usize,
    pub answer: Answer,
    /// Whether the checker has seen its solutions.
    pub is_checked: bool,
    /// It has a solution this good.
    found: Option<i128>,
    /// There is none better than this.
    ceiling: Option<i128>,
    /// The objective that it reached, and its bound, if it did not finish.
    unfinished: (Option<i64>, Option<i64>),
}

const NO_SOLUTION: i128 = i128::MIN;

impl Claim {
    /// `None` if the solver claims nothing.
    pub fn new(solver: usize, series: &Series, sample: &Sample, is_checked: bool) -> Option<Self> {
        let both = |merit: i128| (Some(merit), Some(merit));
        let detail =
            series.details.get(&sample.puzzle).filter(|_| sample.answer == Answer::Timeout);
        let (found, ceiling) = match (sample.answer, detail) {
            (Answer::Count(0), _) => (None, Some(NO_SOLUTION)),
            (Answer::Count(count), _) => both(count.into()),
            (Answer::Maximum(value), _) => both(value.into()),
            (Answer::Minimum(value), _) => both(-i128::from(value)),
            (_, Some(detail @ Detail { goal: Some(goal), .. })) => {
                [detail.best(), detail.bound].map(|value| value.map(|it| goal.merit(it))).into()
            }
            (_, Some(detail)) => (detail.first_nanoseconds.map(|_| 1), None),
            (_, None) => (None, None),
        };
        let unfinished = detail.map_or((None, None), |detail| (detail.best(), detail.bound));
        let claim = Self { solver, answer: sample.answer, is_checked, found, ceiling, unfinished };
        (found.is_some() || ceiling.is_some()).then_some(claim)
    }

    /// Whether it has a solution that `other` says cannot exist.
    pub fn refutes(&self, other: &Self) -> bool {
        self.found.zip(other.ceiling).is_some_and(|(found, ceiling)| found > ceiling)
    }

    /// What follows "it found".
    pub fn finding(&self) -> String {
        match (self.answer, self.unfinished) {
            (Answer::Timeout, (Some(best), Some(bound))) => {
                format!("a solution of {best} and a bound of {bound}")
            }
            (Answer::Timeout, (Some(best), None)) => format!("a solution of {best}"),
            (Answer::Timeout, (None, Some(bound))) => format!("a bound of {bound}"),
            (Answer::Timeout, (None, None)) => "a solution".to_owned(),
            (answer, _) => answer.to_string(),
        }
    }

    /// Whether it is on the losing side of a disagreement among `all`.
    ///
    /// A checked solution settles the matter. Any other is only its solver's word against
    /// another's. A strategy's count then stands against an external program's; between a proof
    /// and a solver of MiniZinc's, the side with more solvers stands, and in a tie neither.
    pub fn loses(&self, all: &[Self], is_put_to_a_vote: bool) -> bool {
        let refuters = |proof: &Self| all.iter().filter(|other| other.refutes(proof)).count();
        let is_disproved = |proof: &Self| all.iter().any(|it| it.is_checked && it.refutes(proof));
        let deniers = |found: &Self| {
            all.iter().filter(|proof| found.refutes(proof) && !is_disproved(proof)).count()
        };
        let mut against_it = all.iter().filter(|other| other.refutes(self));
        let mut denying_it = all.iter().filter(|proof| self.refutes(proof) && !is_disproved(proof));
        if is_disproved(self) {
            true
        } else if is_put_to_a_vote {
            against_it.any(|found| refuters(self) >= deniers(found))
                || denying_it.any(|proof| deniers(self) >= refuters(proof))
        } else {
            !self.is_checked
                && (against_it.next().is_some() || denying_it.next().is_some())
                && !all.iter().any(|other| other.is_checked && other.answer == self.answer)
        }
    }
}
