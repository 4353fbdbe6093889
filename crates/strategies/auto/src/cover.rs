//! What `auto` runs on exact cover: `dlx`, with turns for `learn` while solutions are scarce.
//!
//! `dlx` lists far faster, but can spend for ever under one bad guess, which learning soon leaves.
//! Turns are measured in counted work, so the answers do not depend on the machine.

use arcwise_core::{
    Adaptation, BatchSink, Cutting, Deadline, Givens, LazyPlan, Limits, Model, Outcome,
    PLENTY_OF_SOLUTIONS, Plan, Searcher, Sink, Statistics, Status, Tracker, search_each, stop_if,
};
use arcwise_dlx::{DlxPlan, DlxSearcher};
use arcwise_learn::{LearnPlan, Options, Session};
use rustc_hash::FxHashSet;
use std::cell::RefCell;
use std::ops::ControlFlow;

/// Compiling this many entries of the matrix takes `learn` about a third of a pause.
const ENTRIES_FOR_EACH_PAUSE: usize = 2_000;

/// The solutions of `learn` are kept so as not to repeat them. At 8 MiB it keeps the search instead.
const MOST_VALUES_KEPT: usize = 1 << 20;

/// When `learn` has its turns.
#[derive(Clone, Copy)]
pub(crate) struct Turns {
    /// The pauses of `dlx`, a millisecond or so apart, before the first turn and between two.
    pub opening: u64,
    pub interval: u64,
    /// The steps of work in a turn.
    pub length: u64,
}

/// `dlx` has a tenth of a second to itself, and then about two thirds of the time.
pub(crate) const TURNS: Turns = Turns { opening: 80, interval: 16, length: 1_000_000 };

pub(crate) struct CoverPlan {
    model: Model,
    dlx: DlxPlan,
    learn: LazyPlan<LearnPlan>,
    options: Options,
    turns: Turns,
}

impl CoverPlan {
    pub(crate) fn new(model: &Model, dlx: DlxPlan, options: Options, mut turns: Turns) -> Self {
        turns.opening += (dlx.size() / ENTRIES_FOR_EACH_PAUSE) as u64;
        Self { model: model.clone(), dlx, learn: LazyPlan::default(), options, turns }
    }
}

impl Plan for CoverPlan {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(CoverSearcher { plan: self, dlx: self.dlx.open() })
    }

    fn cutting(&self) -> Cutting {
        Cutting { adaptation: Adaptation::Restarting, ..self.dlx.cutting() }
    }
}

const DLX: usize = 0;
const LEARN: usize = 1;

/// Passes on each solution once, whichever strategy finds it first.
struct Ledger<'a, 'sink> {
    tracker: Tracker<'a, 'sink>,
    wants_values: bool,
    /// How many each strategy has found.
    found: [u64; 2],
    /// Those that each has reported and the other has yet to find.
    ahead: [FxHashSet<Box<[i64]>>; 2],
    /// The strategy that has the rest of the search to itself.
    keeper: Option<usize>,
}

impl Ledger<'_, '_> {
    #[inline]
    fn record(&mut self, finder: usize, values: &[i64]) -> ControlFlow<()> {
        self.found[finder] += 1;
        // To count, it is enough to follow whichever has found more.
        let is_new = match self.wants_values {
            true => self.is_new(finder, values),
            false => self.found[finder] > self.found[1 - finder],
        };
        if self.found[DLX] == PLENTY_OF_SOLUTIONS as u64 {
            self.keeper = Some(DLX);
        }
        stop_if(is_new && self.tracker.solution(values).is_err())
    }

    fn is_new(&mut self, finder: usize, values: &[i64]) -> bool {
        let other = &mut self.ahead[1 - finder];
        let is_new = other.is_empty() || !other.remove(values);
        if is_new && self.keeper.is_none() {
            self.ahead[finder].insert(values.into());
            let kept = self.ahead[LEARN].len();
            if kept >= PLENTY_OF_SOLUTIONS && kept * values.len() >= MOST_VALUES_KEPT {
                self.keeper = Some(LEARN);
            }
        }
        is_new
    }
}

/// The part of `learn` in one search.
struct Learner<'a> {
    plan: &'a CoverPlan,
    givens: Givens<'a>,
    most_nodes: Option<u64>,
    deadline: Deadline,
    session: Option<Session<'a>>,
    pauses_left: u64,
    goal: u64,
    nodes: u64,
}

impl Learner<'_> {
    /// Takes a turn if one is due. It fails with the reason that the whole search is over.
    fn pause(&mut self, ledger: &RefCell<Ledger<'_, '_>>) -> Result<(), Status> {
        let (CoverPlan { model, learn, options, turns, .. }, deadline) = (self.plan, self.deadline);
        self.pauses_left = self.pauses_left.saturating_sub(1);
        if self.pauses_left > 0 || ledger.borrow().keeper.is_some() {
            return Ok(());
        }
        self.pauses_left = turns.interval;
        let Some(learn) = learn.get(deadline, || LearnPlan::new(model, *options, deadline)) else {
            return Ok(());
        };
        let session = self.session.get_or_insert_with(|| Session::new(learn, None, self.givens));
        let nodes_left = self.most_nodes.map(|most| most - self.nodes);
        let limits = Limits::NONE.with_nodes(nodes_left).with_deadline(deadline);
        let mut sink = |values: &[i64]| ledger.borrow_mut().record(LEARN, values);
        let mut tracker = Tracker::new(&limits, &mut sink);
        self.goal += turns.length;
        let mut ending = session.advance(self.goal, &mut tracker);
        if ending == Ok(false) && ledger.borrow().keeper == Some(LEARN) {
            ending = session.advance(u64::MAX, &mut tracker);
        }
        self.nodes += tracker.nodes();
        if ending? { Err(Status::Exhausted) } else { Ok(()) }
    }
}

