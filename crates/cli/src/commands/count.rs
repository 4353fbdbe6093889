//! `arcwise count`.

use super::estimate::{EstimateOptions, Sample};
use super::prose;
use super::searching::{self, ClashNotes, DEFAULT_LIMIT, Solvers};
use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::{RunOptions, SearchOptions, require_complete};
use crate::pipeline::{self, Category, Page, Severity, Task};
use crate::shard::Shard;
use arcwise::sudoku::formats::Block;
use arcwise::{BatchSink, Givens, Limits, Outcome, Status};
use arcwise_solve::{Closed, Lead};
use std::ops::ControlFlow;

/// Count each puzzle's solutions: N, or N+ if the limit N was reached
#[derive(clap::Args)]
#[command(
    after_help = "Example (0, 1 or 2+ tells whether each puzzle is unique):\n  arcwise count --limit 2 puzzles.txt"
)]
pub struct Args {
    /// Stop at this many solutions; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT)]
    limit: u64,
    /// Count only the K-th of N parts of each search; the parts add up to the whole
    #[arg(long, value_name = "K/N", conflicts_with = "estimate")]
    part: Option<Shard>,
    /// How to print the counts
    #[arg(long, value_name = "NAME", default_value = "line")]
    format: CountFormat,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    sampling: EstimateOptions,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum CountFormat {
    Line,
    Json,
    Csv,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    require_complete(&*args.search.strategy, "counting")?;
    let output = args.run.open_output(&args.input.paths())?;
    if args.sampling.estimate {
        let task = Sample::new(&args.sampling, (&args.search, &args.run), args.limit, args.format);
        return pipeline::run(&args.input, &args.run, output, &task);
    }
    let task = Count {
        solvers: Solvers::new(&args.search),
        limit: args.limit,
        part: args.part,
        format: args.format,
    };
    pipeline::run(&args.input, &args.run, output, &task)
}

/// How a search ended, and after how many solutions.
type Counted = (Status, u64);

pub const CATEGORIES: [Category; 5] = [
    Category { label: "with no solution", exit: Exit::Success },
    Category { label: "unique", exit: Exit::Success },
    Category { label: "with several solutions", exit: Exit::Success },
    Category { label: "solvable", exit: Exit::Success },
    Category::TIMEOUT,
];

const IN_PART: Category = Category { label: "counted in part", exit: Exit::Success };

/// An index into [`CATEGORIES`], which is cheaper to count by than a category.
pub fn category_of(counted: Counted) -> usize {
    match counted {
        (status, _) if status.gave_up() => 4,
        (Status::Stopped, 1) => 3,
        (_, count) => count.min(2) as usize,
    }
}

/// Says how far a count had come, if it gave up.
#[inline]
pub fn note_found((status, count): Counted, line: u64, page: &mut Page<'_>) {
    if status.gave_up() {
        page.message(Severity::Note, line, format_args!("timed out with {count} found so far"));
    }
}

struct Count {
    solvers: Solvers,
    limit: u64,
    part: Option<Shard>,
    format: CountFormat,
}

impl CountFormat {
    pub fn header(self) -> Vec<u8> {
        if self == Self::Csv { b"status,count\n".to_vec() } else { Vec::new() }
    }

    #[inline]
    pub fn write(self, (status, count): Counted, out: &mut Vec<u8>) {
        // A batch spends its time here, so only this much is inlined into the caller's loop.
        if self == Self::Line && status == Status::Exhausted && count < 10 {
            return out.extend_from_slice(&[b'0' + count as u8, b'\n']);
        }
        self.write_any((status, count), out);
    }

    #[inline(never)]
    fn write_any(self, (status, count): Counted, out: &mut Vec<u8>) {
        match (self, status) {
            (CountFormat::Line, Status::Exhausted | Status::Stopped) => {
                out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
                out.extend_from_slice(if status == Status::Stopped { b"+\n" } else { b"\n" });
            }
            (_, Status::Exhausted) => self.write_status("exact", Some(count), out),
            (_, Status::Stopped) => self.write_status("limit", Some(count), out),
            (CountFormat::Json, _) => {
                let record =
                    format!("{{\"status\":\"timeout\",\"count\":null,\"found\":{count}}}\n");
                out.extend_from_slice(record.as_bytes());
            }
            _ => self.write_status("timeout", None, out),
        }
    }

    pub fn write_status(self, status: &str, count: Option<u64>, out: &mut Vec<u8>) {
        let count = count.map(|count| count.to_string());
        let record = match self {
            CountFormat::Line => format!("{status}\n"),
            CountFormat::Json => {
                format!(
                    "{{\"status\":\"{status}\",\"count\":{}}}\n",
                    count.as_deref().unwrap_or("null")
                )
            }
            CountFormat::Csv => format!("{status},{}\n", count.unwrap_or_default()),
        };
        out.extend_from_slice(record.as_bytes());
    }
}

impl Task for Count {
    fn header(&self) -> Vec<u8> {
        self.format.header()
    }

    fn write_invalid(&self, out: &mut Vec<u8>) {
        self.format.write_status("invalid", None, out);
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        let time_out = |index, page: &mut Page<'_>| {
            self.format.write((Status::OutOfTime, 0), page.record());
            note_found((Status::OutOfTime, 0), block.line(index), page);
            page.tally(Category::TIMEOUT, 1);
        };
        let planned = self.solvers.get_or_report(self, block, page, time_out);
        let Some((solver, limits)) = planned else { return Ok(()) };
        let limits = limits.with_solutions(self.limit);
        let mut searcher = page.lead(&solver);
        let counts = Counts::of(&searching::givens(block), self.part, &limits, &mut searcher);

        let clashes = ClashNotes::default();
        let mut totals = [0; CATEGORIES.len()];
        for (index, &counted) in counts.0.iter().enumerate() {
            page.record();
            if let Some(violation) = searcher.violation(index) {
                self.solvers.report_wrong(self, block.line(index), violation, page);
                continue;
            }
            self.format.write(counted, page.bytes());
            note_found(counted, block.line(index), page);
            // A part's count says nothing of the puzzle.
            if self.part.is_some() && !counted.0.gave_up() {
                page.tally(IN_PART, 1);
                continue;
            }
            totals[category_of(counted)] += 1;
            if counted.1 > 1 || counted.0 == Status::Exhausted && self.part.is_none() {
                prose::note(block, index, counted.1, page);
            }
            if counted == (Status::Exhausted, 0) {
                clashes.add(block, index, page);
            }
        }
        CATEGORIES
            .into_iter()
            .zip(totals)
            .for_each(|(category, total)| page.tally(category, total));
        Ok(())
    }
}

/// What each puzzle of a batch came to.
pub struct Counts(pub Vec<Counted>);

impl Counts {
    /// Counts the solutions of `puzzles`, or only those in one `part` of each search.
    pub fn of(
        puzzles: &[Givens<'_>],
        part: Option<Shard>,
        limits: &Limits,
        searcher: &mut Lead<'_>,
    ) -> Self {
        let mut counts = Self(vec![(Status::OutOfTime, 0); puzzles.len()]);
        match part {
            Some(part) => searcher.count_part(puzzles, part.into(), limits, &mut counts),
            None => searcher.count(puzzles, limits, &mut counts),
        }
        counts
    }
}

impl BatchSink for Counts {
    fn wants_solutions(&self) -> bool {
        false
    }

    fn solution(&mut self, _: usize, _: &[i64]) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn finish(&mut self, puzzle: usize, outcome: Outcome) {
        self.0[puzzle] = (outcome.status, outcome.solutions);
    }
}
