//! The search: *episodes* between restarts, each run in one of several *modes* on one engine, so
//! that whatever a mode learns serves the others.

mod advice;
mod branching;
mod cores;
mod episode;
mod forking;
mod givens;
mod incumbent;
mod neighbourhood;
mod presolve;
mod relaxed;
mod residual;
mod roles;
mod schedule;

pub(crate) use roles::Role;

use crate::engine::Engine;
use crate::fact::{Fact, Term};
use crate::plan::LearnPlan;
use arcwise_core::{Conflict, Givens, Objective, Statistics, Status, Tracker, Var};
use branching::{Branching, Cursor};
use cores::Cores;
use episode::Ending;
use incumbent::Incumbent;
use neighbourhood::Neighbourhoods;
use presolve::Presolve;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use relaxed::Relaxed;
use roles::Mode;
use schedule::Schedule;
use std::ops::Not;

/// After this many improvements in a row, the next asks for more (objective probing).
const STEPS_BEFORE_PROBING: u32 = 3;

/// In a drought, this many episodes follow the best solution, and then as many do not.
const STRAYING_SPELL: u64 = 8;

fn statistics(counts: [u64; 3]) -> Statistics {
    Statistics::new(&["nodes", "failures", "restarts"], counts)
}

/// Turns a value of the objective into a *cost*, which is minimised, and back. That of a maximum is
/// its complement, which never overflows.
fn oriented<T: Not<Output = T>>(objective: Objective, value: T) -> T {
    if matches!(objective, Objective::Minimize(_)) { value } else { !value }
}

/// One search, which can be paused.
pub struct Session<'a> {
    plan: &'a LearnPlan,
    engine: Engine,
    /// What is minimised.
    cost: Option<Term>,
    objective: Option<Objective>,
    incumbent: Option<Incumbent>,
    /// The plan's, until the first solution.
    warm_start: &'a [(Var, i64)],
    /// Whether conflicts may guide it, and whether chance varies the length of its episodes.
    is_free: bool,
    is_varied: bool,
    is_exhausted: bool,
    /// Whether it is yet to be encoded anew, should it last.
    may_reencode: bool,
    /// Where branching stood when each level's decision was made.
    cursors: Vec<Cursor>,
    /// The levels, ascending, whose decision is the second branch of one that held solutions. The
    /// search may not jump back over those, or it would find the solutions again.
    flipped: Vec<usize>,
    schedule: Schedule,
    neighbourhoods: Neighbourhoods,
    cores: Option<Cores>,
    relaxed: Relaxed,
    presolve: Presolve,
    random: Xoshiro256PlusPlus,
    /// Improvements in a row, more or less, and how much further the next is asked to go.
    streak: u32,
    stride: u64,
    conflicts: u64,
    restarts: u64,
    /// How many of those two a portfolio has been told of.
    reported: [u64; 2],
    next_collection: u64,
}

impl<'a> Session<'a> {
    /// Starts a search under `givens`: for every solution, or with an `objective` for better and
    /// better ones.
    pub fn new(plan: &'a LearnPlan, objective: Option<Objective>, givens: Givens<'_>) -> Self {
        let objective =
            objective.filter(|objective| objective.var().index() < plan.model_variables);
        let mut session = Self {
            plan,
            engine: plan.engine.clone().unwrap_or_else(Engine::new),
            cost: None,
            objective,
            incumbent: None,
            warm_start: &plan.warm_start,
            is_free: plan.options.is_free || !plan.has_hints,
            is_varied: plan.options.seed != 0,
            is_exhausted: false,
            may_reencode: plan.may_reencode && objective.is_none(),
            cursors: Vec::new(),
            flipped: Vec::new(),
            schedule: Schedule::new(Role::ALONE),
            neighbourhoods: Neighbourhoods::default(),
            cores: None,
            relaxed: Relaxed::new(plan, objective),
            presolve: Presolve::new(plan, objective),
            random: Xoshiro256PlusPlus::seed_from_u64(plan.options.seed),
            streak: 0,
            stride: 0,
            conflicts: 0,
            restarts: 0,
            reported: [0; 2],
            next_collection: episode::FIRST_COLLECTION,
        };
        session.is_exhausted = plan.engine.is_none() || session.start(givens).is_err();
        session
    }

    fn start(&mut self, givens: Givens<'_>) -> Result<(), Conflict> {
        givens::apply(&mut self.engine, givens, self.plan.model_variables)?;
        let Some(objective) = self.objective else { return Ok(()) };
        let term = givens::term_for(&mut self.engine, objective.var())?;
        self.cost = Some(oriented(objective, term));
        let decomposition = self.plan.decomposition.as_ref().filter(|it| it.objective == objective);
        self.cores = decomposition.map(Cores::new);
        Ok(())
    }

    /// The steps of work so far, each of some nanoseconds.
    pub fn work(&self) -> u64 {
        self.engine.work
    }

