//! Bounds the memory that a level takes while its bounds creep across wide domains.

use super::Engine;
use crate::fact::Fact;
use arcwise_core::Conflict;

/// A trail with fewer raises than this is left whole.
const MOST_RAISES: usize = 1 << 17;

impl Engine {
    /// If the present level is mostly raises that later ones outdid, replaces it by what it has come
    /// to. The reason for all of that is then the decisions.
    pub(super) fn condense_level(&mut self) -> Result<(), Conflict> {
        let (trail, level) = (&self.trail, self.trail.level());
        if level == 0 || trail.raises.len() < MOST_RAISES {
            return Ok(());
        }
        let mark = trail.mark(level - 1);
        let raises = &trail.raises[mark.raises..];
        if raises.len() < 16 * trail.view_count() {
            return Ok(());
        }
        let latest = raises.iter().filter(|raise| raise.to == trail.min(raise.view));
        let facts: Vec<_> = (latest.map(|raise| Fact::AtLeast(raise.view, raise.to)))
            .chain(trail.lits[mark.lits..].iter().map(|&lit| Fact::Lit(lit)))
            .collect();
        let decisions = trail.decisions();
        self.backtrack(level - 1);
        self.trail.decide(decisions[level - 1]);
        let cause = self.trail.store(decisions);
        facts.into_iter().try_for_each(|fact| self.trail.enforce(fact, cause))
    }
}
