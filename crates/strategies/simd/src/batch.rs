//! Keeps the lanes busy: sweeps, hands each lane its verdict, and refills those that are done.

use crate::board::{Board, CELLS, LANES, LaneSet};
use crate::digits;
use crate::lanes::Kernel;
use crate::layout::Layout;
use crate::search::{Context, PATIENCE, Search};
use crate::stall::Stall;
use crate::sweep::Verdicts;
use arcwise_core::{BatchSink, Givens, Limits, Outcome, Searcher, Sink, Status};
use std::ops::ControlFlow;

/// Reading the clock for each lane costs about as much as a sweep.
const SWEEPS_PER_CLOCK_READ: u64 = 32;

/// The working memory of one thread.
pub struct LaneSearcher<'a> {
    layout: &'a Layout,
    kernel: Kernel,
    stall_guesses: u64,
    board: Board,
    searches: [Search; LANES],
}

/// A searcher that never stalls.
pub(crate) struct Patient<'a>(LaneSearcher<'a>);

impl<'a> Patient<'a> {
    pub(crate) fn new(layout: &'a Layout, kernel: Kernel) -> Self {
        Self(LaneSearcher::new(layout, kernel, u64::MAX))
    }
}

impl Searcher for Patient<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        self.0.search_one(givens, limits, Some(sink)).unwrap_or_else(|stall| stall.outcome)
    }

    fn search_batch(&mut self, puzzles: &[Givens<'_>], limits: &Limits, sink: &mut dyn BatchSink) {
        self.0.search_many(puzzles, limits, sink);
    }
}

impl<'a> LaneSearcher<'a> {
    pub(crate) fn new(layout: &'a Layout, kernel: Kernel, stall_guesses: u64) -> Self {
        let (board, searches) = (Board::new(layout), Default::default());
        Self { layout, kernel, stall_guesses, board, searches }
    }

    /// As [`Searcher::search`], unless it stalls. With no `sink`, solutions are only counted.
    pub fn search_one(
        &mut self,
        givens: Givens<'_>,
        limits: &Limits,
        sink: Option<&mut Sink<'_>>,
    ) -> Result<Outcome, Box<Stall>> {
        let mut lone = LonePuzzle { sink, outcome: Outcome::new(Status::Exhausted, 0) };
        let stall = self.search_many(&[givens], limits, &mut lone).pop();
        stall.map_or(Ok(lone.outcome), |stall| Err(Box::new(stall)))
    }

    /// As [`Searcher::search_batch`], but the searches that stall are returned, and not finished.
    pub fn search_many(
        &mut self,
        puzzles: &[Givens<'_>],
        limits: &Limits,
        sink: &mut dyn BatchSink,
    ) -> Vec<Stall> {
        let context = Context {
            board: &mut self.board,
            limits: *limits,
            wants_solutions: sink.wants_solutions(),
            sink,
            solution: [0; CELLS],
            scouting: LaneSet::default(),
            blame_guesses: PATIENCE.min(self.stall_guesses),
            stall_guesses: self.stall_guesses,
            stalls: Vec::new(),
        };
        let mut batch = Batch {
            layout: self.layout,
            kernel: self.kernel,
            started: 0,
            context,
            searches: &mut self.searches,
            searching: LaneSet::default(),
            errands: [Errand::default(); LANES],
        };
        let has_deadline = !limits.deadline().is_never();
        for sweeps in 1_u64.. {
            batch.refill(puzzles);
            if batch.searching.is_empty() {
                break;
            }
            batch.send_scouts();
            let verdicts = self.kernel.sweep(batch.context.board, self.layout.groups.as_ref());
            // Scouts go first, so that none is recalled with a verdict that it has not acted on.
            batch.step_scouts(&verdicts);
            batch.step_searches(&verdicts);
            if sweeps.is_multiple_of(SWEEPS_PER_CLOCK_READ) && has_deadline {
                batch.enforce_deadlines();
                if limits.is_cancelled() {
                    batch.cancel_waiting(puzzles.len());
                }
            }
        }
        batch.context.stalls
    }
}

/// Which alternative a scout is on: the lane of its search, and the level in that one's stack.
#[derive(Clone, Copy, Default)]
struct Errand {
    owner: usize,
    level: usize,
}

/// Who has which lane during one batch.
struct Batch<'a> {
    layout: &'a Layout,
    kernel: Kernel,
    /// How many puzzles have had a lane.
    started: usize,
    context: Context<'a>,
    searches: &'a mut [Search; LANES],
    searching: LaneSet,
    errands: [Errand; LANES],
}

