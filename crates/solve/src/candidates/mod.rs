//! True candidates: the values that each variable takes in some solution.
//!
//! A first search lists some solutions, which is all that it takes if there are few. After that
//! each search is a *probe*, which asks for a solution with a value that none has shown yet. Every
//! solution proves a value of every variable, and a probe that is exhausted leaves all later
//! searches. A strategy may also carry what it learns from one probe to the next.
//!
//! Probes have a budget of nodes that grows with each pass, so the easy ones come first: they narrow
//! the hard ones, and are not lost at a time-out.

mod inquiry;
mod prober;
mod seen;

use crate::{Solver, searcher};
use arcwise_core::{Domain, Givens, Limits, Model, Status, Var, Violation};
use inquiry::Inquiry;
use prober::Prober;

/// Puzzles that take their probes in lockstep, to fill the lanes of a strategy that has them.
const LOCKSTEP: usize = 256;

/// The values that each variable takes in some solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    proved: Vec<Domain>,
    /// Empty if everything is settled.
    unknown: Vec<Domain>,
    status: Status,
    is_unsolvable: bool,
    violation: Option<Box<Violation>>,
}

impl Candidates {
    /// What is known if time runs out before any search.
    #[doc(hidden)]
    pub fn out_of_time(model: &Model, givens: Givens<'_>) -> Self {
        let mut inquiry = Inquiry::new(model.domains(), givens);
        inquiry.end(Status::OutOfTime);
        inquiry.finish()
    }

    /// For each variable, by [`Var::index`], the values that a solution was found to give it.
    pub fn proved(&self) -> &[Domain] {
        &self.proved
    }

    /// The values of `var` that were neither proved nor ruled out when the search gave up.
    pub fn unknown(&self, var: Var) -> Domain {
        self.unknown.get(var.index()).cloned().unwrap_or_default()
    }

    /// [`Status::Exhausted`] if no value is unknown, or else why the search gave up.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it is proved that there is no solution, and so no candidate.
    pub fn is_unsolvable(&self) -> bool {
        self.is_unsolvable
    }

    /// What was wrong with the solution that was withheld, if the status is
    /// [`Status::WrongAnswer`].
    pub fn violation(&self) -> Option<&Violation> {
        self.violation.as_deref()
    }
}

impl Solver {
    /// The values that each variable takes in some solution that agrees with `givens`. Any
    /// objective is ignored.
    ///
    /// It takes many searches. They share the limit on time, the limit on nodes holds for each of
    /// them, and the limit on solutions is ignored.
    pub fn candidates(&self, givens: Givens<'_>, limits: &Limits) -> Candidates {
        let mut lone = [Inquiry::new(self.model().domains(), givens)];
        Prober::new(searcher(self), limits).settle(&mut lone);
        let [inquiry] = lone;
        inquiry.finish()
    }

    /// [`candidates`](Self::candidates) for each of `puzzles`, in parallel and in input order.
    pub fn candidates_batch(&self, puzzles: &[Givens<'_>], limits: &Limits) -> Vec<Candidates> {
        self.in_parallel(puzzles, |part, _| candidates(self, part, limits).collect())
    }
}

/// The candidates of each of `puzzles`, on this thread.
pub fn candidates<'a>(
    solver: &'a Solver,
    puzzles: &'a [Givens<'a>],
    limits: &Limits,
) -> impl Iterator<Item = Candidates> + use<'a> {
    let limits = *limits;
    puzzles.chunks(LOCKSTEP).flat_map(move |part| {
        let mut inquiries: Vec<_> =
            part.iter().map(|&givens| Inquiry::new(solver.model().domains(), givens)).collect();
        Prober::new(searcher(solver), &limits).settle(&mut inquiries);
        inquiries.into_iter().map(Inquiry::finish)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcwise_backtrack::Backtrack;
    use arcwise_core::Clause;

    #[test]
    fn a_model_with_no_variables_may_still_be_unsolvable() {
        let mut refuted = Model::new();
        refuted.add(Clause::new([]));
        for (model, is_unsolvable) in [(Model::new(), false), (refuted, true)] {
            let solver = Solver::new(&model, &Backtrack::new()).unwrap();
            let found = solver.candidates(Givens::NONE, &Limits::NONE);
            assert_eq!(found.is_unsolvable(), is_unsolvable);
        }
    }
}
