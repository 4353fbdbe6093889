//! Cuts a problem that has no solution down to a minimal unsatisfiable subset.

use crate::{CheckedSearcher, Solver, searcher};
use arcwise_core::{
    CompileError, Deadline, Domain, Givens, Limits, Model, Searcher, Strategy, Var,
};
use std::ops::ControlFlow;

/// Givens and constraints of a model that no assignment satisfies together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// Each variable with the values that it may take.
    pub givens: Vec<(Var, Domain)>,
    /// Places in [`Model::constraints`], ascending.
    pub constraints: Vec<usize>,
}

impl Clash {
    /// Drops givens and constraints until leaving out any other would end the clash. On an error,
    /// such as the deadline's, what is left still clashes.
    ///
    /// `whole` searches `model`, and `strategy` must run it with constraints left out.
    pub fn minimize(
        &mut self,
        model: &Model,
        whole: &mut CheckedSearcher<'_>,
        strategy: &dyn Strategy,
        deadline: Deadline,
    ) -> Result<(), CompileError> {
        let clashes = |searcher: &mut CheckedSearcher<'_>, givens: &[(Var, Domain)]| {
            Ok(first_solutions(searcher, Givens::from_domains(givens), 1, deadline)?.is_empty())
        };
        // The givens go first, since those searches share one plan. Dropping constraints afterwards
        // cannot make a given that was needed spare.
        shrink(&mut self.givens, |givens| clashes(whole, givens))?;
        shrink(&mut self.constraints, |kept| {
            let relaxed = model.relaxed(|index| kept.binary_search(&index).is_ok());
            clashes(&mut searcher(&Solver::compile(&relaxed, strategy, deadline)?), &self.givens)
        })
    }
}

/// The first `most` solutions, or all if there are fewer. A search that gives up is an error.
pub fn first_solutions(
    searcher: &mut CheckedSearcher<'_>,
    givens: Givens<'_>,
    most: u64,
    deadline: Deadline,
) -> Result<Vec<Vec<i64>>, CompileError> {
    deadline.check()?;
    let limits = Limits::NONE.with_solutions(most).with_deadline(deadline);
    let mut found = Vec::new();
    let outcome = searcher.search(givens, &limits, &mut |values| {
        found.push(values.to_vec());
        ControlFlow::Continue(())
    });
    match searcher.violation(0) {
        Some(violation) => Err(CompileError::WrongAnswer(violation.clone())),
        None if outcome.status.gave_up() => deadline.check().and(Err(CompileError::OutOfTime)),
        None => Ok(found),
    }
}

/// Drops items while the rest still clash: large runs first, then single ones.
fn shrink<T: Clone>(
    items: &mut Vec<T>,
    mut clashes: impl FnMut(&[T]) -> Result<bool, CompileError>,
) -> Result<(), CompileError> {
    let mut run = items.len();
    loop {
        run = run.div_ceil(4).max(1);
        let mut end = items.len();
        while end > 0 {
            let start = end.saturating_sub(run);
            let rest = [&items[..start], &items[end..]].concat();
            if clashes(&rest)? {
                *items = rest;
            }
            end = start;
        }
        if run == 1 {
            return Ok(());
        }
    }
}
