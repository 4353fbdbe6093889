//! `arcwise verify`.

use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::RunOptions;
use crate::pipeline::{self, Category, Page, Task};
use arcwise::sudoku::Verifier;
use arcwise::sudoku::formats::Block;
use arcwise_solve::Closed;

const VALID: Category = Category { label: "valid", exit: Exit::Success };
const BROKEN: Category = Category { label: "breaking a rule", exit: Exit::NoSolution };

/// Check filled grids: `valid`, or `violates` and the first broken rule with its cells
///
/// A puzzle with a solution beside it, as in a CSV file, has that solution checked against it.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arcwise verify --diagonal grid.txt\n  arcwise solve --format csv puzzles.txt | arcwise verify"
)]
pub struct Args {
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let output = args.run.open_output(&args.input.paths())?;
    pipeline::run(&args.input, &args.run, output, &Verify)
}

struct Verify;

impl Task for Verify {
    fn write_invalid(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(b"invalid\n");
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        let verifier = Verifier::new(block.rules());
        for index in 0..block.len() {
            let filled = block.solution(index).unwrap_or(block.cells(index));
            let (line, category) = match verifier.check(block.givens(index), filled) {
                Ok(()) => ("valid\n".into(), VALID),
                Err(breach) => (format!("violates {breach}\n"), BROKEN),
            };
            page.record().extend_from_slice(line.as_bytes());
            page.tally(category, 1);
        }
        Ok(())
    }
}
