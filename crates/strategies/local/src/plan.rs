//! What every search on one model shares.

use crate::repair::is_kept_whole;
use crate::{Random, Session};
use arcwise_core::lowering::{Primitive, lower_keeping};
use arcwise_core::{
    CompileError, Deadline, Givens, Limits, Model, Objective, Outcome, Plan, Searcher, Sink,
    Statistics, Tracker, Var,
};
use arcwise_propagate::{Propagate, SearchPlan, compile_lowered};
use rand::SeedableRng;

/// A model, compiled for local search.
pub struct LocalPlan {
    /// The constraints. Those that were kept whole are checks.
    pub(crate) primitives: Vec<Primitive>,
    /// The same constraints, to narrow the domains with.
    pub(crate) propagation: SearchPlan,
    pub(crate) model_variables: usize,
    /// The variables that the model says are its decisions.
    pub(crate) decisions: Vec<Var>,
    pub(crate) warm_start: Vec<(Var, i64)>,
    seed: u64,
}

impl LocalPlan {
    /// Compiles `model`.
    pub fn new(model: &Model, seed: u64, deadline: Deadline) -> Result<Self, CompileError> {
        let lowered = lower_keeping(model, is_kept_whole, deadline)?;
        let whole = lowered.propagators.iter().map(|kept| Primitive::Check(kept.0.clone()));
        let in_time = |primitive| deadline.check().map(|()| primitive);
        let primitives = lowered.primitives.iter().cloned().chain(whole).map(in_time);
        Ok(Self {
            primitives: primitives.collect::<Result<_, _>>()?,
            model_variables: lowered.model_variables,
            propagation: compile_lowered(&Propagate::new(), model, lowered, deadline)?,
            decisions: model.hints().iter().flat_map(|hint| hint.variables()).copied().collect(),
            warm_start: model.warm_start().to_vec(),
            seed,
        })
    }

    /// The random numbers of a new search.
    pub(crate) fn random(&self) -> Random {
        Random::seed_from_u64(self.seed)
    }

    fn run(
        &self,
        objective: Option<Objective>,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        let mut tracker = Tracker::new(limits, sink);
        let is_limited = limits.nodes().is_some() || tracker.deadline().remaining().is_some();
        let status = match Session::new(self, objective, givens, &mut tracker) {
            Err(status) => status,
            Ok(session) => {
                let mut session = if is_limited { session } else { session.impatient() };
                loop {
                    if let Err(status) = session.advance(u64::MAX, &mut tracker) {
                        break status;
                    }
                }
            }
        };
        let statistics = Statistics::new(&["moves"], [tracker.nodes()]);
        tracker.finish(Err(status)).with_statistics(statistics)
    }
}

impl Plan for LocalPlan {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(self)
    }
}

/// A walk is built on what the givens leave open, so nothing lasts from one search to the next.
impl Searcher for &LocalPlan {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        self.run(None, givens, limits, sink)
    }

    fn optimize(
        &mut self,
        objective: Objective,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        self.run(Some(objective), givens, limits, sink)
    }
}
