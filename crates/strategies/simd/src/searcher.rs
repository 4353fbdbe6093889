//! The kernel as a searcher.

use crate::batch::Batch;
use crate::board::{Board, LANES};
use crate::lane_set::LaneSet;
use crate::lanes::Kernel;
use crate::layout::Layout;
use crate::search::{PATIENCE, Search};
use crate::stall::Stall;
use crate::state::CELLS;
use crate::tally::Context;
use arcwise_core::{BatchSink, Givens, Limits, Outcome, Searcher, Sink, Status};
use std::ops::ControlFlow;

/// The working memory of one thread.
pub struct LaneSearcher<'a> {
    layout: &'a Layout,
    kernel: Kernel,
    stall_guesses: u64,
    board: Box<Board>,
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
        let (board, searches) = (Box::new(Board::BLANK), Default::default());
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
        self.board.role = self.layout.cell_role(puzzles);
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
        Batch::new(self.layout, self.kernel, puzzles, &mut self.searches, context).run()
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
