//! A compiled model, with the calls that most programs need.

use crate::checked::{CheckedSearcher, suspects};
use crate::{Answer, Lead, Outlet, stream};
use arcwise_core::{
    BatchSink, CompileError, Crew, Cutting, Deadline, Givens, LazyPlan, Limits, Model, Objective,
    Outcome, Plan, Searcher, Status, Strategy, stop_if,
};
use arcwise_propagate::Cutter;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

/// A model compiled by one strategy.
///
/// It checks each solution against every constraint that is not a primitive. One that fails, through
/// a wrong rewrite or propagator, is withheld: the search ends as [`Status::WrongAnswer`], and
/// [`Answer::violation`] names the constraint.
pub struct Solver {
    model: Model,
    plan: Box<dyn Plan>,
    suspects: Box<[usize]>,
    is_complete: bool,
    cutter: LazyPlan<Cutter>,
    threads: Option<NonZeroUsize>,
    workers: Option<NonZeroUsize>,
    keeps_step: bool,
}

impl Solver {
    /// Compiles `model`, however long that takes.
    pub fn new(model: &Model, strategy: &dyn Strategy) -> Result<Self, CompileError> {
        Self::compile(model, strategy, Deadline::NEVER)
    }

    /// Compiles `model`, and gives up at `deadline`. To have the search end by then too, pass the
    /// same deadline to [`Limits::with_deadline`].
    pub fn compile(
        model: &Model,
        strategy: &dyn Strategy,
        deadline: Deadline,
    ) -> Result<Self, CompileError> {
        let compiled = strategy.compile(model, deadline);
        // A strategy may take a token for a time-out, or have nothing lengthy to stop.
        if deadline.is_cancelled() {
            return Err(CompileError::Cancelled);
        }
        Ok(Self {
            plan: compiled?,
            model: model.clone(),
            suspects: suspects(model),
            is_complete: strategy.is_complete(),
            cutter: LazyPlan::default(),
            threads: None,
            workers: Some(NonZeroUsize::MIN),
            keeps_step: true,
        })
    }

    /// The model that it solves.
    #[doc(hidden)]
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Runs batches on `count` threads. 0, the default, is every core. Threads that run out of puzzles
    /// help with a long [count](Self::count_batch), even that of a batch of one.
    pub fn with_threads(self, count: usize) -> Self {
        Self { threads: NonZeroUsize::new(count), ..self }
    }

    /// Gives [`solve`](Self::solve) and [`solve_each`](Self::solve_each) `count` threads for their
    /// one search. 0 is every core, and the default is 1.
    ///
    /// To optimise or to find one solution, `auto` and `learn` then run a portfolio that shares
    /// bounds and clauses. Any complete strategy shares out a long listing. The same number of
    /// workers gives the same solutions in the same order, on any machine.
    pub fn with_workers(self, count: usize) -> Self {
        Self { workers: NonZeroUsize::new(count), ..self }
    }

    /// The solutions that agree with `givens`. If the model has an objective, each is better than
    /// the one before, and the last of an exhausted search is optimal.
    pub fn solve(&self, givens: Givens<'_>, limits: &Limits) -> Answer {
        self.collect(self.crew(), givens, limits)
    }

    /// As [`solve`](Self::solve), but passes each solution to `sink` as soon as it is found, and
    /// keeps only the last. `Break` stops the search.
    pub fn solve_each(
        &self,
        givens: Givens<'_>,
        limits: &Limits,
        sink: impl FnMut(&Vec<i64>) -> ControlFlow<()>,
    ) -> Answer {
        self.run(self.crew(), givens, limits, sink)
    }

    /// The workers of one search, if there are several.
    fn crew(&self) -> Option<Crew> {
        let crew = (self.workers != Some(NonZeroUsize::MIN)).then(|| Crew::new(self.workers))?;
        Some(if self.keeps_step { crew.in_step() } else { crew })
    }

    fn collect(&self, crew: Option<Crew>, givens: Givens<'_>, limits: &Limits) -> Answer {
        let mut solutions = Vec::new();
        let answer = self.run(crew, givens, limits, |values| {
            solutions.push(values.clone());
            ControlFlow::Continue(())
        });
        Answer { solutions, ..answer }
    }

    fn run(
        &self,
        crew: Option<Crew>,
        givens: Givens<'_>,
        limits: &Limits,
        mut sink: impl FnMut(&Vec<i64>) -> ControlFlow<()>,
    ) -> Answer {
        let objective = self.model.objective();
        let (mut searcher, mut last, mut is_cancelled) = (searcher(self), None, false);
        let mut pass_on = |values: &[i64]| {
            let last = last.get_or_insert_default();
            values.clone_into(last);
            sink(last)?;
            // This also stops a strategy that never looks at its deadline.
            is_cancelled = limits.is_cancelled();
            stop_if(is_cancelled)
        };
        let _place = crew.as_ref().map(Crew::occupy);
        crew.iter().for_each(|crew| searcher.hire_from(crew));
        let mut violation = None;
        let outcome = match (objective, &crew) {
            _ if limits.is_cancelled() => Outcome::new(Status::Cancelled, 0),
            (Some(objective), _) => searcher.optimize(objective, givens, limits, &mut pass_on),
            (None, Some(crew)) => {
                let mut lead = Lead::new(self, crew);
                let outcome = lead.search(givens, limits, &mut pass_on);
                violation = lead.violation(0).cloned();
                outcome
            }
            (None, None) => searcher.search(givens, limits, &mut pass_on),
        };
        let mut outcome = outcome.under(limits.deadline());
        if is_cancelled && limits.solutions() != Some(outcome.solutions) {
            outcome.status = Status::Cancelled;
        }
        if let Some(objective) = objective {
            outcome = self.with_best_bound(outcome, objective, givens, last.as_deref());
        }
        let violation = violation.or_else(|| searcher.violation(0).cloned()).map(Box::new);
        Answer { solutions: last.into_iter().collect(), outcome, objective, violation }
    }

