//! `solve --explain`.

use crate::exit::Exit;
use crate::pipeline::{Page, Severity};
use arcwise::sudoku::formats::Block;
use arcwise::sudoku::{Explanation, explain, redundancy};
use arcwise::{Auto, CompileError, Deadline};

/// Explanations search models with rules left out, which not every strategy can run.
pub fn write_explanation(block: &Block, index: usize, deadline: Deadline, page: &mut Page<'_>) {
    let puzzle = block.puzzle(index);
    let (text, exit) = match explain(&puzzle, &Auto::new(), deadline) {
        // What is spare is a gift on top of the answer, so running out of time changes no exit code.
        Ok(Explanation::Unique) => match redundancy(&puzzle, &Auto::new(), deadline) {
            Ok(Some(spare)) => (spare.to_string(), Exit::Success),
            Err(error @ CompileError::WrongAnswer(_)) => (error.to_string(), Exit::WrongAnswer),
            _ => (Explanation::Unique.to_string(), Exit::Success),
        },
        Ok(explanation) => {
            let is_cut_short = matches!(&explanation, Explanation::Clash(it) if !it.is_minimal());
            (explanation.to_string(), if is_cut_short { Exit::Timeout } else { Exit::Success })
        }
        Err(CompileError::OutOfTime) => {
            ("no explanation within the time limit".into(), Exit::Timeout)
        }
        Err(error) => {
            let is_wrong = matches!(error, CompileError::WrongAnswer(_));
            (
                format!("no explanation: {error}"),
                if is_wrong { Exit::WrongAnswer } else { Exit::Error },
            )
        }
    };
    page.raise_exit(exit);
    page.message(Severity::Explanation, block.line(index), text);
}
