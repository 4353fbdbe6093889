//! The generator, and its full boards.

use super::budget::Budget;
use super::dig::Site;
use super::layout::Layout;
use super::oracle::Oracle;
use super::{GenerateError, GenerateOptions, Judge, Method, construct, search};
use crate::{Puzzle, Rules, Shuffler};
use arcwise_core::{CompileError, Deadline, Model, Plan, Strategy};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A new puzzle or full board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// The grid, which has exactly one solution.
    pub puzzle: Puzzle,
    /// That solution.
    pub solution: Puzzle,
    /// Whether some clue stayed only because its test ran out of work, so that the puzzle may not
    /// be minimal.
    pub stopped_short: bool,
}

/// Makes grids for one set of rules. Threads can share it.
///
/// A seed stands for an endless, numbered list of grids, of which any part can be asked for. Every
/// strategy gives the same list, as long as none of its searches runs out of work.
pub struct Generator {
    rules: Arc<Rules>,
    pub(super) options: GenerateOptions,
    model: Model,
    plan: Box<dyn Plan>,
    pub(super) site: Site,
    /// The board that [`Method::Shuffle`] starts from, if that is the method.
    shuffled: Option<(Shuffler, Puzzle)>,
    pub(super) judge: Option<Box<dyn Judge>>,
    /// Whether puzzle 0 can be made, which is asked only when a later one is slow to come.
    pub(super) has_first_puzzle: OnceLock<bool>,
}

impl Generator {
    /// A generator that has `strategy` test its grids.
    pub fn new(
        rules: impl Into<Arc<Rules>>,
        strategy: &dyn Strategy,
        options: GenerateOptions,
    ) -> Result<Self, GenerateError> {
        arcwise_core::require_complete(strategy)?;
        let rules = rules.into();
        if !rules.shape().is_standard() || !rules.extras.is_empty() {
            return Err(GenerateError::Unsupported);
        }
        let (shape, model) = (rules.shape(), rules.model());
        if !options.clues.is_possible(shape.cell_count()) {
            return Err(GenerateError::NotFound { wanted: options.clues.to_string(), attempts: 0 });
        }
        let plan = match strategy.compile(&model, options.deadline()) {
            Err(CompileError::OutOfTime | CompileError::Cancelled) => {
                return Err(GenerateError::OutOfTime);
            }
            compiled => compiled?,
        };
        let shuffled = match options.method {
            Method::Search => None,
            Method::Shuffle => {
                let board = construct::construct(shape, &model);
                let board = board.map(|cells| Puzzle::from_valid_cells(rules.clone(), cells));
                Some(Shuffler::new(&rules).zip(board).ok_or(GenerateError::NoConstruction)?)
            }
        };
        let mut budget = Budget::of(&rules);
        if options.time.is_some() {
            // Only a puzzle that is made alone has a time of its own.
            budget.lockstep = 1;
        }
        let site = Site::new(Layout::new(&rules, &model), budget, shape, options.symmetry);
        let (judge, has_first_puzzle) = (None, OnceLock::new());
        Ok(Self { rules, options, model, plan, site, shuffled, judge, has_first_puzzle })
    }

    /// The same generator, whose puzzles must also satisfy the judge that is made for its rules.
    #[doc(hidden)]
    pub fn with_judge<J: Judge + 'static, E>(
        self,
        make: impl FnOnce(&Rules, &Model) -> Result<J, E>,
    ) -> Result<Self, E> {
        let judge = Box::new(make(&self.rules, &self.model)?);
        Ok(Self { judge: Some(judge), has_first_puzzle: OnceLock::new(), ..self })
    }

    /// The full boards that have these numbers. Symmetry, difficulty and clues play no part.
    pub fn boards(
        &self,
        numbers: Range<usize>,
    ) -> impl Iterator<Item = Result<Generated, GenerateError>> {
        let mut oracle = self.oracle();
        numbers.map(move |number| {
            oracle.deadline = self.options.deadline();
            let board = self.board(&mut oracle, &mut self.rng(number, 0))?;
            Ok(self.finished(board.clone(), board, false))
        })
    }

    pub(super) fn board(
        &self,
        oracle: &mut Oracle<'_>,
        rng: &mut ChaCha8Rng,
    ) -> Result<Vec<u8>, GenerateError> {
        match &self.shuffled {
            Some((shuffler, board)) => Ok(shuffler.shuffle(board, rng).cells().to_vec()),
            None => search::random_board(&self.site, oracle, rng),
        }
    }

    pub(super) fn finished(
        &self,
        clues: Vec<u8>,
        board: Vec<u8>,
        stopped_short: bool,
    ) -> Generated {
        let [puzzle, solution] =
            [clues, board].map(|it| Puzzle::from_valid_cells(self.rules.clone(), it));
        Generated { puzzle, solution, stopped_short }
    }

    pub(super) fn oracle(&self) -> Oracle<'_> {
        Oracle { model: &self.model, searcher: self.plan.searcher(), deadline: Deadline::NEVER }
    }

    /// Each attempt has a stream of its own, so none depends on another.
    pub(super) fn rng(&self, number: usize, attempt: u64) -> ChaCha8Rng {
        let words = [self.options.seed, number as u64, attempt, 0].map(u64::to_le_bytes);
        ChaCha8Rng::from_seed(std::array::from_fn(|byte| words[byte / 8][byte % 8]))
    }
}
