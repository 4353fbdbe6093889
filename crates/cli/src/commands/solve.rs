//! `arcwise solve`.

use super::searching::{self, DEFAULT_LIMIT};
use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::{RunOptions, SearchOptions, format_parser};
use crate::pipeline::{self, Category, Page, Severity, Task};
use crate::plans::{Compiled, Plans};
use arcwise::sudoku::formats::{Block, Format, Record};
use arcwise::sudoku::{Explanation, explain};
use arcwise::{Auto, BatchSink, CompileError, Deadline, Limits, Outcome, Status};
use arcwise_solve::Closed;
use std::ops::ControlFlow;

const SOLVED: Category = Category { label: "solved", exit: Exit::Success };
const UNSOLVABLE: Category = Category { label: "unsolvable", exit: Exit::NoSolution };
const WRONG: Category = Category { label: "answered wrongly", exit: Exit::WrongAnswer };

/// Print a solution for each puzzle
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arcwise solve puzzles.txt -o solutions.txt\n  arcwise solve --diagonal --strategy dlx --all puzzle.sdk"
)]
pub struct Args {
    /// Print every solution, with an empty line between puzzles
    #[arg(long)]
    all: bool,
    /// Say on standard error which givens and rules clash, or where two solutions differ
    #[arg(long)]
    explain: bool,
    /// With --all, stop at this many solutions; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT)]
    limit: u64,
    /// How to print grids [default: grid on a terminal, else line]
    #[arg(long, value_name = "NAME", value_parser = format_parser())]
    format: Option<Format>,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let output = args.run.open_output(&args.input.paths())?;
    let format = args.format.unwrap_or(output.default_format());
    let task = Solve {
        plans: Plans::new(&args.search),
        format,
        all: args.all.then_some(args.limit),
        explains: args.explain,
    };
    pipeline::run(&args.input, &args.run, output, &task)
}

struct Solve<'a> {
    plans: Plans<'a>,
    format: Format,
    /// The limit on solutions, if all are to be listed.
    all: Option<u64>,
    explains: bool,
}

impl Task for Solve<'_> {
    fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        self.format.header(&mut header);
        header
    }

    fn separator(&self) -> &[u8] {
        match (self.all, self.format) {
            (Some(_), Format::Line) => b"\n",
            _ => self.format.separator(),
        }
    }

    fn write_invalid(&self, out: &mut Vec<u8>) {
        // Every format can write the stand-in.
        let _ = self.format.write(out, &Record::invalid());
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        let time_out = |index, page: &mut Page<'_>| {
            page.record();
            self.write_word(block, index, "timeout", Category::TIMEOUT, page);
        };
        let planned = searching::plan_or_report(self, &self.plans, block, page, time_out);
        let Some((compiled, limits)) = planned else { return Ok(()) };
        let solve = |block: &Block, page: &mut Page<'_>| match self.all {
            Some(limit) => self.list_all(block, &compiled, &limits.with_solutions(limit), page),
            None => self.find_first(block, &compiled, &limits.with_solutions(1), page),
        };
        if !self.explains {
            return solve(block, page);
        }
        // One at a time, so that a puzzle's search and its explanation share its time limit.
        (0..block.len()).try_for_each(|index| {
            let deadline = Deadline::after(limits.time());
            solve(&block.slice(index..index + 1), page)?;
            write_explanation(block, index, deadline, page);
            Ok(())
        })
    }
}

