//! What a search has found and spent, and why it halts.

use crate::board::Board;
use crate::lane_set::LaneSet;
use crate::stall::Stall;
use crate::state::CELLS;
use arcwise_core::{BatchSink, Limits, Outcome, Statistics, Status};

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
    /// The guesses without a solution after which a search guesses by blame, in one lane.
    pub(crate) blame_guesses: u64,
    /// Those after which it stalls, which are no fewer.
    pub(crate) stall_guesses: u64,
    pub(crate) stalls: Vec<Stall>,
}

/// Why a search leaves its lane.
#[derive(Clone, Copy)]
pub(crate) enum Halt {
    Over(Status),
    /// It went too long without a solution.
    Stalled,
    /// It has found so many solutions that it is to have every lane.
    Prolific,
}

/// The progress of a search, which is the same with scouts as without.
#[derive(Default)]
pub(crate) struct Tally {
    /// The place of its puzzle in the batch.
    pub(crate) puzzle: usize,
    pub(crate) solutions: u64,
    guesses: u64,
    /// The guesses since the last solution.
    pub(crate) fruitless: u64,
}

impl Tally {
    pub(crate) fn new(puzzle: usize) -> Self {
        Self { puzzle, ..Self::default() }
    }

    #[inline]
    pub(crate) fn count_guesses(&mut self, guesses: u64, limits: &Limits) -> Result<(), Halt> {
        self.guesses += guesses;
        self.fruitless += guesses;
        match limits.nodes() {
            Some(limit) if self.guesses > limit => {
                self.guesses = limit;
                Err(Halt::Over(Status::OutOfNodes))
            }
            _ => Ok(()),
        }
    }

    /// Counts and reports the solutions in `lanes`, lowest first.
    #[inline]
    pub(crate) fn take_solutions(
        &mut self,
        lanes: LaneSet,
        context: &mut Context<'_>,
    ) -> Result<(), Halt> {
        if !context.wants_solutions {
            return self.count_solutions(lanes.len(), &context.limits);
        }
        lanes.lanes().try_for_each(|lane| {
            context.board.read_solution(lane, &mut context.solution);
            self.report_solution(context)
        })
    }

    /// Counts a solution, and reports the one in `context` if solutions are wanted.
    #[inline]
    pub(crate) fn report_solution(&mut self, context: &mut Context<'_>) -> Result<(), Halt> {
        let is_refused = context.wants_solutions
            && context.sink.solution(self.puzzle, &context.solution).is_break();
        self.count_solutions(1, &context.limits)?;
        if is_refused { Err(Halt::Over(Status::Stopped)) } else { Ok(()) }
    }

    #[inline]
    fn count_solutions(&mut self, count: u64, limits: &Limits) -> Result<(), Halt> {
        self.solutions += count;
        if count > 0 {
            self.fruitless = 0;
        }
        match limits.solutions() {
            Some(limit) if self.solutions >= limit => {
                self.solutions = limit;
                Err(Halt::Over(Status::Stopped))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn outcome(&self, status: Status) -> Outcome {
        let statistics = Statistics::new(&["guesses"], [self.guesses]);
        Outcome::new(status, self.solutions).with_statistics(statistics)
    }
}
