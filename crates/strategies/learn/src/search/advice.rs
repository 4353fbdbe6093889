//! Follows a model's warm start and its policy for restarts.

use super::Session;
use super::branching::Cursor;
use super::roles::Mode;
use crate::fact::Fact;
use rand::RngExt;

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
                return Some(reading.towards(var, value));
            }
            cursor.warm += 1;
        }
    }

    /// The conflicts that the next episode of `mode` may take.
    pub(super) fn episode_length(&mut self, mode: Mode) -> u64 {
        let (options, episodes) = (self.plan.options, self.schedule.episodes(mode));
        if let Some(policy) = options.restarts {
            return policy.conflicts(episodes);
        }
        let usual = self.schedule.conflicts(mode);
        match self.plan.restart_policy.filter(|_| mode == Mode::Guided) {
            // Free search has other modes, which must get their turns.
            Some(policy) if self.is_free => {
                policy.conflicts(episodes).min(usual.max(self.conflicts / 8))
            }
            Some(policy) => policy.conflicts(episodes),
            None if self.is_varied => {
                self.random.random_range(usual - usual / 4..=usual + usual / 4)
            }
            None => usual,
        }
    }
}
