//! The loop of deciding, propagating and learning, from one restart to the next.

use super::Session;
use super::branching::{Branching, Cursor};
use super::incumbent::Incumbent;
use crate::clauses::Retention;
use crate::engine::Halt;
use crate::fact::Fact;
use arcwise_core::{Status, Tracker};

/// The conflicts before the learnt clauses are first thinned. The gaps grow from there.
pub(super) const FIRST_COLLECTION: u64 = 2000;

/// What [`Session::patience`] allows for each conflict, and in all at the start of a search.
const WORK_FOR_A_CONFLICT: u64 = 30_000;
const FIRST_PATIENCE: u64 = 2_000_000;

/// Why an episode ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// There is nothing more to find.
    Exhausted,
    OutOfConflicts,
    /// It found a better solution.
    Improved,
    /// The assumptions at these places cannot all hold.
    Core(Vec<usize>),
}

impl Session<'_> {
    /// Searches under `assumptions` for `conflicts` at most. With [`Branching::Repair`], those that
    /// are false before the first conflict are dropped.
    pub(super) fn episode(
        &mut self,
        branching: Branching,
        assumptions: &mut [Fact],
        conflicts: u64,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<Ending, Status> {
        let ending = self.descend(branching, assumptions, conflicts, tracker);
        self.is_exhausted |= ending == Ok(Ending::Exhausted);
        self.restarts += 1;
        self.engine.backtrack(self.floor());
        ending
    }

    /// The work after which an episode of `conflicts` ends early. Where those are dear, one mode must
    /// not keep the others waiting, nor one worker a portfolio.
    fn patience(&self, conflicts: u64) -> u64 {
        let is_alone = self.engine.outbox.is_none();
        let longest = FIRST_PATIENCE + self.engine.work / if is_alone { 16 } else { 64 };
        match self.modes().count() {
            2.. => conflicts.saturating_mul(WORK_FOR_A_CONFLICT).min(longest),
            _ if is_alone => u64::MAX,
            _ => longest,
        }
    }

    /// Between episodes, brings the root to its fixpoint, which may exhaust the search.
    pub(super) fn settle_root(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        if self.floor() == 0 {
            match self.engine.propagate(tracker) {
                Err(Halt::Limit(status)) => return Err(status),
                settled => self.is_exhausted |= settled.is_err(),
            }
        }
        Ok(())
    }

    pub(super) fn floor(&self) -> usize {
        self.flipped.last().copied().unwrap_or(0)
    }

    fn descend(
        &mut self,
        branching: Branching,
        assumptions: &mut [Fact],
        conflicts: u64,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<Ending, Status> {
        let (first_conflict, mut cursor) = (self.conflicts, Cursor::default());
        self.cursors.fill(cursor);
        let last_work = self.engine.work.saturating_add(self.patience(conflicts));
        loop {
            match self.propagate(branching, tracker) {
                Err(Halt::Limit(status)) => return Err(status),
                Err(Halt::Conflict) if self.resolve_conflict() => {
                    tracker.node()?;
                    continue;
                }
                Err(Halt::Conflict) => return Ok(Ending::Exhausted),
                Ok(())
                    if self.conflicts - first_conflict >= conflicts
                        || self.conflicts > first_conflict && self.engine.work > last_work
                        || self.is_relaxation_spent(branching) =>
                {
                    return Ok(Ending::OutOfConflicts);
                }
                Ok(()) => {}
            }
            let level = self.engine.trail.level();
            // It is best done after a restart, but there may be none.
            let delay = if level == self.floor() { 0 } else { FIRST_COLLECTION };
            if self.conflicts >= self.next_collection + delay {
                self.collect();
            }
            cursor = self.cursors.get(level).copied().unwrap_or(cursor);
            self.cursors.truncate(level);
            let may_drop = branching == Branching::Repair && self.conflicts == first_conflict;
            let decision = match self.assume(assumptions, &mut cursor, may_drop) {
                Ok(assumption) => assumption
                    .or_else(|| self.follow_warm_start(&mut cursor))
                    .or_else(|| self.branch(branching, &mut cursor)),
                Err(core) => return Ok(Ending::Core(core)),
            };
            if let Some(decision) = decision {
                tracker.node()?;
                self.cursors.push(cursor);
                self.engine.trail.decide(decision);
            } else if let Some(ending) = self.take_solution(tracker)? {
                return Ok(ending);
            }
        }
    }

    /// The next assumption that is open or, if one is false, the core that shows it.
    fn assume(
        &mut self,
        assumptions: &mut [Fact],
        cursor: &mut Cursor,
        may_drop: bool,
    ) -> Result<Option<Fact>, Vec<usize>> {
        while let Some(&assumption) = assumptions.get(cursor.assumption) {
            if !self.engine.trail.holds(!assumption) {
                if !self.engine.trail.holds(assumption) {
                    return Ok(Some(assumption));
                }
            } else if may_drop {
                assumptions[cursor.assumption] = Fact::TRUE;
            } else {
                let levels = self.engine.decisions_behind(!assumption).into_iter();
                let culprits = levels.map(|level| self.cursors[level - 1].assumption);
                return Err(culprits.chain([cursor.assumption]).collect());
            }
            cursor.assumption += 1;
        }
        Ok(None)
    }

    /// Gives whether anything is left to search.
    fn resolve_conflict(&mut self) -> bool {
        self.conflicts += 1;
        if self.engine.locate_conflict() <= self.floor() {
            return self.flip();
        }
        self.engine.learn(self.floor());
        true
    }

    /// All below the present level has been searched. Takes the other branch of the latest decision
    /// that has one left, and gives whether there is one.
    fn flip(&mut self) -> bool {
        let mut level = self.engine.trail.level();
        self.flipped.truncate(self.flipped.partition_point(|&flipped| flipped <= level));
        while self.flipped.pop_if(|flipped| *flipped == level).is_some() {
            level -= 1;
        }
        if level == 0 {
            return false;
        }
        let decision = self.engine.trail.decision(level);
        self.engine.backtrack(level - 1);
        self.engine.trail.decide(!decision);
        self.flipped.push(level);
        // The other branch has the same open variables to start from.
        self.cursors.truncate(level);
        self.cursors.push(self.cursors[level - 1]);
        true
    }

    /// Reports the solution on the trail. `None` means that the episode goes on.
    fn take_solution(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<Option<Ending>, Status> {
        let solution = self.solution();
        self.warm_start = &[];
        self.engine.work += self.engine.variables.len() as u64;
        let Some(cost) = self.cost.map(|term| self.engine.trail.least(term)) else {
            self.is_exhausted = !self.flip();
            tracker.solution(&solution)?;
            return Ok(self.is_exhausted.then_some(Ending::Exhausted));
        };
        self.incumbent = Some(Incumbent::of_trail(&self.engine, cost));
        self.engine.backtrack(0);
        self.require_improvement(cost);
        tracker.solution(&solution)?;
        Ok(Some(Ending::Improved))
    }

    fn collect(&mut self) {
        let engine = &mut self.engine;
        engine.work += engine.clauses.size() as u64 / 2;
        let retention =
            if engine.has_only_clauses() { Retention::Short } else { Retention::Active };
        engine.clauses.collect(&mut engine.trail, retention);
        let gap =
            FIRST_COLLECTION + 12 * self.conflicts.isqrt() + engine.clauses.size() as u64 / 1024;
        self.next_collection = self.conflicts + gap;
    }
}
