//! Random full boards, and puzzles that have exactly one solution.

mod attempts;
mod budget;
mod candidates;
mod construct;
mod difficulty;
mod dig;
mod layout;
mod options;
mod oracle;
mod search;
mod techniques;
#[cfg(test)]
mod tests;

pub use difficulty::Difficulty;
pub use options::{GenerateOptions, Method, Symmetry};

use crate::{Puzzle, Rules, Shuffler};
use arcwise_core::{CompileError, Deadline, Model, Plan, Strategy, Violation};
use budget::Budget;
use dig::Site;
use layout::Layout;
use oracle::Oracle;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// Why no grid was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The strategy cannot run the rules.
    #[error("the strategy cannot run these rules")]
    Compile(#[from] CompileError),
    /// The rules contradict each other.
    #[error("no board satisfies these rules")]
    NoBoard,
    /// The search for a board ran out of work.
    #[error("found no board for these rules within the work limit; there may be none")]
    NoBoardFound,
    /// [`Method::Shuffle`] has no board to start from.
    #[error("the shuffle method has no formula for a board with these rules and boxes; use search")]
    NoConstruction,
    /// No puzzle had the wanted grade.
    #[error("found no {difficulty} puzzle in {attempts} attempts; this grid may have none")]
    #[non_exhaustive]
    OutOfReach {
        /// The grade.
        difficulty: Difficulty,
        /// How many puzzles were made and graded.
        attempts: u64,
    },
    /// The time limit was reached.
    #[error("the time limit was reached")]
    OutOfTime,
    /// The strategy gave a board that breaks the rules.
    #[error("the strategy gave a wrong answer")]
    WrongAnswer(#[from] Violation),
}

/// A new puzzle or full board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// The grid, which has exactly one solution.
    pub puzzle: Puzzle,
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
    options: GenerateOptions,
    model: Model,
    plan: Box<dyn Plan>,
    site: Site,
    /// The board that [`Method::Shuffle`] starts from, if that is the method.
    shuffled: Option<(Shuffler, Puzzle)>,
    /// Whether puzzle 0 can be made, which is asked only when a later one is slow to come.
    has_first_puzzle: OnceLock<bool>,
}

impl Generator {
    /// A generator that has `strategy` test its grids.
    pub fn new(
        rules: impl Into<Arc<Rules>>,
        strategy: &dyn Strategy,
        options: GenerateOptions,
    ) -> Result<Self, GenerateError> {
        let rules = rules.into();
        let (shape, model) = (rules.shape(), rules.model());
        let plan = match strategy.compile(&model, Deadline::after(options.time)) {
            Err(CompileError::OutOfTime) => return Err(GenerateError::OutOfTime),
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
        Ok(Self { rules, options, model, plan, site, shuffled, has_first_puzzle: OnceLock::new() })
    }

    /// The full boards that have these numbers. Symmetry and difficulty play no part.
    pub fn boards(
        &self,
        numbers: Range<usize>,
    ) -> impl Iterator<Item = Result<Generated, GenerateError>> {
        let mut oracle = self.oracle();
        numbers.map(move |number| {
            oracle.deadline = Deadline::after(self.options.time);
            Ok(self.finished(self.board(&mut oracle, &mut self.rng(number, 0))?, false))
        })
    }

    /// The puzzles that have these numbers, up to the first error. Many are made at once, so a
    /// long range is faster than many short ones.
    pub fn puzzles(
        &self,
        mut numbers: Range<usize>,
    ) -> impl Iterator<Item = Result<Generated, GenerateError>> {
        let mut oracle = self.oracle();
        let batches = std::iter::from_fn(move || {
            oracle.deadline = Deadline::after(self.options.time);
            let batch = numbers.by_ref().take(self.site.budget.lockstep);
            let results = attempts::make_puzzles(self, batch, &mut oracle);
            if results.iter().any(Result::is_err) {
                numbers = 0..0;
            }
            (!results.is_empty()).then_some(results)
        });
        batches.flatten()
    }

    fn board(
        &self,
        oracle: &mut Oracle<'_>,
        rng: &mut ChaCha8Rng,
    ) -> Result<Vec<u8>, GenerateError> {
        match &self.shuffled {
            Some((shuffler, board)) => Ok(shuffler.shuffle(board, rng).cells().to_vec()),
            None => search::random_board(&self.site, oracle, rng),
        }
    }

    fn finished(&self, cells: Vec<u8>, stopped_short: bool) -> Generated {
        Generated { puzzle: Puzzle::from_valid_cells(self.rules.clone(), cells), stopped_short }
    }

    fn oracle(&self) -> Oracle<'_> {
        Oracle { model: &self.model, searcher: self.plan.searcher(), deadline: Deadline::NEVER }
    }

    /// Each attempt has a stream of its own, so none depends on another.
    fn rng(&self, number: usize, attempt: u64) -> ChaCha8Rng {
        let words = [self.options.seed, number as u64, attempt, 0].map(u64::to_le_bytes);
        ChaCha8Rng::from_seed(std::array::from_fn(|byte| words[byte / 8][byte % 8]))
    }
}
