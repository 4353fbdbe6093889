//! The search loop. It keeps its own stack, so depth costs no recursion.

mod decide;
mod restarts;
mod series;

use super::SearchPlan;
use super::activity::Activity;
use super::bound::Bound;
use super::hints::Cursor;
use super::nogoods::{Nogoods, Step};
use super::placements::Placements;
use super::progress::Progress;
use crate::engine::{Engine, Halt, Network};
use crate::{AdaptiveBrancher, Reaction};
use arcwise_core::engine::Atom;
use arcwise_core::{
    Conflict, Givens, Limits, Objective, Outcome, Sink, Statistics, Status, Tracker, Var,
};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub(super) fn statistics(counts: [u64; 4]) -> Statistics {
    Statistics::new(&["nodes", "failures", "propagations", "restarts"], counts)
}

/// What is known to be fixed, so that choosing a variable need not look at it again.
#[derive(Clone, Copy, Default)]
struct ScanStart {
    hinted: Cursor,
    fixed: usize,
}

/// A decision whose opposite is still to be tried.
struct Frame {
    /// Where the decision is in the branch.
    step: usize,
    /// The share of the tree that the opposite stands for.
    share: f64,
    scan_start: ScanStart,
}

/// What one search counts.
#[derive(Default)]
struct Counters {
    visits: u64,
    failures: u64,
    restarts: u64,
    /// Conflicts since the last restart or solution.
    fruitless: u64,
    /// How many of those bring on a restart.
    allowance: u64,
    /// Whether the user's brancher has asked for one.
    is_restart_wanted: bool,
    /// Whether the last solution calls for a restart, to probe the objective from the root.
    is_probe_due: bool,
}

