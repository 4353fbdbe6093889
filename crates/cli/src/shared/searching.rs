//! What `solve`, `count` and `candidates` share.

use super::categories::WRONG;
use crate::options::SearchOptions;
use crate::pipeline::{self, Page, Severity, Task};
use arcwise::sudoku::Rules;
use arcwise::sudoku::formats::Block;
use arcwise::{CompileError, Deadline, Givens, Limits, Solver, Violation};
use arcwise_solve::SolverCache;
use arcwise_sudoku::ClashFinder;
use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

/// The limit on solutions of `count` and `solve --all`, unless one is given.
pub const DEFAULT_LIMIT: u64 = 1_000_000;

/// The chosen strategy on each set of rules in the input.
pub struct Solvers {
    cache: SolverCache<Rules>,
    timeout: Option<Duration>,
}

impl Solvers {
    pub fn new(search: &SearchOptions) -> Self {
        let timeout = search.timeout;
        Self { cache: SolverCache::new(Arc::clone(&search.strategy), timeout), timeout }
    }

    /// The solver for `block`, with the time that each puzzle may take: one that is alone pays for
    /// the set-up, and those of a batch share it. If there is no solver, each puzzle gets its record
    /// here, from `time_out` if set-up took too long.
    pub fn get_or_report(
        &self,
        task: &impl Task,
        block: &Block,
        page: &mut Page<'_>,
        time_out: impl Fn(usize, &mut Page<'_>),
    ) -> Option<(Arc<Solver>, Limits)> {
        let limits = match block.len() {
            1 => Limits::NONE.with_deadline(Deadline::after(self.timeout)),
            _ => Limits::NONE.with_time(self.timeout),
        };
        let report = |error: CompileError| {
            for index in 0..block.len() {
                if error == CompileError::OutOfTime {
                    time_out(index, page);
                } else {
                    let name = self.cache.strategy().name();
                    let cause = format_args!("{name} cannot run this puzzle: {error}");
                    pipeline::reject(task, page, block.line(index), cause);
                }
            }
        };
        Some((self.cache.get(block.rules(), Rules::model).map_err(report).ok()?, limits))
    }

    /// Whether the strategy can list solutions, and not only find one.
    pub fn are_complete(&self) -> bool {
        self.cache.strategy().is_complete()
    }

    /// Ends the record of the puzzle at `line`, whose solution broke a rule.
    pub fn report_wrong(
        &self,
        task: &impl Task,
        line: u64,
        violation: &Violation,
        page: &mut Page<'_>,
    ) {
        let name = self.cache.strategy().name();
        page.message(
            Severity::Error,
            line,
            format_args!("{name} gave a wrong answer: {violation}"),
        );
        task.write_invalid(page.bytes());
        page.tally(WRONG, 1);
    }
}

/// Whether a solution is checked against all of `rules` before it is printed. A solver checks only
/// what is not a primitive. The rest costs little beside the search, unless all rules are groups.
pub fn is_checked_in_full(rules: &Rules) -> bool {
    !rules.has_only_groups()
}

/// The givens of each puzzle of `block`.
pub fn givens(block: &Block) -> Vec<Givens<'_>> {
    (0..block.len()).map(|index| block.givens(index)).collect()
}

/// Names two givens that clash, where that is why a puzzle of one block has no solution.
#[derive(Default)]
pub struct ClashNotes(OnceCell<ClashFinder>);

impl ClashNotes {
    pub fn add(&self, block: &Block, index: usize, page: &mut Page<'_>) {
        let finder = self.0.get_or_init(|| ClashFinder::new(block.rules()));
        if let Some((first, second)) = finder.find(block.cells(index)) {
            let text = format_args!("the givens in {first} and {second} clash");
            page.message(Severity::Note, block.line(index), text);
        }
    }
}
