//! The depth-first search of one puzzle, a step for each verdict on its lane.

use crate::board::{Board, CELLS, LaneSet};
use crate::branching::{Blame, Guess};
use crate::scout::Scout;
use crate::stack::Stack;
use crate::stall::Stall;
use arcwise_core::{BatchSink, Deadline, Limits, Outcome, Statistics, Status};

/// After this many guesses without a solution, a search guesses by [`Blame`].
pub(crate) const PATIENCE: u64 = 512;

/// The most scouts of a search that has never backtracked. On a sparse grid it never will, and each
/// scout costs it a little time.
const EARLY_SCOUTS: usize = 3;

/// What the searches of a batch share.
pub(crate) struct Context<'a> {
    pub(crate) board: &'a mut Board,
    pub(crate) limits: Limits,
    pub(crate) sink: &'a mut dyn BatchSink,
    pub(crate) wants_solutions: bool,
    /// The solution on its way to the sink.
    pub(crate) solution: [i64; CELLS],
    /// The lanes that scouts are at work in.
    pub(crate) scouting: LaneSet,
    /// The guesses without a solution after which a search leaves its usual way: [`PATIENCE`], or
    /// fewer if it stalls sooner.
    pub(crate) blame_guesses: u64,
    /// Those after which it stalls.
    pub(crate) stall_guesses: u64,
    pub(crate) stalls: Vec<Stall>,
}

/// The search of the puzzle in one lane. Its steps fail with the reason that it is over.
#[derive(Default)]
pub(crate) struct Search {
    lane: usize,
    puzzle: usize,
    deadline: Deadline,
    stack: Stack,
    tally: Tally,
    /// The first `scouted` are those of the bottom alternatives of the stack. The rest are spare.
    scouts: Vec<Scout>,
    scouted: usize,
    has_backtracked: bool,
}

/// The progress of a search, which is the same with scouts as without.
#[derive(Default)]
struct Tally {
    solutions: u64,
    guesses: u64,
    /// The guesses since the last solution.
    fruitless: u64,
    blame: Option<Box<Blame>>,
    has_stalled: bool,
}

impl Tally {
    fn count_guesses(&mut self, guesses: u64, limits: &Limits) -> Result<(), Status> {
        self.guesses += guesses;
        self.fruitless += guesses;
        match limits.nodes() {
            Some(limit) if self.guesses > limit => {
                self.guesses = limit;
                Err(Status::OutOfNodes)
            }
            _ => Ok(()),
        }
    }

    /// Counts a solution, and reports the one in `context` if solutions are wanted.
    fn count_solution(&mut self, puzzle: usize, context: &mut Context<'_>) -> Result<(), Status> {
        self.solutions += 1;
        self.fruitless = 0;
        self.blame = None;
        let refused =
            context.wants_solutions && context.sink.solution(puzzle, &context.solution).is_break();
        if refused || context.limits.solutions() == Some(self.solutions) {
            return Err(Status::Stopped);
        }
        Ok(())
    }
}

impl Search {
    /// Starts on the puzzle that has just been put in `lane`.
    pub(crate) fn start(&mut self, lane: usize, puzzle: usize, limits: &Limits) {
        (self.lane, self.puzzle) = (lane, puzzle);
        self.deadline = limits.deadline();
        self.stack.truncate(0);
        self.tally = Tally::default();
        (self.scouted, self.has_backtracked) = (0, false);
    }

    pub(crate) fn is_out_of_time(&self) -> bool {
        self.deadline.has_passed()
    }

    /// Guesses, as a rule in `band`.
    pub(crate) fn stuck(&mut self, band: usize, context: &mut Context<'_>) -> Result<(), Status> {
        self.tally.count_guesses(1, &context.limits)?;
        let guess = if self.tally.fruitless < context.blame_guesses {
            Guess::in_band(context.board, self.lane, band)
        } else if self.tally.fruitless >= context.stall_guesses {
            self.tally.has_stalled = true;
            return Err(Status::OutOfNodes);
        } else {
            let blame = self.tally.blame.get_or_insert_with(|| Box::new(Blame::new()));
            blame.guess(context.board, self.lane)
        };
        self.stack.branch(context.board, self.lane, guess);
        Ok(())
    }

    /// Reports the solution and backtracks.
    pub(crate) fn solved(&mut self, context: &mut Context<'_>) -> Result<(), Status> {
        if context.wants_solutions {
            context.board.read_solution(self.lane, &mut context.solution);
        }
        self.tally.count_solution(self.puzzle, context)?;
        self.backtrack(context)
    }

    /// Backtracks from a dead end.
    pub(crate) fn dead(&mut self, context: &mut Context<'_>) -> Result<(), Status> {
        if let Some(blame) = &mut self.tally.blame {
            blame.dead_end(self.stack.topic());
        }
        self.backtrack(context)
    }

    /// Reports the outcome and frees the lanes of the scouts.
    pub(crate) fn finish(&mut self, status: Status, context: &mut Context<'_>) {
        for lane in self.scouts[..self.scouted].iter().filter_map(|scout| scout.lane) {
            context.scouting.remove(lane);
        }
        let statistics = Statistics::new(&["guesses"], [self.tally.guesses]);
        let outcome = Outcome::new(status, self.tally.solutions).with_statistics(statistics);
        if self.tally.has_stalled {
            return self.hand_over(outcome, context);
        }
        context.sink.finish(self.puzzle, outcome.under(self.deadline));
    }

    /// What scouts have found is not reported yet, so the lane and the stack are all that is left.
    #[cold]
    fn hand_over(&mut self, outcome: Outcome, context: &mut Context<'_>) {
        let mut rest = vec![context.board.cube(self.lane)];
        while self.stack.resume(context.board, self.lane) {
            rest.push(context.board.cube(self.lane));
        }
        rest.reverse();
        let time_left = self.deadline.remaining();
        context.stalls.push(Stall { puzzle: self.puzzle, outcome, time_left, rest });
    }

    fn backtrack(&mut self, context: &mut Context<'_>) -> Result<(), Status> {
        self.has_backtracked = true;
        while self.scouted > 0 && self.scouted == self.stack.depth() {
            self.hear_last_scout(context)?;
        }
        self.stack.resume(context.board, self.lane).then_some(()).ok_or(Status::Exhausted)
    }

    /// Takes over the work of the scout of the top alternative, if this search would have done the
    /// very same.
    fn hear_last_scout(&mut self, context: &mut Context<'_>) -> Result<(), Status> {
        self.scouted -= 1;
        let scout = &mut self.scouts[self.scouted];
        if let Some(lane) = scout.recall(context.board) {
            context.scouting.remove(lane);
        }
        if self.tally.fruitless + scout.opening_guesses() >= context.blame_guesses {
            return Ok(());
        }
        for (index, &guesses) in scout.finds.iter().enumerate() {
            self.tally.count_guesses(guesses, &context.limits)?;
            if let Some(solution) = scout.solutions.get(index) {
                context.solution = solution.map(i64::from);
            }
            self.tally.count_solution(self.puzzle, context)?;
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
        let needed = context.limits.solutions().unwrap_or(u64::MAX) - self.tally.solutions;
        self.scouts[level].set_out(lane, needed, context.wants_solutions);
        context.board.share_puzzle(self.lane, lane);
        self.scouts[level].stack.fork(&self.stack, level, context.board, lane);
        context.scouting.insert(lane);
        level
    }

    pub(crate) fn scout(&mut self, level: usize) -> &mut Scout {
        &mut self.scouts[level]
    }
}
