//! `arcwise solve`.

mod explanation;
mod steps;

use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::{GRID_FORMATS, RunOptions, SearchOptions, format_parser, require_complete};
use crate::pipeline::{self, Category, Page, Severity, Task};
use crate::shared::booklet::BookletOptions;
use crate::shared::categories::{SOLVED, UNSOLVABLE};
use crate::shared::prose;
use crate::shared::records;
use crate::shared::searching::{self, ClashNotes, DEFAULT_LIMIT, Solvers};
use arcwise::sudoku::formats::{Block, Format, Record};
use arcwise::{BatchSink, Limits, Outcome, Status, Violation};
use arcwise_solve::{Closed, Lead, stop_if};
use explanation::write_explanation;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use steps::Steps;

const UNKNOWN: Category = Category { label: "given up", exit: Exit::Timeout };

/// Print a solution for each puzzle
#[derive(clap::Args)]
#[command(
    after_help = "In a grid, a blank is . or 0.\n\nExamples:\n  echo 1234341221...... | arcwise solve\n  arcwise solve puzzles.txt -o solutions.txt\n  arcwise solve --diagonal --strategy dlx --all puzzle.sdk"
)]
pub struct Args {
    /// Print every solution, with an empty line between puzzles
    #[arg(long)]
    all: bool,
    /// Say on standard error which givens and rules clash, where two solutions differ, or which
    /// are not needed
    #[arg(long)]
    explain: bool,
    /// Solve as a person does, and print every step with its reason
    #[arg(long, conflicts_with_all = ["all", "explain"])]
    steps: bool,
    /// With --all, stop at this many solutions; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT)]
    limit: u64,
    /// How to print grids [default: grid on a terminal, else line]
    #[arg(long, value_name = "NAME", value_parser = format_parser(GRID_FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    booklet: BookletOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    if args.all {
        require_complete(&*args.search.strategy, "--all")?;
    }
    let output = args.run.open_output(&args.input.paths())?;
    let format = args.run.grid_format(args.format, &output);
    let SearchOptions { strategy, timeout } = &args.search;
    if let Some(booklet) = args.booklet.open(format, &output, strategy, *timeout)? {
        anyhow::ensure!(
            !(args.all || args.explain || args.steps),
            "a booklet has one answer for each puzzle, without --all, --explain or --steps"
        );
        return pipeline::run(&args.input, &args.run, output, &booklet);
    }
    if args.steps {
        return pipeline::run(&args.input, &args.run, output, &Steps::new(&args.search, format)?);
    }
    let task = Solve {
        solvers: Solvers::new(&args.search),
        format,
        all: args.all.then_some(args.limit),
        explains: args.explain,
    };
    pipeline::run(&args.input, &args.run, output, &task)
}

struct Solve {
    solvers: Solvers,
    format: Format,
    /// The limit on solutions, if all are to be listed.
    all: Option<u64>,
    explains: bool,
}

impl Task for Solve {
    fn header(&self) -> Vec<u8> {
        records::header(self.format)
    }

    fn separator(&self) -> &[u8] {
        match (self.all, self.format) {
            (Some(_), Format::Line) => b"\n",
            _ => self.format.separator(),
        }
    }

    fn write_invalid(&self, out: &mut Vec<u8>) {
        records::write(self.format, &Record::invalid(), out);
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        let time_out = |index, page: &mut Page<'_>| {
            page.record();
            self.write_word(block, index, "timeout", Category::TIMEOUT, page);
        };
        let planned = self.solvers.get_or_report(self, block, page, time_out);
        let Some((solver, limits)) = planned else { return Ok(()) };
        let mut searcher = page.lead(&solver);
        if searching::is_checked_in_full(block.rules()) {
            searcher = searcher.checking_everything();
        }
        let mut solve = |block: &Block, limits: Limits, page: &mut Page<'_>| match self.all {
            Some(limit) => self.list_all(block, &mut searcher, &limits.with_solutions(limit), page),
            None => self.find_first(block, &mut searcher, &limits, page).inspect(|()| {
                if self.solvers.are_complete() {
                    prose::note_the_ambiguous(block, &solver, limits, page);
                }
            }),
        };
        if !self.explains {
            return solve(block, limits, page);
        }
        // One at a time, so that a puzzle's search and its explanation share its time limit.
        (0..block.len()).try_for_each(|index| {
            let deadline = limits.deadline();
            solve(&block.slice(index..index + 1), limits.with_deadline(deadline), page)?;
            write_explanation(block, index, deadline, page);
            Ok(())
        })
    }
}

/// Why a puzzle's record ends without a solution: how its search ended, and what was withheld.
type Failure<'a> = (Status, Option<&'a Violation>);

