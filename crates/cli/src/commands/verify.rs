//! `arcwise verify`.

use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::{RowFormat, RunOptions};
use crate::pipeline::{self, Category, Page, Severity, Task};
use crate::shared::categories::WRONG;
use arcwise::Auto;
use arcwise::sudoku::Verifier;
use arcwise::sudoku::formats::Block;
use arcwise_solve::Closed;

const VALID: Category = Category { label: "valid", exit: Exit::Success };
const BROKEN: Category = Category { label: "breaking a rule", exit: Exit::NoSolution };

/// Check filled grids: `valid`, or `violates` and the first broken rule with its cells
///
/// A puzzle with a solution beside it, as in a CSV file, has that solution checked against it. If
/// the rules have extra variables, or regions to find, it looks for values of theirs that fit.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arcwise verify --diagonal grid.txt\n  arcwise solve --format csv puzzles.txt | arcwise verify"
)]
pub struct Args {
    /// How to print the verdicts
    #[arg(long, value_name = "NAME", default_value = "line")]
    format: RowFormat,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let output = args.run.open_output(&args.input.paths())?;
    pipeline::run(&args.input, &args.run, output, &Verify(args.format))
}

struct Verify(RowFormat);

impl Verify {
    fn write(&self, status: &str, breach: Option<&str>, out: &mut Vec<u8>) {
        let record = match (self.0, breach) {
            (RowFormat::Line, None) => format!("{status}\n"),
            (RowFormat::Line, Some(breach)) => format!("{status} {breach}\n"),
            (RowFormat::Csv, None) => format!("{status},\n"),
            (RowFormat::Csv, Some(breach)) => {
                format!("{status},\"{}\"\n", breach.replace('"', "\"\""))
            }
            (RowFormat::Json, _) => {
                format!(
                    "{{\"status\":\"{status}\",\"breach\":{}}}\n",
                    serde_json::Value::from(breach)
                )
            }
        };
        out.extend_from_slice(record.as_bytes());
    }
}

impl Task for Verify {
    fn header(&self) -> Vec<u8> {
        if self.0 == RowFormat::Csv { b"status,breach\n".to_vec() } else { Vec::new() }
    }

    fn write_invalid(&self, out: &mut Vec<u8>) {
        self.write("invalid", None, out);
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        let verifier = Verifier::new(block.rules());
        for index in 0..block.len() {
            let filled = block.solution(index).unwrap_or(block.cells(index));
            let (status, breach, category) =
                match verifier.check_completing(block.givens(index), filled, &Auto::new()) {
                    Ok(Ok(())) => ("valid", None, VALID),
                    Ok(Err(breach)) => ("violates", Some(breach.to_string()), BROKEN),
                    Err(error) => {
                        page.message(Severity::Error, block.line(index), error);
                        ("invalid", None, WRONG)
                    }
                };
            self.write(status, breach.as_deref(), page.record());
            page.tally(category, 1);
        }
        Ok(())
    }
}
