//! The mode of a search with no objective that rules out values by the linear relaxation.

use super::Session;
use crate::LearnPlan;
use crate::fact::{Fact, Lit};
use crate::relaxation::Support;
use crate::trail::Cause;
use crate::variables::Reading;
use arcwise_core::{Conflict, Objective, Status, Tracker};

/// Most searches are over before this much work, and have no need of it.
const FIRST_WORK: u64 = 2_000_000;

/// A program of this many rows is solved in some tenths of a second. The time grows as their cube.
const QUICK_ROWS: f64 = 400.0;

pub(super) enum Presolve {
    /// It starts once the search has done this much work.
    Waiting(u64),
    Running(Box<Support>),
    /// What it has shown.
    Done(Vec<Fact>),
}

impl Presolve {
    pub fn new(plan: &LearnPlan, objective: Option<Objective>) -> Self {
        if !plan.options.has_all_modes || objective.is_some() {
            return Self::Done(Vec::new());
        }
        Self::Waiting(FIRST_WORK + plan.relaxing_work())
    }
}

impl Session<'_> {
    pub(super) fn may_presolve(&self) -> bool {
        match self.presolve {
            Presolve::Waiting(work) => self.engine.work >= work,
            Presolve::Running(_) => true,
            Presolve::Done(_) => false,
        }
    }

    pub(super) fn search_presolve(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        match &mut self.presolve {
            Presolve::Waiting(_) => {
                self.settle_root(tracker)?;
                if self.is_exhausted {
                    return Ok(());
                }
                // A search that has listed solutions never comes back to its root.
                let mut root = self.engine.trail.clone();
                if root.level() > 0 {
                    root.backtrack(0, drop);
                }
                let reading = Reading { variables: &self.engine.variables, trail: &root };
                let support = Support::new(&self.plan.constraints(), reading, tracker.deadline());
                let support = support.ok_or(Status::OutOfTime)?;
                let ease = (QUICK_ROWS / support.row_count as f64).min(1.0);
                self.schedule.presolve_ease = ease * ease * ease;
                self.presolve = Presolve::Running(Box::new(support));
                self.engine.work += self.plan.relaxing_work();
            }
            Presolve::Running(support) => {
                if let Some(facts) = support.advance(&mut self.engine.work) {
                    self.presolve = Presolve::Done(facts);
                }
            }
            Presolve::Done(_) => {}
        }
        if tracker.deadline().has_passed() { Err(Status::OutOfTime) } else { Ok(()) }
    }

    /// Makes true what presolving has shown. Above the root, backtracking takes that back.
    pub(super) fn recall_presolved(&mut self) -> Result<(), Conflict> {
        let Presolve::Done(facts) = &self.presolve else { return Ok(()) };
        let cause = Cause::Implied(Lit::TRUE);
        facts.iter().try_for_each(|&fact| self.engine.trail.enforce(fact, cause))
    }
}
