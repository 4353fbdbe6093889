//! Follows a model's warm start and its policy for restarts.

use super::Session;
use super::branching::{Cursor, towards};
use super::schedule::{Mode, luby};
use crate::fact::Fact;
use arcwise_core::RestartPolicy;

/// A warm start that has led to no solution after this many conflicts is given up.
const WARM_CONFLICTS: u64 = 1000;

impl Session<'_> {
    /// The next value of the warm start that is still possible and not yet taken.
    pub(super) fn follow_warm_start(&self, cursor: &mut Cursor) -> Option<Fact> {
        if self.conflicts >= WARM_CONFLICTS {
            return None;
        }
        let reading = self.engine.reading();
        loop {
            let &(var, value) = self.warm_start.get(cursor.warm)?;
            if !reading.is_fixed(var) && reading.contains(var, value) {
                return Some(towards(reading, var, value));
            }
            cursor.warm += 1;
        }
    }

    /// The conflicts that the next episode of `mode` may take.
    pub(super) fn episode_length(&self, mode: Mode) -> u64 {
        let usual = self.schedule.conflicts(mode);
        let Some(policy) = self.plan.restart_policy.filter(|_| mode == Mode::Guided) else {
            return usual;
        };
        let asked = length(policy, self.schedule.episodes(mode)).max(1);
        // Free search has other modes, which must get their turns.
        if self.plan.options.is_free { asked.min(usual.max(self.conflicts / 8)) } else { asked }
    }
}

/// The conflicts allowed after so many `restarts`.
fn length(policy: RestartPolicy, restarts: u64) -> u64 {
    match policy {
        RestartPolicy::Constant(scale) => scale,
        RestartPolicy::Linear(scale) => scale.saturating_mul(restarts + 1),
        RestartPolicy::Luby(scale) => scale.saturating_mul(luby(restarts + 1)),
        RestartPolicy::Geometric { base, scale } => {
            (scale as f64 * base.max(1.0).powf(restarts as f64)) as u64
        }
        _ => u64::MAX,
    }
}
