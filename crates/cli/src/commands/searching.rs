//! What `solve` and `count` share.

use crate::pipeline::{self, Page, Severity, Task};
use crate::plans::{Compiled, Plans};
use arcwise::sudoku::formats::Block;
use arcwise::{CompileError, Givens, Limits};
use arcwise_sudoku::ClashFinder;
use std::sync::Arc;

/// The limit on solutions of `count` and `solve --all`, unless one is given.
pub const DEFAULT_LIMIT: u64 = 1_000_000;

/// The plan for `block`. If there is none, each puzzle gets its record here: from `time_out` if
/// set-up took too long.
pub fn plan_or_report(
    task: &impl Task,
    plans: &Plans<'_>,
    block: &Block,
    page: &mut Page<'_>,
    time_out: impl Fn(usize, &mut Page<'_>),
) -> Option<(Arc<Compiled>, Limits)> {
    let report = |error: CompileError| {
        for index in 0..block.len() {
            if error == CompileError::OutOfTime {
                time_out(index, page);
            } else {
                let cause =
                    format_args!("{} cannot run this puzzle: {error}", plans.strategy_name());
                pipeline::reject(task, page, block.line(index), cause);
            }
        }
    };
    plans.get(block.rules(), block.len()).map_err(report).ok()
}

/// The givens of each puzzle of `block`.
pub fn givens(block: &Block) -> Vec<Givens<'_>> {
    (0..block.len()).map(|index| block.givens(index)).collect()
}

/// Names the two givens that clash, if that is why a puzzle has no solution.
pub fn note_clash(compiled: &Compiled, block: &Block, index: usize, page: &mut Page<'_>) {
    let finder = compiled.clash_finder.get_or_init(|| ClashFinder::new(block.rules()));
    if let Some((first, second)) = finder.find(block.cells(index)) {
        let text = format_args!("the givens in {first} and {second} clash");
        page.message(Severity::Note, block.line(index), text);
    }
}
