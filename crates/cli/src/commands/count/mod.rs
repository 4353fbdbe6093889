//! `arcwise count`.

mod estimate;

use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::{RowFormat, RunOptions, SearchOptions, require_complete};
use crate::pipeline::{self, Category, Page, Severity, Task};
use crate::shard::Shard;
use crate::shared::categories::{SEVERAL, UNIQUE};
use crate::shared::counting::{self, Counted, Counts};
use crate::shared::prose;
use crate::shared::searching::{self, ClashNotes, DEFAULT_LIMIT, Solvers};
use arcwise::Status;
use arcwise::sudoku::formats::Block;
use arcwise_solve::Closed;
use estimate::{EstimateOptions, Sample};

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
    format: RowFormat,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    sampling: EstimateOptions,
    #[command(flatten)]
    run: RunOptions,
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

const CATEGORIES: [Category; 5] = [
    Category { label: "with no solution", exit: Exit::Success },
    UNIQUE,
    SEVERAL,
    Category { label: "solvable", exit: Exit::Success },
    Category::TIMEOUT,
];

const IN_PART: Category = Category { label: "counted in part", exit: Exit::Success };

/// An index into [`CATEGORIES`], which is cheaper to count by than a category.
fn category_of(counted: Counted) -> usize {
    match counted {
        (status, _) if status.gave_up() => 4,
        (Status::Stopped, 1) => 3,
        (_, count) => count.min(2) as usize,
    }
}

/// Says how far a count had come, if it gave up.
#[inline]
fn note_found((status, count): Counted, line: u64, page: &mut Page<'_>) {
    if status.gave_up() {
        page.message(Severity::Note, line, format_args!("timed out with {count} found so far"));
    }
}

struct Count {
    solvers: Solvers,
    limit: u64,
    part: Option<Shard>,
    format: RowFormat,
}

impl Task for Count {
    fn header(&self) -> Vec<u8> {
        counting::header(self.format)
    }

    fn write_invalid(&self, out: &mut Vec<u8>) {
        counting::write_status(self.format, "invalid", None, out);
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        let time_out = |index, page: &mut Page<'_>| {
            counting::write(self.format, (Status::OutOfTime, 0), page.record());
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
            counting::write(self.format, counted, page.bytes());
            note_found(counted, block.line(index), page);
            // A part's count says nothing of the puzzle.
            if self.part.is_some() && !counted.0.gave_up() {
                page.tally(IN_PART, 1);
                continue;
            }
            totals[category_of(counted)] += 1;
            if counted.1 > 1 || counted.0 == Status::Exhausted {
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
