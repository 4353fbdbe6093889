//! Optimisation, and the branch and bound that any searcher can do.

use crate::{Domain, Givens, Limits, Outcome, Searcher, Sink, Status, Var};
use std::ops::ControlFlow;

/// Which solutions are best. To optimise an expression, tie a variable to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// The smaller this variable, the better.
    Minimize(Var),
    /// The larger this variable, the better.
    Maximize(Var),
}

impl Objective {
    /// The variable that is optimised.
    pub fn var(self) -> Var {
        let (Self::Minimize(var) | Self::Maximize(var)) = self;
        var
    }

    /// The values that beat `value`.
    pub fn better_than(self, value: i64) -> Domain {
        Domain::from_ranges(match self {
            Self::Minimize(_) => value.checked_sub(1).map(|bound| i64::MIN..=bound),
            Self::Maximize(_) => value.checked_add(1).map(|bound| bound..=i64::MAX),
        })
    }

    /// The better of two values.
    #[doc(hidden)]
    pub fn better_of(self, a: i64, b: i64) -> i64 {
        if matches!(self, Self::Minimize(_)) { a.min(b) } else { a.max(b) }
    }

    /// The worse of two values, which is the tighter of two bounds.
    #[doc(hidden)]
    pub fn worse_of(self, a: i64, b: i64) -> i64 {
        if matches!(self, Self::Minimize(_)) { a.max(b) } else { a.min(b) }
    }
}

/// Searches for one solution at a time, each with a tighter bound among its givens. A limit on
/// nodes applies to each round.
pub(crate) fn optimize_by_restarts(
    searcher: &mut (impl Searcher + ?Sized),
    objective: Objective,
    givens: Givens<'_>,
    limits: &Limits,
    sink: &mut Sink<'_>,
) -> Outcome {
    let deadline = limits.deadline();
    let round_limits = limits.with_solutions(1).with_deadline(deadline);
    let mut domains = givens.domains().to_vec();
    let mut total = Outcome::new(Status::Exhausted, 0);
    loop {
        let mut reached = None;
        let mut flow = ControlFlow::Continue(());
        let round = searcher.search(givens.with_domains(&domains), &round_limits, &mut |values| {
            reached = values.get(objective.var().index()).copied();
            flow = sink(values);
            ControlFlow::Break(())
        });
        total.status = round.under(deadline).status;
        total.solutions += round.solutions;
        total.statistics = round.statistics.after(&total.statistics);
        let Some(value) = reached else { return total };
        if flow.is_break() || limits.solutions() == Some(total.solutions) {
            return total;
        }
        if deadline.has_passed() {
            total.status = Status::OutOfTime;
            return total.under(deadline);
        }
        domains.truncate(givens.domains().len());
        domains.push((objective.var(), objective.better_than(value)));
    }
}
