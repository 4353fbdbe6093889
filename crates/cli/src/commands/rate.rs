//! `arcwise rate`.

use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::{RowFormat, RunOptions, SearchOptions};
use crate::pipeline::{self, Category, Page, Task};
use crate::shared::{rating, records};
use arcwise::Limits;
use arcwise::sudoku::formats::{Block, Format, Record};
use arcwise::sudoku::{Rater, Rating};
use arcwise_solve::Closed;

const RATED: Category = Category { label: "rated", exit: Exit::Success };

/// Rate each puzzle on the scale of Sudoku Explainer, as in 7.2/1.2/1.2
///
/// The three are the hardest step, the hardest up to the first that fills a cell, and the first.
/// A puzzle that has no solution or several is `unsolvable` or `ambiguous`.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arcwise rate puzzles.txt\n  arcwise rate --diagonal --timeout 10 --format csv puzzles.txt"
)]
pub struct Args {
    /// How to print the ratings
    #[arg(long, value_name = "NAME", default_value = "line")]
    format: RowFormat,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let rater = rating::rater(&args.search, "rating")?;
    let output = args.run.open_output(&args.input.paths())?;
    let task = Rate { rater, limits: args.search.limits(), format: args.format };
    pipeline::run(&args.input, &args.run, output, &task)
}

struct Rate {
    rater: Rater,
    limits: Limits,
    format: RowFormat,
}

impl Rate {
    /// `outcome` is the rating, or the word that stands for it.
    fn write(&self, puzzle: Option<Record<'_>>, outcome: Result<Rating, &str>, out: &mut Vec<u8>) {
        let grid = || {
            let mut line = Vec::new();
            // Symbols are letters and digits, so a line needs no quoting.
            puzzle.inspect(|record| records::write(Format::Line, record, &mut line));
            String::from_utf8_lossy(&line).trim_end().to_owned()
        };
        let line = match (self.format, outcome) {
            (RowFormat::Line, Ok(rating)) => format!("{rating}\n"),
            (RowFormat::Line, Err(word)) => format!("{word}\n"),
            (RowFormat::Csv, Ok(Rating { hardest, pearl, diamond, .. })) => {
                format!("{},rated,{hardest},{pearl},{diamond}\n", grid())
            }
            (RowFormat::Csv, Err(word)) => format!("{},{word},,,\n", grid()),
            (RowFormat::Json, Ok(Rating { hardest, pearl, diamond, .. })) => format!(
                "{{\"puzzle\":\"{}\",\"status\":\"rated\",\"rating\":{hardest},\"pearl\":{pearl},\
                 \"diamond\":{diamond}}}\n",
                grid()
            ),
            (RowFormat::Json, Err(word)) => {
                let record = puzzle.unwrap_or(Record::invalid()).with_verdict(word);
                return records::write(Format::Json, &record, out);
            }
        };
        out.extend_from_slice(line.as_bytes());
    }
}

impl Task for Rate {
    fn header(&self) -> Vec<u8> {
        let is_csv = self.format == RowFormat::Csv;
        if is_csv { b"puzzle,status,rating,pearl,diamond\n".to_vec() } else { Vec::new() }
    }

    fn write_invalid(&self, out: &mut Vec<u8>) {
        self.write(None, Err("invalid"), out);
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        for index in 0..block.len() {
            let outcome = self.rater.rate(&block.puzzle(index), &self.limits);
            let outcome = outcome.map_err(|error| rating::report(&error, block, index, page));
            page.tally(RATED, outcome.is_ok().into());
            self.write(Some(Record::new(block, index)), outcome, page.record());
        }
        Ok(())
    }
}
