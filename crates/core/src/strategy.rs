//! The open set of solvers, in three stages so that a batch builds nothing twice.

use crate::{
    Adaptation, CompileError, Crew, Cutting, Deadline, Givens, Limits, Model, Objective, Outcome,
    Status,
};
use std::ops::ControlFlow;

/// A way to solve models.
pub trait Strategy: Send + Sync {
    /// What tables and messages call it.
    fn name(&self) -> &str;

    /// Does the work that every puzzle on `model` shares, or says why it cannot run the model.
    /// Lengthy work should stop when `deadline` [fails its check](Deadline::check).
    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError>;

    /// Whether a search that is left to run finds every solution and knows it. If not, it never
    /// ends as [`Status::Exhausted`], and so proves no count, no optimum and no lack of solutions.
    fn is_complete(&self) -> bool {
        true
    }
}

/// Fails if `strategy` is not [complete](Strategy::is_complete), for callers that need proofs.
pub fn require_complete(strategy: &dyn Strategy) -> Result<(), CompileError> {
    let refusal = || CompileError::Unsupported("it cannot prove that there is no solution".into());
    strategy.is_complete().then_some(()).ok_or_else(refusal)
}

/// A compiled model, which threads share.
pub trait Plan: Send + Sync {
    /// Opens the working memory of one thread.
    fn searcher(&self) -> Box<dyn Searcher + '_>;

    /// When its searches are cut into cubes.
    #[doc(hidden)]
    fn cutting(&self) -> Cutting {
        Cutting { opening: 1 << 16, adaptation: Adaptation::Restarting }
    }
}

/// Receives each solution, a value for each variable of the model. `Break` stops the search.
pub type Sink<'a> = dyn FnMut(&[i64]) -> ControlFlow<()> + 'a;

/// The answer of a [`Sink`] that `stops` the search, or does not.
#[inline]
pub fn stop_if(stops: bool) -> ControlFlow<()> {
    if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Solves puzzles on one model, on one thread.
///
/// Each solution is reported once. Which solutions come, and in what order, depends only on the
/// model, the givens and the limit on solutions: never on earlier puzzles or on the rest of a
/// batch.
pub trait Searcher {
    /// Reports the solutions that agree with `givens`. Any objective is ignored.
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome;

    /// Searches each of `puzzles` under its own copy of `limits`. Puzzles may interleave, and
    /// finish in any order.
    fn search_batch(&mut self, puzzles: &[Givens<'_>], limits: &Limits, sink: &mut dyn BatchSink) {
        search_each(puzzles, limits, sink, |givens, _, sink| self.search(givens, limits, sink));
    }

    /// Says that the searches from now on belong together, and ask which values occur in solutions.
    /// So each may use what the earlier ones have learnt, and should try new values first; which
    /// solutions come then depends on those. Returns whether the searcher does any of that.
    #[doc(hidden)]
    fn start_series(&mut self) -> bool {
        false
    }

    /// Branch and bound: reports solutions that are each better than the one before. If the
    /// outcome is exhausted, the last is optimal. If not, it may carry a
    /// [bound](Outcome::with_bound).
    fn optimize(
        &mut self,
        objective: Objective,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        optimize_by_restarts(self, objective, givens, limits, sink)
    }

    /// Lets its long searches hire from `crew`. The order of their solutions then depends on that.
    #[doc(hidden)]
    fn hire_from(&mut self, _: &Crew) {}
}

/// Searches for one solution at a time, each with a tighter bound among its givens. A limit on
/// nodes applies to each round.
fn optimize_by_restarts(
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

/// A batch as one `search` after another, each of which is told whether the values matter. If they
/// do not, it may report any: `sink` never sees them.
#[inline]
pub fn search_each(
    puzzles: &[Givens<'_>],
    limits: &Limits,
    sink: &mut dyn BatchSink,
    mut search: impl FnMut(Givens<'_>, bool, &mut Sink<'_>) -> Outcome,
) {
    let wants_values = sink.wants_solutions();
    for (index, &givens) in puzzles.iter().enumerate() {
        let outcome = match limits.is_cancelled() {
            true => Outcome::new(Status::Cancelled, 0),
            false if wants_values => {
                search(givens, true, &mut |values| sink.solution(index, values))
            }
            false => search(givens, false, &mut |_| ControlFlow::Continue(())),
        };
        sink.finish(index, outcome);
    }
}

/// Receives the results of [`Searcher::search_batch`]. `puzzle` is an index into the batch.
pub trait BatchSink {
    /// Whether the values matter. If not, a searcher may skip [`solution`](Self::solution).
    fn wants_solutions(&self) -> bool {
        true
    }

    /// One solution. `Break` stops the search of this puzzle alone.
    fn solution(&mut self, puzzle: usize, values: &[i64]) -> ControlFlow<()>;

    /// Called once for each puzzle, after its last solution.
    fn finish(&mut self, puzzle: usize, outcome: Outcome);
}
