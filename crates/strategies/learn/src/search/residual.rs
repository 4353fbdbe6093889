//! Encodes a search anew once its givens have settled most of it.
//!
//! The open literals of a large grid lie scattered among ten times as many that are settled.
//! Packed together they fit in the processor's cache.

use super::Session;
use super::branching::Branching;
use crate::encode::encode_within;
use crate::fact::Lit;
use arcwise_core::{Status, Tracker, Var};

/// A search that is over within this many conflicts would not repay it.
const TRIAL_CONFLICTS: u64 = 100;

impl Session<'_> {
    pub(super) fn try_then_reencode(
        &mut self,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<(), Status> {
        let left = TRIAL_CONFLICTS.saturating_sub(self.conflicts);
        self.episode(Branching::Activity, &mut [], left, tracker)?;
        if !self.is_exhausted {
            self.encode_residual(tracker)?;
        }
        self.may_reencode = false;
        Ok(())
    }

    /// Drops what has been learnt. Does nothing once solutions have been listed.
    fn encode_residual(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        let Some(lowered) = self.plan.lowered.as_ref().filter(|_| self.floor() == 0) else {
            return Ok(());
        };
        self.settle_root(tracker)?;
        let (trail, reading) = (&self.engine.trail, self.engine.reading());
        let open = (0..trail.boolean_count()).filter(|&var| trail.is_open(Lit::of(var, true)));
        if self.is_exhausted || 2 * open.count() > trail.boolean_count() {
            return Ok(());
        }
        let variables = (0..lowered.domains.len()).map(Var::new);
        let domains = variables.map(|var| reading.values(var).collect()).collect();
        let engine = encode_within(lowered, domains, tracker.deadline());
        match engine.map_err(|_| Status::OutOfTime)? {
            Some(engine) => {
                let work = self.engine.work + self.plan.relaxing_work();
                self.engine = engine;
                self.engine.work = work;
            }
            None => self.is_exhausted = true,
        }
        Ok(())
    }
}
