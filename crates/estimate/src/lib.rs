//! Estimates how many solutions a model has, where there are too many to count.
//!
//! The samples are random walks down the tree of `propagate`, which runs every model. A fixed number
//! of samplers take them in rounds of counted work, so the threads and the clock change nothing.

mod magnitude;
mod moments;
mod sampler;
#[cfg(test)]
mod tests;

pub use magnitude::Magnitude;

use arcwise_core::lowering::lower_with_propagators;
use arcwise_core::{CompileError, Deadline, Givens, Limits, Model, Outcome, Searcher, Status};
use arcwise_propagate::{Propagate, SearchPlan, compile_lowered};
use arcwise_solve::{Outlet, Solver, stream};
use moments::Moments;
use sampler::Sampler;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, PoisonError};

/// The search that comes first, and that takes some tenths of a second at most.
const BRIEF_SOLUTIONS: u64 = 1 << 16;
const BRIEF_NODES: u64 = 1 << 18;

const SAMPLERS: usize = 8;

/// The work of one sampler in one round: some hundredths of a second.
const ROUND: u64 = 500_000;

/// Unless a precision is asked for, sampling stops at this one, or after so many rounds.
const USUAL_PRECISION: f64 = 0.05;
const USUAL_ROUNDS: u64 = 50;

/// With fewer effective samples, their variance says too little for an interval.
const FEWEST_TO_REPORT: f64 = 10.0;

/// A few samples may agree by chance, so it takes this many to stop early.
const FEWEST_TO_STOP: f64 = 400.0;

/// Estimates numbers of solutions. The result depends on the seed, and not on the threads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimator {
    seed: u64,
    precision: Option<f64>,
    threads: Option<NonZeroUsize>,
}

/// How many solutions there are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Estimate {
    /// A search counted them: all, if it is [exhausted](Status::Exhausted).
    Counted(Outcome),
    /// They were sampled.
    #[non_exhaustive]
    Sampled {
        /// The estimate.
        count: Magnitude,
        /// The start of an interval that holds the true count about 19 times in 20.
        low: Magnitude,
        /// Its end.
        high: Magnitude,
        /// Whether time ran out, or the work was cancelled, before the sampling was done.
        is_cut_short: bool,
    },
}

impl Estimator {
    /// An estimator that samples until it is within 5%, or has done some tens of seconds of work.
    pub const fn new() -> Self {
        Self { seed: 0, precision: None, threads: None }
    }

    /// Seeds the samples. The default is 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Samples until the interval is within this fraction of the estimate, however long that takes.
    pub fn with_precision(self, fraction: impl Into<Option<f64>>) -> Self {
        Self { precision: fraction.into(), ..self }
    }

    /// Samples on `count` threads, of which it can use eight. 0, the default, is every core.
    pub fn with_threads(self, count: usize) -> Self {
        Self { threads: NonZeroUsize::new(count), ..self }
    }

    /// The number of solutions of the model of `solver` that agree with `givens`. Any objective is
    /// ignored.
    ///
    /// The solver first searches briefly, which gives small counts exactly. If too few samples then
    /// reach a solution, it counts after all, within `limits`. Their time is for the whole.
    pub fn estimate(
        &self,
        solver: &Solver,
        givens: Givens<'_>,
        limits: &Limits,
    ) -> Result<Estimate, CompileError> {
        let deadline = limits.deadline();
        let brief = Limits::NONE.with_solutions(BRIEF_SOLUTIONS).with_nodes(BRIEF_NODES);
        let first = count(solver, givens, &brief.with_deadline(deadline))?;
        if matches!(first.status, Status::Exhausted | Status::OutOfTime | Status::Cancelled) {
            return Ok(Estimate::Counted(first));
        }
        let model = solver.model().restricted(givens);
        let (moments, is_cut_short) = match self.sample(&model, deadline) {
            Err(CompileError::OutOfTime | CompileError::Cancelled) => (Moments::NONE, true),
            sampled => sampled?,
        };
        if moments.effective_count() < FEWEST_TO_REPORT {
            let mut last = count(solver, givens, &limits.with_deadline(deadline))?;
            if last.status.gave_up() {
                last.solutions = last.solutions.max(first.solutions);
            }
            return Ok(Estimate::Counted(last));
        }
        let (mean, spread) = (moments.mean(), moments.spread());
        let found = Magnitude::ONE.times(first.solutions.max(1) as f64);
        let [low, count, high] = [1.0 / spread, 1.0, spread].map(|by| mean.times(by).max(found));
        Ok(Estimate::Sampled { count, low, high, is_cut_short })
    }

    /// The samples, and whether the deadline ended them.
    fn sample(&self, model: &Model, deadline: Deadline) -> Result<(Moments, bool), CompileError> {
        let lowered = lower_with_propagators(model, deadline)?;
        let plan = compile_lowered(&Propagate::new(), model, lowered, deadline)?;
        let samplers = self.samplers(model, &plan, deadline)?;
        let mut round = 0;
        loop {
            round += 1;
            let mut moments = Moments::NONE;
            let (mut violation, mut is_cut_short) = (None, false);
            let advance = |part: Range<usize>, outlet: &Outlet<'_, _>| {
                samplers[part.clone()].iter().try_for_each(|sampler| {
                    let mut sampler = sampler.lock().unwrap_or_else(PoisonError::into_inner);
                    let ending = sampler.advance(round * ROUND);
                    outlet.send((sampler.moments, sampler.violation.take(), ending.is_err()), 0)
                })?;
                Ok(part.len())
            };
            stream(self.threads, 0..samplers.len(), advance, |(own, broken, has_stopped)| {
                moments = moments.plus(own);
                violation = violation.take().or(broken);
                is_cut_short |= has_stopped;
                ControlFlow::Continue(())
            });
            if let Some(violation) = violation {
                return Err(CompileError::WrongAnswer(violation));
            }
            if is_cut_short || self.has_enough(moments, round) {
                return Ok((moments, is_cut_short));
            }
        }
    }

    /// None, if propagation alone refutes the model.
    fn samplers<'a>(
        &self,
        model: &'a Model,
        plan: &'a SearchPlan,
        deadline: Deadline,
    ) -> Result<Vec<Mutex<Sampler<'a>>>, CompileError> {
        let mut samplers = Vec::new();
        for index in 0..SAMPLERS as u64 {
            let seed = self.seed.wrapping_mul(SAMPLERS as u64 + 1).wrapping_add(index);
            let descent = plan.descent(deadline).map_err(|_| CompileError::OutOfTime)?;
            samplers.extend(descent.map(|descent| Mutex::new(Sampler::new(model, descent, seed))));
        }
        Ok(samplers)
    }

    fn has_enough(&self, moments: Moments, rounds: u64) -> bool {
        let effective = moments.effective_count();
        let is_precise = effective >= FEWEST_TO_STOP
            && moments.spread() <= 1.0 + self.precision.unwrap_or(USUAL_PRECISION);
        let may_give_up = self.precision.is_none() || effective == 0.0;
        is_precise || may_give_up && rounds >= USUAL_ROUNDS
    }
}

fn count(solver: &Solver, givens: Givens<'_>, limits: &Limits) -> Result<Outcome, CompileError> {
    let mut searcher = arcwise_solve::searcher(solver);
    let outcome = searcher.search(givens, limits, &mut |_| ControlFlow::Continue(()));
    match searcher.violation(0) {
        Some(violation) => Err(CompileError::WrongAnswer(violation.clone())),
        None => Ok(outcome.under(limits.deadline())),
    }
}