impl Solve<'_> {
    fn find_first(
        &self,
        block: &Block,
        compiled: &Compiled,
        limits: &Limits,
        page: &mut Page<'_>,
    ) -> Result<(), Closed> {
        let cell_count = block.rules().shape().cell_count();
        let mut found = FirstSolutions {
            cells: vec![0; block.len() * cell_count],
            endings: vec![Err(Status::OutOfTime); block.len()],
        };
        compiled.plan.searcher().search_batch(&searching::givens(block), limits, &mut found);

        let checker = (!block.rules().has_only_groups()).then_some(compiled);
        let mut solved = 0;
        page.bytes().reserve(found.cells.len() + block.len());
        for (index, (cells, ending)) in
            found.cells.chunks(cell_count).zip(found.endings).enumerate()
        {
            page.record();
            match ending {
                Ok(()) => {
                    solved += usize::from(self.write_solution(block, index, cells, checker, page))
                }
                Err(status) => self.write_no_solution(compiled, block, index, status, page),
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
        compiled: &Compiled,
        limits: &Limits,
        page: &mut Page<'_>,
    ) -> Result<(), Closed> {
        let checker = (!block.rules().has_only_groups()).then_some(compiled);
        let mut searcher = compiled.plan.searcher();
        let mut cells = vec![0; block.rules().shape().cell_count()];
        for index in 0..block.len() {
            page.record();
            let (mut separator, mut is_written, mut sent) = (&b""[..], true, Ok(()));
            let outcome = searcher.search(block.givens(index), limits, &mut |values| {
                page.bytes().extend_from_slice(separator);
                separator = self.format.separator();
                narrow(values, &mut cells);
                is_written = self.write_solution(block, index, &cells, checker, page);
                sent = page.send_if_large();
                if is_written && sent.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            sent?;
            if outcome.solutions == 0 || outcome.status.gave_up() {
                page.bytes().extend_from_slice(separator);
                self.write_no_solution(compiled, block, index, outcome.status, page);
            } else if is_written {
                page.tally(SOLVED, 1);
                if outcome.status == Status::Stopped {
                    let text = format_args!("stopped at --limit {}", outcome.solutions);
                    page.message(Severity::Note, block.line(index), text);
                }
            }
        }
        Ok(())
    }

    /// Returns whether it was written; if not, the puzzle has its category. Rules with code of their
    /// own come with a `checker`, since checking costs little beside their search.
    #[inline]
    fn write_solution(
        &self,
        block: &Block,
        index: usize,
        cells: &[u8],
        checker: Option<&Compiled>,
        page: &mut Page<'_>,
    ) -> bool {
        if let Some(compiled) = checker {
            let values: Vec<i64> = cells.iter().copied().map(i64::from).collect();
            if let Err(violation) = compiled.model.check(block.givens(index), &values) {
                let name = self.plans.strategy_name();
                let cause = format_args!("{name} gave a wrong answer: {violation}");
                page.message(Severity::Error, block.line(index), cause);
                self.write_invalid(page.bytes());
                page.tally(WRONG, 1);
                return false;
            }
        }
        self.write(&Record::new(block, index).solved(cells), block.line(index), page)
    }

    fn write_no_solution(
        &self,
        compiled: &Compiled,
        block: &Block,
        index: usize,
        status: Status,
        page: &mut Page<'_>,
    ) {
        if status.gave_up() {
            return self.write_word(block, index, "timeout", Category::TIMEOUT, page);
        }
        self.write_word(block, index, "unsolvable", UNSOLVABLE, page);
        if !self.explains {
            searching::note_clash(compiled, block, index, page);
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
        if self.write(&Record::new(block, index).with_verdict(word), block.line(index), page) {
            page.tally(category, 1);
        }
    }

    #[inline]
    fn write(&self, record: &Record<'_>, line: u64, page: &mut Page<'_>) -> bool {
        let Err(error) = self.format.write(page.bytes(), record) else { return true };
        self.write_invalid(page.bytes());
        page.tally(Category::INVALID, 1);
        page.message(Severity::Error, line, error);
        false
    }
}

/// Explanations search models with rules left out, which not every strategy can run.
fn write_explanation(block: &Block, index: usize, deadline: Deadline, page: &mut Page<'_>) {
    let text = match explain(&block.puzzle(index), &Auto::new(), deadline) {
        Ok(Explanation::Unique) => return,
        Ok(explanation) => explanation.to_string(),
        Err(CompileError::OutOfTime) => "no explanation within the time limit".into(),
        Err(error) => format!("no explanation: {error}"),
    };
    page.message(Severity::Explanation, block.line(index), text);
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