impl Solve {
    fn find_first(
        &self,
        block: &Block,
        searcher: &mut Lead<'_>,
        limits: &Limits,
        page: &mut Page<'_>,
    ) -> Result<(), Closed> {
        let cell_count = block.rules().variable_count();
        let mut found = FirstSolutions {
            cells: vec![0; block.len() * cell_count],
            endings: vec![Err(Status::OutOfTime); block.len()],
        };
        searcher.find_first(&searching::givens(block), limits, &mut found);

        let (mut solved, clashes) = (0, ClashNotes::default());
        page.bytes().reserve(found.cells.len() + block.len());
        for (index, (cells, ending)) in
            found.cells.chunks(cell_count).zip(found.endings).enumerate()
        {
            page.record();
            match ending {
                Ok(()) => {
                    let (record, line) =
                        (Record::new(block, index).solved(cells), block.line(index));
                    solved += usize::from(records::try_write(self.format, &record, line, page));
                }
                Err(status) => {
                    let failure = (status, searcher.violation(index));
                    self.write_failure(block, index, failure, &clashes, page);
                }
            }
            page.send_if_large()?;
        }
        page.tally(SOLVED, solved);
        Ok(())
    }

    /// One puzzle at a time, so that its solutions stream out however many there are.
    fn list_all(
        &self,
        block: &Block,
        searcher: &mut Lead<'_>,
        limits: &Limits,
        page: &mut Page<'_>,
    ) -> Result<(), Closed> {
        let clashes = ClashNotes::default();
        for index in 0..block.len() {
            page.record();
            let (mut separator, mut sent, refusal) = (&b""[..], Ok(()), OnceLock::new());
            let mut cells = vec![0; block.rules().variable_count()];
            let (record, refusal) = (Record::new(block, index), &refusal);
            let render = move |values: &[i64], out: &mut Vec<u8>| {
                narrow(values, &mut cells);
                if let Err(error) = self.format.write(out, &record.solved(&cells)) {
                    refusal.get_or_init(|| error);
                }
            };
            let outcome = searcher.list(block.givens(index), limits, render, |text| {
                stop_if(refusal.get().is_some())?;
                page.bytes().extend_from_slice(separator);
                page.bytes().extend_from_slice(text);
                separator = self.format.separator();
                sent = page.send_if_large();
                stop_if(sent.is_err())
            });
            sent?;
            if let Some(error) = refusal.get() {
                records::refuse(self.format, error, block.line(index), page);
            } else if outcome.solutions == 0 || outcome.status.gave_up() {
                page.bytes().extend_from_slice(separator);
                let failure = (outcome.status, searcher.violation(0));
                self.write_failure(block, index, failure, &clashes, page);
            } else {
                page.tally(SOLVED, 1);
                prose::note(block, index, outcome.solutions, page);
                if outcome.status == Status::Stopped {
                    let text = format_args!("stopped at --limit {}", outcome.solutions);
                    page.message(Severity::Note, block.line(index), text);
                }
            }
        }
        Ok(())
    }

    fn write_failure(
        &self,
        block: &Block,
        index: usize,
        (status, violation): Failure<'_>,
        clashes: &ClashNotes,
        page: &mut Page<'_>,
    ) {
        if let Some(violation) = violation {
            return self.solvers.report_wrong(self, block.line(index), violation, page);
        }
        if status == Status::Inconclusive {
            return self.write_word(block, index, "unknown", UNKNOWN, page);
        }
        if status.gave_up() {
            return self.write_word(block, index, "timeout", Category::TIMEOUT, page);
        }
        self.write_word(block, index, "unsolvable", UNSOLVABLE, page);
        prose::note(block, index, 0, page);
        if !self.explains {
            clashes.add(block, index, page);
        }
    }

    fn write_word(
        &self,
        block: &Block,
        index: usize,
        word: &str,
        category: Category,
        page: &mut Page<'_>,
    ) {
        let record = Record::new(block, index).with_verdict(word);
        if records::try_write(self.format, &record, block.line(index), page) {
            page.tally(category, 1);
        }
    }
}

/// A cell's value is at most 49.
#[inline]
fn narrow(values: &[i64], cells: &mut [u8]) {
    cells.iter_mut().zip(values).for_each(|(cell, &value)| *cell = value as u8);
}

/// The first solution of each puzzle, end to end, or why there is none.
struct FirstSolutions {
    cells: Vec<u8>,
    endings: Vec<Result<(), Status>>,
}

impl BatchSink for FirstSolutions {
    fn solution(&mut self, puzzle: usize, values: &[i64]) -> ControlFlow<()> {
        narrow(values, &mut self.cells[puzzle * values.len()..]);
        ControlFlow::Break(())
    }

    fn finish(&mut self, puzzle: usize, outcome: Outcome) {
        self.endings[puzzle] = if outcome.solutions > 0 { Ok(()) } else { Err(outcome.status) };
    }
}