struct CoverSearcher<'a> {
    plan: &'a CoverPlan,
    dlx: DlxSearcher<'a>,
}

impl CoverSearcher<'_> {
    /// A limit on nodes holds for each strategy.
    fn run(
        &mut self,
        givens: Givens<'_>,
        wants_values: bool,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        let tracker = Tracker::new(limits, sink);
        let (most_nodes, deadline) = (limits.nodes(), tracker.deadline());
        let (found, ahead, keeper) = Default::default();
        let ledger = RefCell::new(Ledger { tracker, wants_values, found, ahead, keeper });
        let (plan, pauses_left) = (self.plan, self.plan.turns.opening);
        let (session, goal, nodes) = Default::default();
        let mut learner =
            Learner { plan, givens, most_nodes, deadline, session, pauses_left, goal, nodes };

        let mut sink = |values: &[i64]| ledger.borrow_mut().record(DLX, values);
        let limits = Limits::NONE.with_nodes(most_nodes).with_deadline(deadline);
        let mut tracker = Tracker::new(&limits, &mut sink);
        let ending =
            self.dlx.run(givens, wants_values, &mut tracker, &mut || learner.pause(&ledger));
        let statistics = Statistics::new(&["nodes"], [tracker.nodes() + learner.nodes]);
        ledger.into_inner().tracker.finish(ending).with_statistics(statistics)
    }
}

impl Searcher for CoverSearcher<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        self.run(givens, true, limits, sink)
    }

    fn search_batch(&mut self, puzzles: &[Givens<'_>], limits: &Limits, sink: &mut dyn BatchSink) {
        search_each(puzzles, limits, sink, |givens, wants_values, sink| {
            self.run(givens, wants_values, limits, sink)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcwise_core::lowering::lower;
    use arcwise_core::{Linear, Relation};

    /// Seats for `guests` with one each, after a first guess that takes one seat away. The
    /// other guess leaves every seat, but makes all but the last four guests take their own.
    fn trap(guests: usize) -> Model {
        let mut model = Model::new();
        let [bad, good] = [(); 2].map(|()| model.variable(0..=1));
        model.add(Linear::sum([bad, good], Relation::Equal, 1));
        let seats = model.variables(guests * guests, 0..=1);
        for guest in 0..guests {
            let row = &seats[guest * guests..][..guests];
            model.add(Linear::sum(row.to_vec(), Relation::Equal, 1));
            let column = seats[guest..].iter().step_by(guests).copied();
            model.add(Linear::sum(column.chain((guest == 0).then_some(bad)), Relation::AtMost, 1));
            if guest + 4 < guests {
                let others = row.iter().copied().filter(|&seat| seat != row[guest]);
                model.add(Linear::sum(others.chain([good]), Relation::AtMost, 1));
            }
        }
        model
    }

    #[test]
    fn whoever_is_ahead_each_solution_comes_once() {
        let model = trap(9);
        let lowered = lower(&model, Deadline::NEVER).unwrap();
        let options = Options { is_free: true, has_all_modes: true, ..Options::default() };
        let mut node_counts = FxHashSet::default();
        for length in [0, 10_000, 10_000_000] {
            let dlx = DlxPlan::if_exact_cover(&model, &lowered, Deadline::NEVER).unwrap().unwrap();
            let plan =
                CoverPlan::new(&model, dlx, options, Turns { opening: 0, interval: 1, length });
            let (mut searcher, mut seen) =
                (CoverSearcher { plan: &plan, dlx: plan.dlx.open() }, FxHashSet::default());
            let listed = searcher.search(Givens::NONE, &Limits::NONE, &mut |values| {
                assert!(model.check(Givens::NONE, values).is_ok() && seen.insert(values.to_vec()));
                ControlFlow::Continue(())
            });
            let counted = searcher
                .run(Givens::NONE, false, &Limits::NONE, &mut |_| ControlFlow::Continue(()));
            for outcome in [listed, counted] {
                assert_eq!((outcome.status, outcome.solutions), (Status::Exhausted, 24));
            }
            node_counts.insert(listed.statistics.get("nodes"));
        }
        assert!(node_counts.len() > 1, "`learn` never had a turn");
    }

    #[test]
    fn a_solution_that_both_find_is_passed_on_once() {
        for wants_values in [true, false] {
            let mut sink = |_: &[i64]| ControlFlow::Continue(());
            let (tracker, (found, ahead, keeper)) =
                (Tracker::new(&Limits::NONE, &mut sink), Default::default());
            let mut ledger = Ledger { tracker, wants_values, found, ahead, keeper };
            let finds = [(DLX, 0), (LEARN, 30), (LEARN, 0), (LEARN, 2)].into_iter();
            for (finder, value) in finds.chain((1..40).map(|value| (DLX, value))) {
                assert!(ledger.record(finder, &[value]).is_continue());
            }
            assert_eq!(ledger.tracker.finish(Ok(())).solutions, 40);
        }
    }
}