    /// Searches until it has done `work` in all, and a little more. Gives whether it is exhausted.
    /// It can go on after a limit has stopped it.
    pub fn advance(&mut self, work: u64, tracker: &mut Tracker<'_, '_>) -> Result<bool, Status> {
        while !self.is_exhausted && self.engine.work < work {
            if self.may_reencode {
                self.try_then_reencode(tracker)?;
                continue;
            }
            let (mode, before) = (self.schedule.next(self.modes()), self.engine.work);
            let (best, bound) = self.range();
            match mode {
                Mode::Guided | Mode::Active => self.explore(mode, tracker)?,
                Mode::Neighbourhood => self.search_neighbourhood(tracker)?,
                Mode::Cores => self.search_core(tracker)?,
                Mode::Relaxed => self.search_relaxed(tracker)?,
                Mode::Presolve => self.search_presolve(tracker)?,
            }
            let (new_best, new_bound) = self.range();
            let gap = new_best.map_or(0.0, |best| best.abs_diff(bound) as f64);
            let closed = new_bound.abs_diff(bound) as f64 / gap.max(1.0);
            let has_gained =
                self.schedule.credit(mode, if new_best == best { closed } else { 1.0 });
            self.schedule.record(mode, self.engine.work - before, has_gained);
        }
        Ok(self.is_exhausted)
    }

    /// The best cost so far, and the least that the root allows.
    pub(crate) fn range(&self) -> (Option<i64>, i64) {
        let least = self.cost.map_or(0, |cost| self.engine.trail.root_least(cost));
        (self.incumbent.as_ref().map(|incumbent| incumbent.cost), least)
    }

    fn modes(&self) -> impl Iterator<Item = Mode> + use<> {
        let (is_free, role) = (self.is_free, self.schedule.role);
        let has_all = is_free && self.plan.options.has_all_modes;
        let modes = [
            (Mode::Guided, self.plan.has_hints),
            (Mode::Active, is_free),
            (Mode::Neighbourhood, has_all && self.incumbent.is_some()),
            (Mode::Cores, has_all && self.cores.is_some()),
            (Mode::Relaxed, has_all && self.may_relax()),
            (Mode::Presolve, has_all && self.may_presolve()),
        ];
        modes
            .into_iter()
            .filter(move |&(mode, is_on)| is_on && role.weight(mode) > 0.0)
            .map(|each| each.0)
    }

    fn explore(&mut self, mode: Mode, tracker: &mut Tracker<'_, '_>) -> Result<(), Status> {
        let branching = match mode {
            Mode::Guided => Branching::Hints,
            // The best solution can be a trap, so in a drought the search also strays from it.
            _ if self.schedule.drought(mode) / STRAYING_SPELL % 2 == 1 => Branching::Straying,
            _ => Branching::Activity,
        };
        let conflicts = self.episode_length(mode);
        self.improve(branching, Vec::new(), conflicts, tracker).map(drop)
    }

    /// An episode that, if solutions have been coming easily, asks for a far better one: twice the
    /// last gain, but at most half of what is left.
    fn improve(
        &mut self,
        branching: Branching,
        mut assumptions: Vec<Fact>,
        conflicts: u64,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<Ending, Status> {
        let (trail, best) = (&self.engine.trail, self.incumbent.as_ref().map(|it| it.cost));
        if let Some(cost) = self.cost.filter(|_| self.streak >= STEPS_BEFORE_PROBING) {
            let (least, most) = (trail.least(cost), trail.most(cost));
            let stride = self.stride.min(most.abs_diff(least).div_ceil(2));
            assumptions.push(cost.at_most(most.wrapping_sub_unsigned(stride)));
        }
        let ending = self.episode(branching, &mut assumptions, conflicts, tracker)?;
        match best.zip(self.incumbent.as_ref()).filter(|_| ending == Ending::Improved) {
            Some((before, now)) => {
                self.streak += 1;
                self.stride = before.abs_diff(now.cost).saturating_mul(2);
            }
            None => {
                self.stride /= 4;
                self.streak = if self.stride == 0 { self.streak / 2 } else { self.streak };
            }
        }
        Ok(ending)
    }

    /// Takes `solution`, found elsewhere, as the one to beat, and gives whether it is the best so far.
    pub fn beat(&mut self, solution: &[i64]) -> bool {
        let Some(objective) = self.objective else { return false };
        let cost = oriented(objective, solution[objective.var().index()]);
        let is_best = self.incumbent.as_ref().is_none_or(|best| cost < best.cost);
        if is_best {
            self.engine.backtrack(0);
            self.incumbent = Some(Incumbent::of_values(&self.engine, solution, cost));
            self.require_improvement(cost);
        }
        is_best
    }

    fn require_improvement(&mut self, cost: i64) {
        let better = self.cost.map(|term| !term.at_least(cost));
        self.is_exhausted =
            self.is_exhausted || better.is_some_and(|fact| self.engine.add_fact(fact).is_err());
    }

    /// A value of the objective that no solution beats, or `None` if there is no solution.
    pub fn bound(&self) -> Option<i64> {
        let best = self.incumbent.as_ref().map(|incumbent| incumbent.cost);
        let open =
            self.cost.filter(|_| !self.is_exhausted).map(|cost| self.engine.trail.root_least(cost));
        let bound = open.into_iter().chain(best).min()?;
        Some(oriented(self.objective?, bound))
    }

    /// The counters of the search, which has taken `nodes`.
    pub fn statistics(&self, nodes: u64) -> Statistics {
        statistics([nodes, self.conflicts, self.restarts])
    }

    /// The engine, with all that the search has learnt.
    pub(crate) fn into_engine(self) -> Engine {
        self.engine
    }

    fn solution(&self) -> Vec<i64> {
        (0..self.plan.model_variables).map(|var| self.engine.reading().min(Var::new(var))).collect()
    }
}
