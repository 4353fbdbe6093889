//! Keeps the lanes busy: sweeps, hands each lane its verdict, and refills those that are done.

use crate::board::LANES;
use crate::lane_set::LaneSet;
use crate::lanes::Kernel;
use crate::layout::Layout;
use crate::pool;
use crate::search::Search;
use crate::stall::Stall;
use crate::sweep::Verdicts;
use crate::tally::{Context, Halt};
use arcwise_core::{Deadline, Givens, Outcome, Status};
use std::collections::VecDeque;
use std::time::Duration;

/// Reading the clock for each lane costs about as much as a sweep.
pub(crate) const SWEEPS_PER_CLOCK_READ: u64 = 32;

/// No puzzle starts while this many searches wait for a pool, which bounds their memory.
pub(crate) const MOST_WAITING: usize = 64;

/// Which alternative a scout is on: the lane of its search, and the level in that one's stack.
#[derive(Clone, Copy, Default)]
struct Errand {
    owner: usize,
    level: usize,
}

/// A prolific search that waits until every lane is free. Its clock stands still meanwhile.
struct Waiting {
    search: Search,
    time_left: Option<Duration>,
}

/// Who has which lane during one batch.
pub(crate) struct Batch<'a> {
    layout: &'a Layout,
    kernel: Kernel,
    puzzles: &'a [Givens<'a>],
    /// How many puzzles have had a lane.
    started: usize,
    context: Context<'a>,
    searches: &'a mut [Search; LANES],
    has_deadline: bool,
    searching: LaneSet,
    errands: [Errand; LANES],
    waiting: VecDeque<Waiting>,
}

impl<'a> Batch<'a> {
    pub(crate) fn new(
        layout: &'a Layout,
        kernel: Kernel,
        puzzles: &'a [Givens<'a>],
        searches: &'a mut [Search; LANES],
        context: Context<'a>,
    ) -> Self {
        let (started, searching, errands, waiting) = Default::default();
        let has_deadline = !context.limits.deadline().is_never();
        searches.iter_mut().for_each(|search| search.deadline = Deadline::NEVER);
        Self {
            layout,
            kernel,
            puzzles,
            started,
            context,
            searches,
            has_deadline,
            searching,
            errands,
            waiting,
        }
    }

    /// Searches every puzzle, and gives those that stall.
    pub(crate) fn run(mut self) -> Vec<Stall> {
        for sweeps in 1_u64.. {
            self.refill();
            if self.searching.is_empty() {
                if self.waiting.is_empty() {
                    break;
                }
                self.run_pools();
                continue;
            }
            self.send_scouts();
            let (groups, busy) = (self.layout.groups.as_ref(), self.busy());
            let verdicts = self.kernel.sweep(self.context.board, groups, busy);
            // Scouts go first, so that none is recalled with a verdict that it has not acted on.
            self.step_scouts(&verdicts);
            self.step(verdicts.dead, |search, _, context| search.dead(context));
            self.step(verdicts.solved, |search, _, context| search.solved(context));
            self.step(verdicts.stuck, |search, lane, context| {
                search.stuck(verdicts.guesses.of(lane), context)
            });
            if sweeps.is_multiple_of(SWEEPS_PER_CLOCK_READ) && self.has_deadline {
                self.enforce_deadlines();
            }
        }
        self.context.stalls
    }

    fn busy(&self) -> LaneSet {
        self.searching | self.context.scouting
    }

    fn idle(&self) -> LaneSet {
        self.kernel.batch_lanes.without(self.busy())
    }

    /// Starts the next puzzles in the idle lanes.
    fn refill(&mut self) {
        if self.waiting.len() >= MOST_WAITING {
            return;
        }
        for (lane, givens) in self.idle().lanes().zip(&self.puzzles[self.started..]) {
            let (board, slot) = (&mut *self.context.board, self.started % LANES);
            if slot == 0 {
                let end = self.puzzles.len().min(self.started + LANES);
                self.kernel.first_states(&self.puzzles[self.started..end], &mut board.upcoming);
            }
            board.load(lane, slot);
            board.load_cells(lane, givens.domains(), &self.layout.restrictions);
            self.searches[lane].start(lane, self.started);
            if self.has_deadline {
                self.searches[lane].deadline = self.context.limits.deadline();
            }
            self.searching.insert(lane);
            self.started += 1;
        }
    }

    /// Gives the free board to each waiting search in turn, until one goes back to a lane.
    #[inline(never)]
    fn run_pools(&mut self) {
        while self.searching.is_empty()
            && let Some(Waiting { search, time_left }) = self.waiting.pop_front()
        {
            let (context, groups) = (&mut self.context, self.layout.groups.as_ref());
            let domains = self.puzzles[search.tally.puzzle].domains();
            context.board.load_cells(0, domains, &self.layout.restrictions);
            self.searches[0] = search;
            self.searching.insert(0);
            let search = &mut self.searches[0];
            search.deadline = context.limits.with_time(time_left).deadline();
            match pool::run(search, self.kernel, groups, context) {
                Ok(()) => {
                    search.stack.resume(context.board, 0);
                    search.settle(0);
                }
                Err(halt) => self.vacate(0, halt),
            }
        }
    }

    /// Gives each search that wants one a scout, while there are idle lanes.
    fn send_scouts(&mut self) {
        let mut owners = self.searching.lanes();
        // Scouts alone are not worth a sweep of the upper half.
        let is_narrow = self.searching.without(LaneSet::LOWER_HALF).is_empty();
        let idle = if is_narrow { self.idle() & LaneSet::LOWER_HALF } else { self.idle() };
        for lane in idle.lanes() {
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

    /// Ends the searches that are out of time and, once cancelled, those that have had no lane.
    #[cold]
    fn enforce_deadlines(&mut self) {
        self.step(LaneSet::ALL, |search, _, _| {
            if search.deadline.has_passed() { Err(Halt::Over(Status::OutOfTime)) } else { Ok(()) }
        });
        if self.context.limits.is_cancelled() {
            let count = self.puzzles.len();
            for puzzle in std::mem::replace(&mut self.started, count)..count {
                self.context.sink.finish(puzzle, Outcome::new(Status::Cancelled, 0));
            }
        }
    }

    /// Applies `action` to the searches in `lanes`.
    #[inline(always)]
    fn step(
        &mut self,
        lanes: LaneSet,
        action: impl Fn(&mut Search, usize, &mut Context<'_>) -> Result<(), Halt>,
    ) {
        for lane in (lanes & self.searching).lanes() {
            if let Err(halt) = action(&mut self.searches[lane], lane, &mut self.context) {
                self.vacate(lane, halt);
            }
        }
    }

    #[inline(always)]
    fn vacate(&mut self, lane: usize, halt: Halt) {
        let search = &mut self.searches[lane];
        search.dismiss_scouts(&mut self.context);
        self.searching.remove(lane);
        match halt {
            Halt::Over(status) => search.finish(status, &mut self.context),
            Halt::Stalled => search.stall(&mut self.context),
            Halt::Prolific => self.put_aside(lane),
        }
    }

    #[cold]
    fn put_aside(&mut self, lane: usize) {
        let search = std::mem::take(&mut self.searches[lane]);
        self.waiting.push_back(Waiting { time_left: search.deadline.remaining(), search });
    }
}
