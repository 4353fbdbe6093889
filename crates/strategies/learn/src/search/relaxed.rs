//! Branch and bound: the mode of search that solves the linear relaxation at each node.

use super::Session;
use super::branching::Branching;
use super::schedule::Mode;
use crate::engine::Halt;
use crate::fact::Fact;
use crate::relaxation::Relaxation;
use arcwise_core::{Status, Tracker};

/// Building costs about this much for each variable of each constraint.
const WORK_PER_ENTRY: u64 = 100;
/// An episode may spend this much for each conflict that it is allowed.
const WORK_PER_CONFLICT: u64 = 50_000;

pub(super) enum Relaxed {
    Unbuilt,
    Built(Box<Relaxation>),
    /// The objective has no relaxation.
    Absent,
}

impl Session<'_> {
    pub(super) fn may_relax(&self) -> bool {
        crate::knob("LP", 3.0) > 0.0
            && self.plan.lowered.is_some()
            && self.objective.is_some()
            && !matches!(self.relaxed, Relaxed::Absent)
    }

    pub(crate) fn search_relaxed(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        if matches!(self.relaxed, Relaxed::Unbuilt) {
            return self.build_relaxation(tracker);
        }
        let conflicts = self.schedule.conflicts(Mode::Relaxed);
        if let Relaxed::Built(relaxation) = &mut self.relaxed {
            relaxation.begin(
                self.engine.work + crate::knob("WPC", WORK_PER_CONFLICT as f64) as u64 * conflicts,
            );
        }
        let before = self.conflicts;
        self.episode(Branching::Relaxed, &mut [], conflicts, tracker)?;
        if let Relaxed::Built(relaxation) = &mut self.relaxed {
            self.schedule.relaxation_merit = relaxation.end(self.conflicts - before, &self.engine);
        }
        Ok(())
    }

    fn build_relaxation(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        match self.engine.propagate(tracker) {
            Err(Halt::Limit(status)) => return Err(status),
            Err(Halt::Conflict) => self.is_exhausted = true,
            Ok(()) => {}
        }
        self.relaxed = Relaxed::Absent;
        if let (Some(lowered), Some(objective), false) =
            (&self.plan.lowered, self.objective, self.is_exhausted)
        {
            let primitives = lowered.primitives.iter().map(|primitive| primitive.as_constraint());
            let constraints: Vec<_> =
                primitives.chain(lowered.propagators.iter().map(|it| it.0.as_ref())).collect();
            self.engine.work +=
                WORK_PER_ENTRY * constraints.iter().map(|it| it.scope().len() as u64).sum::<u64>();
            if let Some(relaxation) =
                Relaxation::new(&constraints, self.engine.reading(), objective)
            {
                self.relaxed = Relaxed::Built(Box::new(relaxation));
            }
        }
        Ok(())
    }

    /// Reaches the fixpoint of the engine and, if `branching` follows it, of the relaxation.
    #[inline]
    pub(super) fn propagate(
        &mut self,
        branching: Branching,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<(), Halt> {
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
        matches!((branching, &self.relaxed), (Branching::Relaxed, Relaxed::Built(it)) if it.is_spent(&self.engine))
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
