//! `arcwise count --estimate`.

use super::{CATEGORIES, category_of, note_found};
use crate::exit::Exit;
use crate::options::{RowFormat, RunOptions, SearchOptions};
use crate::pipeline::{self, Category, Page, Severity, Task};
use crate::shared::counting::{self, Counted};
use crate::shared::searching::{ClashNotes, Solvers};
use arcwise::sudoku::formats::Block;
use arcwise::{CompileError, Estimate, Estimator, Magnitude, Status};
use arcwise_solve::Closed;
use std::num::NonZeroUsize;

const ESTIMATED: Category = Category { label: "estimated", exit: Exit::Success };

#[derive(clap::Args)]
#[command(next_help_heading = "Estimating")]
pub struct EstimateOptions {
    /// Estimate a large count by sampling, as in ~6.67e21; small ones are still exact
    #[arg(long)]
    pub estimate: bool,
    /// Seeds the samples [default: 0]
    #[arg(long, value_name = "N", requires = "estimate")]
    seed: Option<u64>,
    /// Sample until the 95% interval is this close, however long it takes [default: 5, or until
    /// a fixed amount of work is done]
    #[arg(long, value_name = "PERCENT", requires = "estimate", value_parser = parse_percent)]
    precision: Option<f64>,
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse::<f64>().ok().filter(|it| *it > 0.0);
    percent.map(|percent| percent / 100.0).ok_or("expected a percentage above 0")
}

pub struct Sample {
    solvers: Solvers,
    estimator: Estimator,
    limit: u64,
    format: RowFormat,
}

impl Sample {
    pub fn new(
        options: &EstimateOptions,
        (search, run): (&SearchOptions, &RunOptions),
        limit: u64,
        format: RowFormat,
    ) -> Self {
        let estimator = Estimator::new()
            .with_seed(options.seed.unwrap_or_default())
            .with_precision(options.precision)
            .with_threads(run.threads().map_or(0, NonZeroUsize::get));
        Self { solvers: Solvers::new(search), estimator, limit, format }
    }

    /// Writes a record of plain `count`, with the further columns of a table left empty.
    fn write_plain(&self, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        write(out);
        if self.format == RowFormat::Csv {
            out.splice(out.len() - 1.., *b",,\n");
        }
    }

    fn write_count(&self, counted: Counted, line: u64, page: &mut Page<'_>) {
        self.write_plain(page.record(), |out| counting::write(self.format, counted, out));
        page.tally(CATEGORIES[category_of(counted)], 1);
        note_found(counted, line, page);
        if counted.0 == Status::Stopped {
            page.message(
                Severity::Note,
                line,
                "too few samples reached a solution for an estimate",
            );
        }
    }

    fn write_estimate(&self, [count, low, high]: [Magnitude; 3], line: u64, page: &mut Page<'_>) {
        let record = match self.format {
            RowFormat::Line => {
                page.message(
                    Severity::Explanation,
                    line,
                    format_args!("95% interval: {low} to {high}"),
                );
                format!("~{count}\n")
            }
            RowFormat::Json => format!(
                "{{\"status\":\"estimate\",\"count\":{count:.4},\"low\":{low:.4},\"high\":{high:.4}}}\n"
            ),
            RowFormat::Csv => format!("estimate,{count:.4},{low:.4},{high:.4}\n"),
        };
        page.record().extend_from_slice(record.as_bytes());
        page.tally(ESTIMATED, 1);
    }
}

impl Task for Sample {
    fn header(&self) -> Vec<u8> {
        if self.format == RowFormat::Csv { b"status,count,low,high\n".to_vec() } else { Vec::new() }
    }

    fn write_invalid(&self, out: &mut Vec<u8>) {
        self.write_plain(out, |out| counting::write_status(self.format, "invalid", None, out));
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        let time_out = |index, page: &mut Page<'_>| {
            self.write_count((Status::OutOfTime, 0), block.line(index), page);
        };
        let planned = self.solvers.get_or_report(self, block, page, time_out);
        let Some((solver, limits)) = planned else { return Ok(()) };
        let (limits, clashes) = (limits.with_solutions(self.limit), ClashNotes::default());
        for index in 0..block.len() {
            let line = block.line(index);
            match self.estimator.estimate(&solver, block.givens(index), &limits) {
                Ok(Estimate::Counted(outcome)) => {
                    self.write_count((outcome.status, outcome.solutions), line, page);
                    if (outcome.status, outcome.solutions) == (Status::Exhausted, 0) {
                        clashes.add(block, index, page);
                    }
                }
                Ok(Estimate::Sampled { count, low, high, is_cut_short, .. }) => {
                    self.write_estimate([count, low, high], line, page);
                    if is_cut_short {
                        page.message(Severity::Note, line, "the time limit cut the sampling short");
                        page.raise_exit(Exit::Timeout);
                    }
                }
                Err(CompileError::WrongAnswer(violation)) => {
                    page.record();
                    self.solvers.report_wrong(self, line, &violation, page);
                }
                Err(error) => pipeline::reject(self, page, line, error),
            }
        }
        Ok(())
    }
}