impl Batch<'_> {
    fn idle(&self) -> LaneSet {
        LaneSet::ALL.without(self.searching | self.context.scouting)
    }

    /// Starts the next of `puzzles` in the idle lanes.
    fn refill(&mut self, puzzles: &[Givens<'_>]) {
        let waiting = &puzzles[self.started..];
        let idle = self.idle();
        if idle.is_empty() || waiting.is_empty() {
            return;
        }
        let (mut fresh, mut grids) = (LaneSet::default(), [&[0; CELLS]; LANES]);
        for (lane, givens) in idle.lanes().zip(waiting) {
            fresh.insert(lane);
            grids[lane] = givens.bytes().first_chunk().unwrap_or(grids[lane]);
        }
        self.kernel.load(self.context.board, fresh, &grids);
        for (lane, &givens) in fresh.lanes().zip(waiting) {
            self.restrict(lane, givens);
            self.searches[lane].start(lane, self.started, &self.context.limits);
            self.started += 1;
        }
        self.searching = self.searching | fresh;
    }

    /// Applies to a new puzzle whatever is not a whole grid of bytes.
    fn restrict(&mut self, lane: usize, givens: Givens<'_>) {
        let board = &mut *self.context.board;
        if givens.bytes().len() < CELLS {
            for (cell, &given) in givens.bytes().iter().enumerate() {
                board.restrict(lane, cell, digits::allowed_by(given));
            }
        }
        for (var, domain) in givens.domains() {
            board.restrict(lane, var.index(), digits::within(domain));
        }
        for &(cell, allowed) in &self.layout.restrictions {
            board.restrict(lane, cell, allowed);
        }
    }

    /// Gives each search that wants one a scout, while there are idle lanes.
    fn send_scouts(&mut self) {
        let mut owners = self.searching.lanes();
        for lane in self.idle().lanes() {
            let Some(owner) = owners.find(|&owner| self.searches[owner].wants_scout(&self.context))
            else {
                return;
            };
            let level = self.searches[owner].send_scout(lane, &mut self.context);
            self.errands[lane] = Errand { owner, level };
        }
    }

    fn step_scouts(&mut self, verdicts: &Verdicts) {
        let context = &mut self.context;
        for lane in (context.scouting & (verdicts.stuck | verdicts.solved | verdicts.dead)).lanes()
        {
            let Errand { owner, level } = self.errands[lane];
            let scout = self.searches[owner].scout(level);
            if !scout.step(context.board, lane, verdicts, context.blame_guesses) {
                context.scouting.remove(lane);
            }
        }
    }

    fn step_searches(&mut self, verdicts: &Verdicts) {
        self.step(verdicts.stuck, |search, lane, context| {
            search.stuck(verdicts.tightest_band(lane), context)
        });
        self.step(verdicts.dead, |search, _, context| search.dead(context));
        self.step(verdicts.solved, |search, _, context| search.solved(context));
    }

    fn enforce_deadlines(&mut self) {
        self.step(LaneSet::ALL, |search, _, _| {
            if search.is_out_of_time() { Err(Status::OutOfTime) } else { Ok(()) }
        });
    }

    /// Finishes those of `count` puzzles that have had no lane.
    fn cancel_waiting(&mut self, count: usize) {
        for puzzle in std::mem::replace(&mut self.started, count)..count {
            self.context.sink.finish(puzzle, Outcome::new(Status::Cancelled, 0));
        }
    }

    /// Applies `action` to the searches in `lanes`, and finishes those that it ends.
    fn step(
        &mut self,
        lanes: LaneSet,
        action: impl Fn(&mut Search, usize, &mut Context<'_>) -> Result<(), Status>,
    ) {
        for lane in (lanes & self.searching).lanes() {
            let search = &mut self.searches[lane];
            if let Err(status) = action(search, lane, &mut self.context) {
                search.finish(status, &mut self.context);
                self.searching.remove(lane);
            }
        }
    }
}

/// Takes the results of a batch of one.
struct LonePuzzle<'a, 'sink> {
    sink: Option<&'a mut Sink<'sink>>,
    outcome: Outcome,
}

impl BatchSink for LonePuzzle<'_, '_> {
    fn wants_solutions(&self) -> bool {
        self.sink.is_some()
    }

    fn solution(&mut self, _: usize, values: &[i64]) -> ControlFlow<()> {
        self.sink.as_mut().map_or(ControlFlow::Continue(()), |sink| sink(values))
    }

    fn finish(&mut self, _: usize, outcome: Outcome) {
        self.outcome = outcome;
    }
}
