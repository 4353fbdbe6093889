//! `arcwise hint`.

use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::{RunOptions, SearchOptions, format_parser};
use crate::pipeline::{self, Category, Page, Task};
use crate::shared::{rating, records};
use arcwise::sudoku::Rater;
use arcwise::sudoku::formats::{Block, Format, Record};
use arcwise_solve::Closed;

const FORMATS: &[&str] = &["line", "json", "svg"];

const HINTED: Category = Category { label: "with a next step", exit: Exit::Success };
const FULL: Category = Category { label: "already solved", exit: Exit::Success };

/// Print the easiest next step of each puzzle, with its reason
///
/// A grid that is partly solved, or has pencilmarks, is taken up where it stands.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arcwise hint puzzle.txt\n  arcwise hint puzzle.txt --format svg -o hint.svg"
)]
pub struct Args {
    /// How to show the step
    #[arg(long, value_name = "NAME", default_value = "line", value_parser = format_parser(FORMATS))]
    format: Format,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let rater = rating::rater(&args.search, "a hint")?;
    let output = args.run.open_output(&args.input.paths())?;
    let task = Hint { rater, search: &args.search, format: args.format };
    pipeline::run(&args.input, &args.run, output, &task)
}

struct Hint<'a> {
    rater: Rater,
    search: &'a SearchOptions,
    format: Format,
}

impl Task for Hint<'_> {
    fn write_invalid(&self, out: &mut Vec<u8>) {
        records::write(self.format, &Record::invalid(), out);
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        for index in 0..block.len() {
            let record = Record::new(block, index);
            let walked =
                match rating::walk(&self.rater, self.search, (block, index), 1, self.format) {
                    Ok(walked) => walked,
                    Err(error) => {
                        let word = rating::report(&error, block, index, page);
                        records::write(self.format, &record.with_verdict(word), page.record());
                        continue;
                    }
                };
            page.tally(if walked.steps.is_empty() { FULL } else { HINTED }, 1);
            let out = page.record();
            match (walked.steps.first(), self.format) {
                (None, _) => records::write(self.format, &record.with_verdict("solved"), out),
                (Some(_), Format::Svg) => record.write_sketches(&walked.sketches, out),
                (Some(step), Format::Json) => {
                    let (record, step) = (
                        record.with_verdict("open"),
                        rating::step_json(step, block.rules().shape()),
                    );
                    records::write_extended(out, Format::Json, &record, &[("step", &step)]);
                }
                (Some(step), _) => out.extend_from_slice(format!("{step}\n").as_bytes()),
            }
            page.send_if_large()?;
        }
        Ok(())
    }
}
