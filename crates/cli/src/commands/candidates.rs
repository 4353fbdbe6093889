//! `arcwise candidates`.

use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::{RunOptions, SearchOptions, format_parser, require_complete};
use crate::pipeline::{self, Category, Page, Severity, Task};
use crate::shared::categories::{SEVERAL, UNIQUE, UNSOLVABLE};
use crate::shared::prose;
use crate::shared::records;
use crate::shared::searching::{self, ClashNotes, Solvers};
use arcwise::sudoku::formats::{Block, Format, Record};
use arcwise::{Candidates, Status, Var};
use arcwise_solve::Closed;

const FORMATS: &[&str] = &["line", "grid", "brackets", "json", "csv", "svg", "toml"];

/// Print the values that each cell takes in some solution
#[derive(clap::Args)]
#[command(
    after_help = "After a time-out, a value with a ? is neither proved nor ruled out.\n\nExamples:\n  arcwise candidates draft.toml\n  arcwise candidates draft.toml --format svg -o draft.svg"
)]
pub struct Args {
    /// How to print the candidates [default: grid on a terminal, else line]
    #[arg(long, value_name = "NAME", value_parser = format_parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    require_complete(&*args.search.strategy, "ruling out a value")?;
    let output = args.run.open_output(&args.input.paths())?;
    let format = args.run.grid_format(args.format, &output);
    let task = Search { solvers: Solvers::new(&args.search), format };
    pipeline::run(&args.input, &args.run, output, &task)
}

struct Search {
    solvers: Solvers,
    format: Format,
}

impl Task for Search {
    fn header(&self) -> Vec<u8> {
        match self.format {
            Format::Csv => b"puzzle,candidates\n".to_vec(),
            format => records::header(format),
        }
    }

    fn separator(&self) -> &[u8] {
        self.format.separator()
    }

    fn write_invalid(&self, out: &mut Vec<u8>) {
        records::write(self.format, &Record::invalid(), out);
    }

    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
        let time_out = |index, page: &mut Page<'_>| {
            let found = Candidates::out_of_time(&block.rules().model(), block.givens(index));
            self.write(block, index, &found, page);
        };
        let planned = self.solvers.get_or_report(self, block, page, time_out);
        let Some((solver, limits)) = planned else { return Ok(()) };
        let (givens, clashes) = (searching::givens(block), ClashNotes::default());
        for (index, found) in arcwise_solve::candidates(&solver, &givens, &limits).enumerate() {
            if let Some(violation) = found.violation() {
                page.record();
                self.solvers.report_wrong(self, block.line(index), violation, page);
                continue;
            }
            self.write(block, index, &found, page);
            if found.is_unsolvable() {
                clashes.add(block, index, page);
            }
            page.send_if_large()?;
        }
        Ok(())
    }
}

impl Search {
    fn write(&self, block: &Block, index: usize, found: &Candidates, page: &mut Page<'_>) {
        let record = Record::new(block, index).with_candidates(found);
        page.record();
        if !records::try_write(self.format, &record, block.line(index), page) {
            return;
        }
        let category = if found.status() != Status::Exhausted {
            let cells = 0..block.rules().shape().cell_count();
            let proved: u64 = cells.clone().map(|cell| found.proved()[cell].size()).sum();
            let unknown: u64 = cells.map(|cell| found.unknown(Var::new(cell)).size()).sum();
            let text =
                format_args!("timed out with {proved} candidates proved and {unknown} unknown");
            page.message(Severity::Note, block.line(index), text);
            Category::TIMEOUT
        } else if found.is_unsolvable() {
            prose::note(block, index, 0, page);
            UNSOLVABLE
        } else if found.proved().iter().all(|values| values.min() == values.max()) {
            UNIQUE
        } else {
            prose::note(block, index, 2, page);
            SEVERAL
        };
        page.tally(category, 1);
    }
}
