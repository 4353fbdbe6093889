//! `arcwise convert`.

mod data_sets;

use crate::console;
use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::{RunOptions, format_parser};
use crate::output::Output;
use crate::pipeline::{self, Category, Page, Severity, Task};
use crate::shared::booklet::BookletOptions;
use crate::shared::records;
use anyhow::{Context, bail};
use arcwise::sudoku::Puzzle;
use arcwise::sudoku::formats::{Block, Entry, Format, Record};
use arcwise::{Auto, Strategy};
use arcwise_solve::Closed;
use data_sets::DataSetOptions;
use std::sync::Arc;

const FORMATS: &[&str] = &[
    "line",
    "grid",
    "brackets",
    "json",
    "csv",
    "svg",
    "pdf",
    "toml",
    "cnf",
    "iss",
    "fpuzzles",
    "sudokupad",
];

const CONVERTED: Category = Category { label: "converted", exit: Exit::Success };

/// Write puzzles in another format, in canonical form, or without duplicates
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arcwise convert collection.opensudoku --to line\n  arcwise convert puzzle.sdk --to cnf | cadical\n  arcwise convert puzzle.toml --to sudokupad\n  arcwise convert test.csv --to csv --keep id --dedup --exclude train.csv"
)]
pub struct Args {
    /// The format to write; cnf is DIMACS, and holds one puzzle; fpuzzles and sudokupad are links [default with an option for data sets: line]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(FORMATS))]
    #[arg(required_unless_present_any = DataSetOptions::NAMES)]
    to: Option<Format>,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    data_set: DataSetOptions,
    #[command(flatten)]
    booklet: BookletOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { to, input, data_set, booklet, run } = &args;
    let output = run.open_output(&[input.paths(), data_set.exclude.clone()].concat())?;
    let (format, auto) = (to.unwrap_or(Format::Line), Arc::new(Auto::new()) as Arc<dyn Strategy>);
    if let Some(booklet) = booklet.open(format, &output, &auto, None)? {
        return data_set.run(input, run, output, &booklet);
    }
    match format {
        Format::Cnf if output.is_series() || !input.keep.is_empty() => {
            data_set.run(input, run, output, &Cnf)
        }
        Format::Cnf if data_set.are_used() => {
            bail!("a CNF file holds one puzzle: for a file each, -o 'p-{{}}.cnf'")
        }
        Format::Cnf => write_cnf(&only_puzzle(input)?, output),
        format => data_set.run(input, run, output, &Convert(format)),
    }
}

fn only_puzzle(input: &InputOptions) -> anyhow::Result<Puzzle> {
    let mut puzzle = None;
    for piece in input.open()? {
        let file = piece.file.clone();
        for entry in piece.entries()? {
            match entry {
                Entry::Puzzles(block) if block.len() == 1 && puzzle.is_none() => {
                    puzzle = Some(block.puzzle(0))
                }
                Entry::Puzzles(_) => {
                    bail!(
                        "a CNF file holds one puzzle: to take the K-th of N, use --shard K/N; for a \
                         file each, -o 'p-{{}}.cnf'"
                    )
                }
                Entry::Invalid(problem) => bail!("{file}:{}: {problem}", problem.line()),
                Entry::Warning(problem) => console::say(format_args!(
                    "arcwise: {file}:{}: warning: {problem}",
                    problem.line()
                )),
            }
        }
    }
    puzzle.context("no puzzle found")
}

fn write_cnf(puzzle: &Puzzle, output: Output) -> anyhow::Result<Exit> {
    let mut text = Vec::new();
    arcwise::write_dimacs(&puzzle.rules().model(), puzzle.givens(), &mut text)
        .context("cannot write cnf")?;
    output.write(&text)?;
    output.finish().map(|()| Exit::Success)
}

/// DIMACS, where each puzzle has a file of its own.
struct Cnf;

impl Task for Cnf {
    fn write_invalid(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(b"invalid\n");
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        let model = block.rules().model();
        for index in 0..block.len() {
            let mut text = Vec::new();
            match arcwise::write_dimacs(&model, block.givens(index), &mut text) {
                Ok(()) => {
                    page.record().append(&mut text);
                    page.tally(CONVERTED, 1);
                }
                Err(error) => {
                    let cause = format_args!("cannot write cnf: {error}");
                    pipeline::reject(self, page, block.line(index), cause);
                }
            }
            page.send_if_large()?;
        }
        Ok(())
    }
}

struct Convert(Format);

impl Task for Convert {
    fn header(&self) -> Vec<u8> {
        records::header(self.0)
    }

    fn separator(&self) -> &[u8] {
        self.0.separator()
    }

    fn write_invalid(&self, out: &mut Vec<u8>) {
        records::write(self.0, &Record::invalid(), out);
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        let is_link = matches!(self.0, Format::FPuzzles | Format::SudokuPad);
        let keeps_rules = is_link || matches!(self.0, Format::Toml | Format::Svg | Format::Iss);
        let loses_rules = !block.rules().is_classic() && !keeps_rules;
        let keeps_solutions = is_link || matches!(self.0, Format::Json | Format::Csv);
        let mut converted = 0;
        for index in 0..block.len() {
            let record = Record::new(block, index);
            let solution = block.solution(index).filter(|_| keeps_solutions);
            let record = solution.map_or(record, |solution| record.solved(solution));
            page.record();
            converted += usize::from(records::try_write(self.0, &record, block.line(index), page));
            if loses_rules {
                let text = format_args!("{} holds only the grid; toml keeps the rules too", self.0);
                page.message(Severity::Warning, block.line(index), text);
            }
            page.send_if_large()?;
        }
        page.tally(CONVERTED, converted);
        Ok(())
    }
}