/// The working memory of one search at a time.
pub struct Tree<'a> {
    plan: &'a SearchPlan,
    network: &'a Network,
    engine: Engine<'a>,
    activity: Activity<'a>,
    /// Present from the first restart, unless the search optimises.
    placements: Option<Placements<'a>>,
    nogoods: Nogoods,
    bound: Option<Bound>,
    random: Xoshiro256PlusPlus,
    frames: Vec<Frame>,
    branch: Vec<Step>,
    scan_start: ScanStart,
    counters: Counters,
    progress: Progress,
    /// Whether the node that the search has come to is consistent so far.
    entered: Result<(), Conflict>,
    run_cost: u64,
    /// Whether the order of search is all ours, so that restarts may change it.
    is_free: bool,
    brancher: Option<Box<dyn AdaptiveBrancher>>,
    /// Present if the searches belong together.
    series: Option<series::Series>,
    model_variables: Vec<Var>,
    solution: Vec<i64>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(plan: &'a SearchPlan, network: &'a Network) -> Self {
        let engine = Engine::new(network);
        Self {
            plan,
            network,
            run_cost: engine.run_cost(),
            engine,
            activity: Activity::new(&network.degrees),
            placements: None,
            nogoods: Nogoods::default(),
            bound: None,
            random: Xoshiro256PlusPlus::seed_from_u64(plan.seed),
            frames: Vec::new(),
            branch: Vec::new(),
            scan_start: ScanStart::default(),
            counters: Counters::default(),
            progress: Progress::default(),
            entered: Ok(()),
            is_free: plan.hints.is_empty() && plan.brancher.is_none(),
            brancher: None,
            series: None,
            model_variables: (0..plan.model_variables).map(Var::new).collect(),
            solution: Vec::new(),
        }
    }

    pub(super) fn run(
        &mut self,
        objective: Option<Objective>,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        let mut tracker = Tracker::new(limits, sink);
        self.start(objective, givens);
        let ending = self.advance(u64::MAX, &mut tracker).map(drop);
        let (statistics, bound) =
            (self.statistics(tracker.nodes()), self.proved_bound(ending.is_ok()));
        tracker.finish(ending).with_statistics(statistics).with_bound(bound)
    }

    /// Starts a search under `givens`: for every solution, or with an `objective` for better and
    /// better ones.
    pub fn start(&mut self, objective: Option<Objective>, givens: Givens<'_>) {
        self.reset(objective);
        self.entered = self.plan.apply(givens, &mut self.engine.store);
    }

    /// An estimate of the steps of work so far, each of some nanoseconds.
    #[inline]
    pub fn work(&self) -> u64 {
        let node_cost = 8 + self.model_variables.len() as u64 / 4;
        self.engine.runs() * self.run_cost + self.counters.visits * node_cost
    }

    /// A rough guess at the work that it takes to search the whole tree. It is infinite at first.
    pub fn projection(&self) -> f64 {
        self.progress.projection()
    }

    /// Takes `solution`, found elsewhere, as the one to beat.
    pub fn beat(&mut self, solution: &[i64]) {
        solution.clone_into(&mut self.solution);
        self.bound.iter_mut().for_each(|bound| bound.record(solution));
        self.bound.iter_mut().for_each(Bound::end_streak);
        self.entered = self.entered.and_then(|()| self.enforce_bound());
    }

    /// The counters of the search, which has taken `nodes`.
    pub fn statistics(&self, nodes: u64) -> Statistics {
        statistics([nodes, self.counters.failures, self.engine.runs(), self.counters.restarts])
    }

    /// A value of the objective that no solution beats. It leaves the search at its root, whose
    /// domains hold every solution that is better than the best so far.
    pub fn proved_bound(&mut self, is_exhausted: bool) -> Option<i64> {
        let objective = self.bound.as_ref()?.objective();
        let var = objective.var();
        let best = self.solution.get(var.index()).copied();
        if is_exhausted {
            return best;
        }
        self.engine.pop_to_root();
        let open = objective.better_of(self.engine.store.min(var), self.engine.store.max(var));
        Some(best.map_or(open, |best| objective.better_of(best, open)))
    }

    fn reset(&mut self, objective: Option<Objective>) {
        self.engine.reset();
        if !self.is_free || self.plan.restarts.is_some() {
            self.engine.strengthen();
        }
        if self.series.is_none() {
            self.activity.reset();
            self.placements = None;
        }
        self.nogoods.clear();
        self.bound = objective.filter(|objective| self.is_known(objective.var())).map(Bound::new);
        self.random = Xoshiro256PlusPlus::seed_from_u64(self.plan.seed);
        if self.plan.seed != 0 && self.is_free {
            self.activity.break_ties(&mut self.random);
        }
        self.brancher = self.plan.brancher.as_ref().map(|anew| anew());
        self.frames.clear();
        self.branch.clear();
        self.solution.clear();
        self.scan_start = ScanStart::default();
        (self.counters, self.progress) = Default::default();
        self.counters.allowance = self.next_allowance();
    }

    fn is_known(&self, var: Var) -> bool {
        var.index() < self.plan.model_variables
    }

    /// Searches until it has done `work` in all. Gives whether it is exhausted.
    pub fn advance(&mut self, work: u64, tracker: &mut Tracker<'_, '_>) -> Result<bool, Status> {
        self.engine.store.set_deadline(tracker.deadline());
        while self.work() < work {
            self.counters.visits += 1;
            match self.entered.map_err(Halt::from).and_then(|()| self.settle(tracker)) {
                Err(Halt::Limit(status)) => return Err(status),
                Err(Halt::Conflict(culprits)) => self.note_conflict(culprits),
                Ok(()) if self.is_restart_due() => {
                    self.entered = self.restart();
                    continue;
                }
                Ok(()) => match self.decide() {
                    Some(decision) => {
                        tracker.node()?;
                        self.entered = self.descend(decision);
                        continue;
                    }
                    None => tracker.solution(self.note_solution())?,
                },
            }
            let Some(frame) = self.frames.pop() else { return Ok(true) };
            tracker.node()?;
            self.entered = self.refute(frame);
        }
        Ok(false)
    }

    /// Runs the propagators and the nogoods to their common fixpoint.
    fn settle(&mut self, tracker: &mut Tracker<'_, '_>) -> Result<(), Halt<'a>> {
        loop {
            self.engine.propagate(tracker)?;
            self.nogoods.enforce(&mut self.engine.store)?;
            if self.engine.store.changes().is_empty() {
                return Ok(());
            }
        }
    }

    fn descend(&mut self, decision: Atom) -> Result<(), Conflict> {
        let share = self.progress.descend(self.engine.store.size(decision.var));
        self.frames.push(Frame { step: self.branch.len(), share, scan_start: self.scan_start });
        self.branch.push(Step { decision, is_refuted: false });
        self.engine.push_level();
        decision.enforce(&mut self.engine.store)
    }

    /// Goes back to before the decision of `frame`, and takes its opposite.
    fn refute(&mut self, frame: Frame) -> Result<(), Conflict> {
        self.engine.pop_level();
        self.scan_start = frame.scan_start;
        self.progress.move_on(frame.share);
        let decision = self.branch[frame.step].decision;
        self.branch.truncate(frame.step);
        // Of the refutations in a row, restarts need all, and the choice of value only the last.
        if !self.may_restart() {
            self.branch.pop_if(|step| step.is_refuted);
        }
        self.branch.push(Step { decision, is_refuted: true });
        (!decision).enforce(&mut self.engine.store)?;
        self.enforce_bound()
    }

    fn enforce_bound(&mut self) -> Result<(), Conflict> {
        self.bound.as_ref().map_or(Ok(()), |bound| bound.enforce(&mut self.engine.store))
    }

    fn note_conflict(&mut self, culprits: &[Var]) {
        let (store, fixed) = (&self.engine.store, self.scan_start.fixed);
        if self.is_free && !self.placements.as_ref().is_some_and(Placements::covers_all) {
            self.activity.blame_newly_fixed(store, fixed);
        }
        if let Some(placements) = &mut self.placements {
            placements.blame(self.activity.lately_open(fixed), self.frames.len(), store);
        }
        self.activity.blame(culprits);
        if let Some(brancher) = &mut self.brancher {
            let known = culprits.iter().filter(|var| var.index() < self.plan.model_variables);
            let known: Vec<_> = known.copied().collect();
            self.counters.is_restart_wanted |= brancher.on_conflict(&known) == Reaction::Restart;
        }
        self.counters.failures += 1;
        self.counters.fruitless += 1;
    }

    fn note_solution(&mut self) -> &[i64] {
        let store = &self.engine.store;
        self.solution.clear();
        self.solution.extend(self.model_variables.iter().map(|&var| store.min(var)));
        self.counters.fruitless = 0;
        self.series.iter_mut().for_each(|series| series.note(&self.solution));
        if let Some(bound) = &mut self.bound {
            bound.record(&self.solution);
            self.counters.is_probe_due =
                self.is_free && self.plan.restarts.is_none() && bound.wants_probe();
        }
        &self.solution
    }
}
