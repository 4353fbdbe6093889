//! When the search starts again from the top, and what it keeps.

use super::{ScanStart, Tree};
use crate::search::bound::Bound;
use crate::search::placements::Placements;
use arcwise_core::{Conflict, RestartPolicy};

/// The conflicts that free search allows before its first restart. Each restart allows half as many
/// again. Most puzzles end sooner, and until then it uses only the cheapest reasoning.
const FIRST_RESTART: u64 = 250;

impl Tree<'_> {
    pub(super) fn may_restart(&self) -> bool {
        self.brancher.is_some()
            || self.plan.restarts.map_or(self.is_free, |policy| policy != RestartPolicy::Never)
    }

    pub(super) fn next_allowance(&self) -> u64 {
        let last = self.counters.allowance;
        match self.plan.restarts {
            Some(policy) => policy.conflicts(self.counters.restarts),
            None if self.is_free => FIRST_RESTART.max(last + last / 2),
            None => u64::MAX,
        }
    }

    #[inline]
    pub(super) fn is_restart_due(&self) -> bool {
        let counters = &self.counters;
        counters.is_probe_due
            | counters.is_restart_wanted
            | (counters.fruitless >= counters.allowance)
    }

    pub(super) fn restart(&mut self) -> Result<(), Conflict> {
        self.progress.restart(self.work());
        let counters = &mut self.counters;
        (counters.restarts, counters.fruitless) = (counters.restarts + 1, 0);
        counters.is_restart_wanted = false;
        if !std::mem::take(&mut counters.is_probe_due) {
            self.counters.allowance = self.next_allowance();
            self.bound.iter_mut().for_each(Bound::end_streak);
        }
        self.frames.clear();
        self.engine.pop_to_root();
        if self.counters.restarts == 1 && self.is_free {
            self.engine.strengthen();
            let permutations = &self.network.permutations;
            let is_useful = self.bound.is_none() && !permutations.is_empty();
            // The later searches of a series have other roots.
            let root = if self.series.is_some() { &self.network.store } else { &self.engine.store };
            if is_useful && self.placements.is_none() {
                self.placements = Some(Placements::new(permutations, root, &self.activity));
            }
        }
        self.nogoods.record(&self.branch);
        self.nogoods.simplify(&self.engine.store);
        self.branch.clear();
        self.scan_start = ScanStart::default();
        self.enforce_bound()
    }
}