    /// [`solve`](Self::solve) for each of `puzzles`, in parallel. The answers are in input order.
    pub fn solve_batch(&self, puzzles: &[Givens<'_>], limits: &Limits) -> Vec<Answer> {
        self.in_parallel(puzzles, |part, _| {
            if self.model.objective().is_some() {
                return part.iter().map(|&givens| self.collect(None, givens, limits)).collect();
            }
            let mut searcher = searcher(self);
            let found = Found::by(part, limits, vec![Vec::new(); part.len()], |found| {
                searcher.search_batch(part, limits, found);
            });
            let answer = |(index, (solutions, outcome))| {
                let violation = searcher.violation(index).cloned().map(Box::new);
                Answer { solutions, outcome, objective: None, violation }
            };
            found.solutions.into_iter().zip(found.outcomes).enumerate().map(answer).collect()
        })
    }

    /// Counts the solutions of each of `puzzles`, in parallel, without keeping them. Any objective
    /// is ignored. Where one ends as [`Status::WrongAnswer`], solving it gives the violation.
    pub fn count_batch(&self, puzzles: &[Givens<'_>], limits: &Limits) -> Vec<Outcome> {
        self.in_parallel(puzzles, |part, crew| {
            let count = |found: &mut Found| Lead::new(self, crew).count(part, limits, found);
            Found::by(part, limits, Vec::new(), count).outcomes
        })
    }

    /// When its searches are cut into cubes. Those of a strategy that proves nothing never are.
    pub(crate) fn cutting(&self) -> Option<Cutting> {
        self.is_complete.then(|| self.plan.cutting())
    }

    pub(crate) fn cutter(&self, deadline: Deadline) -> Option<&Cutter> {
        self.cutter.get(deadline, || Cutter::new(&self.model, deadline))
    }

    /// `outcome` with the tightest bound that is proved. `best` is the last solution.
    fn with_best_bound(
        &self,
        outcome: Outcome,
        objective: Objective,
        givens: Givens<'_>,
        best: Option<&[i64]>,
    ) -> Outcome {
        let index = objective.var().index();
        if outcome.status == Status::Exhausted {
            return outcome.with_bound(best.and_then(|values| values.get(index).copied()));
        }
        let domains = givens.apply(self.model.domains());
        let ends = domains.get(index).into_iter().flat_map(|domain| [domain.min(), domain.max()]);
        let of_domain = ends.flatten().reduce(|a, b| objective.better_of(a, b));
        let bounds = outcome.bound().into_iter().chain(of_domain);
        outcome.with_bound(bounds.reduce(|a, b| objective.worse_of(a, b)))
    }

    pub(crate) fn in_parallel<T: Send>(
        &self,
        puzzles: &[Givens<'_>],
        work: impl Fn(&[Givens<'_>], &Crew) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let mut results = Vec::with_capacity(puzzles.len());
        let work_on = |part: Range<usize>, outlet: &Outlet<'_, Vec<T>>| {
            outlet.send(work(&puzzles[part.clone()], outlet.crew()), 0).map(|()| part.len())
        };
        stream(self.threads, 0..puzzles.len(), work_on, |part| {
            results.extend(part);
            ControlFlow::Continue(())
        });
        results
    }
}

/// The working memory of one thread on `solver`, for front ends that run their own batches.
pub fn searcher(solver: &Solver) -> CheckedSearcher<'_> {
    CheckedSearcher::new(solver.plan.searcher(), &solver.model, &solver.suspects)
}

/// `solver`, with workers that never wait for each other. That is faster, and does not repeat.
pub fn out_of_step(solver: Solver) -> Solver {
    Solver { keeps_step: false, ..solver }
}

/// The results of one batch.
struct Found {
    /// Those of each puzzle, or nothing if they are only counted.
    solutions: Vec<Vec<Vec<i64>>>,
    outcomes: Vec<Outcome>,
}

impl Found {
    fn by(
        puzzles: &[Givens<'_>],
        limits: &Limits,
        solutions: Vec<Vec<Vec<i64>>>,
        search: impl FnOnce(&mut Self),
    ) -> Self {
        let outcomes = vec![Outcome::new(Status::OutOfTime, 0); puzzles.len()];
        let mut found = Self { solutions, outcomes };
        if !limits.is_cancelled() {
            search(&mut found);
        }
        if limits.is_cancelled() {
            found
                .outcomes
                .iter_mut()
                .for_each(|outcome| *outcome = outcome.under(limits.deadline()));
        }
        found
    }
}

impl BatchSink for Found {
    fn wants_solutions(&self) -> bool {
        !self.solutions.is_empty()
    }

    fn solution(&mut self, puzzle: usize, values: &[i64]) -> ControlFlow<()> {
        if let Some(solutions) = self.solutions.get_mut(puzzle) {
            solutions.push(values.to_vec());
        }
        ControlFlow::Continue(())
    }

    fn finish(&mut self, puzzle: usize, outcome: Outcome) {
        self.outcomes[puzzle] = outcome;
    }
}
