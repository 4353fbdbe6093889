//! Branch and bound: the mode of search that solves the linear relaxation at each node.

use super::Session;
use super::branching::Branching;
use super::roles::Mode;
use crate::LearnPlan;
use crate::engine::Halt;
use crate::fact::Fact;
use crate::relaxation::Relaxation;
use arcwise_core::{Objective, Status, Tracker};

/// An episode may spend this much for each conflict that it is allowed, and more with merit.
const WORK_PER_CONFLICT: f64 = 30_000.0;

pub(super) enum Relaxed {
    /// It is built once the search has done as much work as that will take.
    Unbuilt {
        work: u64,
    },
    Built(Box<Relaxation>),
    Absent,
}

impl Relaxed {
    pub fn new(plan: &LearnPlan, objective: Option<Objective>) -> Self {
        if !plan.options.has_all_modes || objective.is_none() {
            return Self::Absent;
        }
        Self::Unbuilt { work: plan.relaxing_work() }
    }
}

impl Session<'_> {
    pub(super) fn may_relax(&self) -> bool {
        match self.relaxed {
            Relaxed::Unbuilt { work } => self.engine.work >= work,
            Relaxed::Built(_) => true,
            Relaxed::Absent => false,
        }
    }

    /// Builds the relaxation, or runs one episode on it. The search is at its root.
    pub(crate) fn search_relaxed(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        let conflicts = self.schedule.conflicts(Mode::Relaxed);
        let work =
            WORK_PER_CONFLICT * (1.0 + 4.0 * self.schedule.relaxation_merit) * conflicts as f64;
        match &mut self.relaxed {
            &mut Relaxed::Unbuilt { work } => return self.build_relaxation(work, tracker),
            Relaxed::Built(relaxation) => relaxation.begin(self.engine.work + work as u64),
            Relaxed::Absent => {}
        }
        let before = self.conflicts;
        self.episode(Branching::Relaxed, &mut [], conflicts, tracker)?;
        if let Relaxed::Built(relaxation) = &mut self.relaxed {
            self.schedule.relaxation_merit = relaxation.end(self.conflicts - before, &self.engine);
        }
        Ok(())
    }

    fn build_relaxation(&mut self, work: u64, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        self.settle_root(tracker)?;
        let (Some(objective), false) = (self.objective, self.is_exhausted) else { return Ok(()) };
        let constraints = self.plan.constraints();
        let relaxation =
            Relaxation::new(&constraints, self.engine.reading(), objective, tracker.deadline());
        if tracker.deadline().has_passed() {
            return Err(Status::OutOfTime);
        }
        self.engine.work += work;
        self.relaxed = relaxation.map_or(Relaxed::Absent, |it| Relaxed::Built(Box::new(it)));
        Ok(())
    }

    /// Reaches the fixpoint of the engine and, if `branching` follows it, of the relaxation.
    #[inline]
    pub(super) fn propagate(
        &mut self,
        branching: Branching,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<(), Halt> {
        if self.engine.trail.level() == self.floor() {
            self.recall_presolved()?;
        }
        self.engine.propagate(tracker)?;
        if let (Branching::Relaxed, Relaxed::Built(relaxation)) = (branching, &mut self.relaxed) {
            while relaxation.narrow(&mut self.engine, tracker.deadline())? {
                self.engine.propagate(tracker)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn is_relaxation_spent(&self, branching: Branching) -> bool {
        branching == Branching::Relaxed
            && matches!(&self.relaxed, Relaxed::Built(it) if it.is_spent(&self.engine))
    }

    #[inline]
    pub(super) fn follow_relaxation(&mut self, branching: Branching) -> Option<Fact> {
        let (Branching::Relaxed, Relaxed::Built(relaxation)) = (branching, &mut self.relaxed)
        else {
            return None;
        };
        relaxation.branch(&mut self.engine)
    }
}
