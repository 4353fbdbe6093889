//! One search: it narrows the domains, chooses a walk, and reports each new solution once.

use crate::cover;
use crate::plan::LocalPlan;
use crate::repair::Repair;
use crate::walk::Walk;
use arcwise_core::{Domain, Givens, Objective, Status, Tracker};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;

/// After this many moves for each assignment that exists, there is hardly one left to find.
const MOVES_FOR_EACH_ASSIGNMENT: u64 = 64;

/// An impatient search gives up after this much fruitless work for each open variable, which is a
/// few hundredths of a second.
const WORK_FOR_EACH_VARIABLE: u64 = 4_000_000;

/// A search that can be paused.
pub struct Session<'a> {
    walk: Box<dyn Walk + 'a>,
    model_variables: usize,
    /// A hash of each solution so far. A collision loses a solution, which this search may.
    seen: FxHashSet<u64>,
    open_variables: u64,
    /// The moves, and the work, that it may take from one new solution to the next.
    most_moves: u64,
    most_work: u64,
    /// The moves since the last new solution, and the work until it.
    fruitless_moves: u64,
    fruitful_work: u64,
}

impl<'a> Session<'a> {
    /// Starts a search under `givens`: for different solutions, or with an `objective` for better
    /// and better ones. It fails as [`advance`](Self::advance) does.
    pub(crate) fn new(
        plan: &'a LocalPlan,
        objective: Option<Objective>,
        givens: Givens<'_>,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<Self, Status> {
        let domains = plan.propagation.reduce(givens, tracker)?.ok_or(Status::Inconclusive)?;
        let objective = objective.filter(|goal| goal.var().index() < plan.model_variables);
        let deadline = tracker.deadline();
        let as_cover =
            if objective.is_none() { cover::start(plan, &domains, deadline)? } else { None };
        let walk = match as_cover {
            Some(walk) => walk,
            None => Box::new(Repair::new(plan, domains.clone(), objective, deadline)?),
        };
        Ok(Self::of(walk, plan, &domains))
    }

    /// Starts a search for different solutions under `givens`, but only if every constraint is a
    /// permutation and propagation leaves at least `fewest_open` variables open.
    pub fn on_permutations(
        plan: &'a LocalPlan,
        givens: Givens<'_>,
        fewest_open: u64,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<Option<Self>, Status> {
        let domains = plan.propagation.reduce(givens, tracker)?;
        let Some(domains) = domains.filter(|domains| count_open(domains) >= fewest_open) else {
            return Ok(None);
        };
        let walk = cover::start(plan, &domains, tracker.deadline())?;
        Ok(walk.map(|walk| Self::of(walk, plan, &domains)))
    }

    fn of(walk: Box<dyn Walk + 'a>, plan: &LocalPlan, domains: &[Domain]) -> Self {
        let sizes = domains.iter().map(Domain::size);
        Self {
            walk,
            model_variables: plan.model_variables,
            seen: FxHashSet::default(),
            open_variables: count_open(domains),
            most_moves: sizes.fold(MOVES_FOR_EACH_ASSIGNMENT, u64::saturating_mul),
            most_work: u64::MAX,
            fruitless_moves: 0,
            fruitful_work: 0,
        }
    }

    /// The same search, but sure to end even if it has no limit.
    pub(crate) fn impatient(self) -> Self {
        Self { most_work: (self.open_variables + 1) * WORK_FOR_EACH_VARIABLE, ..self }
    }

    /// An estimate of the steps of work so far, each of some nanoseconds.
    pub fn work(&self) -> u64 {
        self.walk.work()
    }

    /// Searches until it has done `work` in all, or has reported one more solution. It fails with
    /// the reason that the search is over, which is [`Status::Inconclusive`] if it gives up.
    pub fn advance(&mut self, work: u64, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        while self.walk.work() < work {
            tracker.node()?;
            if self.walk.step(tracker.deadline())? {
                let solution = &self.walk.solution()[..self.model_variables];
                if self.seen.insert(FxBuildHasher.hash_one(solution)) {
                    (self.fruitless_moves, self.fruitful_work) = (0, self.walk.work());
                    return tracker.solution(solution);
                }
            }
            self.fruitless_moves += 1;
            if self.fruitless_moves > self.most_moves
                || self.walk.work() - self.fruitful_work > self.most_work
            {
                return Err(Status::Inconclusive);
            }
        }
        Ok(())
    }
}

fn count_open(domains: &[Domain]) -> u64 {
    domains.iter().filter(|domain| domain.size() > 1).count() as u64
}
