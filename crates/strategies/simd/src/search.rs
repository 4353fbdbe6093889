//! The depth-first search of one puzzle, a step for each verdict on its lane.

use crate::blame::Blame;
use crate::board::Snapshot;
use crate::branching::Guess;
use crate::scout::Scout;
use crate::stack::Stack;
use crate::stall::Stall;
use crate::tally::{Context, Halt, Tally};
use arcwise_core::{Deadline, Status};

/// After this many guesses without a solution, a search guesses by [`Blame`].
pub(crate) const PATIENCE: u64 = 512;

/// A search is prolific once it has found this many solutions in one stay in a lane. With fewer, too
/// little may be left to fill a pool.
pub(crate) const PROLIFIC: u64 = 128;

/// The most scouts of a search that has never backtracked. On a sparse grid it never will, and each
/// scout costs it a little time.
const EARLY_SCOUTS: usize = 3;

/// The search of the puzzle in one lane. Its steps fail with the reason that it leaves the lane.
#[derive(Default)]
pub(crate) struct Search {
    lane: usize,
    pub(crate) deadline: Deadline,
    pub(crate) stack: Stack,
    pub(crate) tally: Tally,
    /// The count of solutions at which it is prolific.
    prolific_at: u64,
    blame: Option<Box<Blame>>,
    /// The first `scouted` are those of the bottom alternatives of the stack. The rest are spare.
    scouts: Vec<Scout>,
    scouted: usize,
    has_backtracked: bool,
}

impl Search {
    /// Starts on the puzzle that has just been put in `lane`.
    pub(crate) fn start(&mut self, lane: usize, puzzle: usize) {
        self.stack.clear();
        self.tally = Tally::new(puzzle);
        self.settle(lane);
    }

    /// Begins a stay in `lane`, which holds a state of its puzzle.
    pub(crate) fn settle(&mut self, lane: usize) {
        self.lane = lane;
        self.prolific_at = self.tally.solutions + PROLIFIC;
        (self.blame, self.has_backtracked) = (None, false);
    }

    /// Guesses, as a rule the `usual` way.
    #[inline(always)]
    pub(crate) fn stuck(&mut self, usual: Guess, context: &mut Context<'_>) -> Result<(), Halt> {
        self.tally.count_guesses(1, &context.limits)?;
        let is_usual = self.tally.fruitless < context.blame_guesses;
        let guess = if is_usual { usual } else { self.guess_by_blame(context)? };
        self.stack.branch(context.board, self.lane, guess);
        Ok(())
    }

    #[cold]
    fn guess_by_blame(&mut self, context: &Context<'_>) -> Result<Guess, Halt> {
        if self.tally.fruitless >= context.stall_guesses {
            return Err(Halt::Stalled);
        }
        let mut snapshot = Snapshot::BLANK;
        context.board.save(self.lane, &mut snapshot);
        Ok(self.blame.get_or_insert_with(|| Box::new(Blame::new())).guess(&snapshot.state))
    }

    /// Reports the solution and backtracks.
    #[inline]
    pub(crate) fn solved(&mut self, context: &mut Context<'_>) -> Result<(), Halt> {
        if context.wants_solutions {
            context.board.read_solution(self.lane, &mut context.solution);
        }
        self.tally.report_solution(context)?;
        self.blame = None;
        if self.tally.solutions == self.prolific_at {
            return Err(Halt::Prolific);
        }
        self.backtrack(context)
    }

    /// Backtracks from a dead end.
    #[inline]
    pub(crate) fn dead(&mut self, context: &mut Context<'_>) -> Result<(), Halt> {
        if let Some(blame) = &mut self.blame {
            blame.dead_end(self.stack.last_guess());
        }
        self.backtrack(context)
    }

    /// Frees the lanes of the scouts. What they have found is not reported yet, so it is all still
    /// on the stack.
    #[inline]
    pub(crate) fn dismiss_scouts(&mut self, context: &mut Context<'_>) {
        let scouts = &self.scouts[..std::mem::take(&mut self.scouted)];
        for lane in scouts.iter().filter_map(|scout| scout.lane) {
            context.scouting.remove(lane);
        }
    }

    #[inline]
    pub(crate) fn finish(&self, status: Status, context: &mut Context<'_>) {
        context.sink.finish(self.tally.puzzle, self.tally.outcome(status).under(self.deadline));
    }

    /// Passes on what is left: the lane and the stack.
    #[cold]
    pub(crate) fn stall(&mut self, context: &mut Context<'_>) {
        self.stack.suspend(context.board, self.lane);
        let cube = |snapshot| context.board.cube(self.lane, snapshot);
        context.stalls.push(Stall {
            puzzle: self.tally.puzzle,
            outcome: self.tally.outcome(Status::OutOfNodes),
            time_left: self.deadline.remaining(),
            rest: self.stack.snapshots().map(cube).collect(),
        });
    }

    #[inline(always)]
    fn backtrack(&mut self, context: &mut Context<'_>) -> Result<(), Halt> {
        self.has_backtracked = true;
        while self.scouted > 0 && self.scouted == self.stack.depth() {
            self.hear_last_scout(context)?;
        }
        let has_more = self.stack.resume(context.board, self.lane);
        has_more.then_some(()).ok_or(Halt::Over(Status::Exhausted))
    }

    /// Takes over the work of the scout of the top alternative, if this search would have done the
    /// very same.
    #[inline(never)]
    fn hear_last_scout(&mut self, context: &mut Context<'_>) -> Result<(), Halt> {
        self.scouted -= 1;
        let scout = &mut self.scouts[self.scouted];
        if let Some(lane) = scout.recall(context.board) {
            context.scouting.remove(lane);
        }
        if self.tally.fruitless + scout.opening_guesses() >= context.blame_guesses
            || self.tally.solutions + scout.finds.len() as u64 >= self.prolific_at
        {
            return Ok(());
        }
        for (index, &guesses) in scout.finds.iter().enumerate() {
            self.tally.count_guesses(guesses, &context.limits)?;
            if let Some(solution) = scout.solutions.get(index) {
                context.solution = solution.map(i64::from);
            }
            self.tally.report_solution(context)?;
        }
        self.stack.replace_top(&scout.stack);
        self.tally.count_guesses(scout.fruitless, &context.limits)
    }

    /// Whether there is an alternative that is worth a scout and has none.
    pub(crate) fn wants_scout(&self, context: &Context<'_>) -> bool {
        self.scouted < self.stack.depth()
            && (self.has_backtracked || self.scouted < EARLY_SCOUTS)
            && self.tally.fruitless < context.blame_guesses
    }

    /// Sends a scout to `lane` with the lowest alternative that has none, and gives its level.
    pub(crate) fn send_scout(&mut self, lane: usize, context: &mut Context<'_>) -> usize {
        let level = self.scouted;
        self.scouted += 1;
        if level == self.scouts.len() {
            self.scouts.push(Scout::default());
        }
        let most = context.limits.solutions().unwrap_or(u64::MAX).min(self.prolific_at);
        self.scouts[level].set_out(lane, most - self.tally.solutions, context.wants_solutions);
        context.board.share_puzzle(self.lane, lane);
        self.scouts[level].stack.fork(&self.stack, level, context.board, lane);
        context.scouting.insert(lane);
        level
    }

    pub(crate) fn scout(&mut self, level: usize) -> &mut Scout {
        &mut self.scouts[level]
    }
}
