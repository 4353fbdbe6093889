//! Runs a session for each puzzle.

use crate::plan::LocalPlan;
use crate::session::Session;
use arcwise_core::{Givens, Limits, Objective, Outcome, Plan, Searcher, Sink, Statistics, Tracker};

impl LocalPlan {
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
