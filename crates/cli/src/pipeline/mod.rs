//! Runs a command over every puzzle of the input: in parallel, in order, one record for each.

mod keep;
mod page;
mod printer;
mod tally;
mod turns;

pub use keep::Column;
pub use page::{Page, Severity};
pub use tally::Category;
pub use turns::InTurns;

use crate::console::Meter;
use crate::exit::Exit;
use crate::input::{self, InputOptions, Piece};
use crate::options::RunOptions;
use crate::output::Output;
use arcwise::sudoku::formats::{Block, Entry};
use arcwise_solve::{Closed, Outlet};
use keep::{Keep, Keeping};
use page::Sheet;
use printer::Printer;
use std::ops::ControlFlow;
use turns::Numbered;

/// What a command does with puzzles. Its methods run in the workers.
pub trait Task: Sync {
    /// What comes before the first record.
    fn header(&self) -> Vec<u8> {
        Vec::new()
    }

    /// What comes between two records.
    fn separator(&self) -> &[u8] {
        b""
    }

    /// Writes the record that stands for an unreadable one.
    fn write_invalid(&self, out: &mut Vec<u8>);

    /// The entries to answer, of those in the piece of the input with this number. It is called
    /// once for each number from 0.
    fn select(&self, _piece: u64, entries: Vec<Entry>, _page: &mut Page<'_>) -> Vec<Entry> {
        entries
    }

    /// Writes a record and a category for each puzzle of `block`. Each begins with one call of
    /// [`Page::record`], which is how it gets its kept columns.
    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed>;
}

/// Runs `task` on the input.
pub fn run(
    input_options: &InputOptions,
    run_options: &RunOptions,
    output: Output,
    task: &impl Task,
) -> anyhow::Result<Exit> {
    let keep = Keep::new(&input_options.keep, task)?;
    let input = input_options.open()?;
    let shows_progress = !run_options.quiet && !input_options.is_typed();
    let progress = if shows_progress { Meter::new(input.length()) } else { Meter::default() };
    output.skip(input.records_before());
    let header = keep.iter().fold(task.header(), |header, keep| keep.header(header));
    let [header, separator] = output.framing(&header, task.separator());
    let mut printer =
        Printer::new(output, progress, header, separator.len(), input.length().is_some());
    let work =
        |piece, outlet: &Outlet<'_, Sheet>| work_on(piece, task, keep.as_ref(), &separator, outlet);
    arcwise_solve::stream(run_options.threads(), Numbered(0, input), work, |sheet| {
        printer.print(sheet);
        ControlFlow::Continue(())
    });
    printer.finish(run_options.quiet)
}

/// glibc hands each piece's buffers back to the system and faults them in again, which is a third
/// of the time on easy puzzles. Once it has seen a large block freed, each thread keeps up to twice
/// as much, so the block is smaller for many threads.
fn keep_freed_memory(threads: usize) {
    let bytes = ((8 << 20) / threads).clamp(512 << 10, 2 << 20);
    drop(std::hint::black_box(Vec::<u8>::with_capacity(bytes)));
}

/// Has `task` answer `block`, whose records keep their columns.
pub fn answer(task: &impl Task, block: &Block, page: &mut Page<'_>) -> Result<(), Closed> {
    page.expect((0..block.len()).map(|index| block.kept(index)));
    task.answer(block, page)
}

/// Gives the record at `line` the stand-in for an unreadable one, and says why.
pub fn reject(task: &impl Task, page: &mut Page<'_>, line: u64, cause: impl std::fmt::Display) {
    task.write_invalid(page.record());
    page.tally(Category::INVALID, 1);
    page.message(Severity::Error, line, cause);
}

fn work_on(
    (number, piece): (u64, Piece),
    task: &impl Task,
    keep: Option<&Keep<'_>>,
    separator: &[u8],
    outlet: &Outlet<'_, Sheet>,
) -> Result<usize, Closed> {
    if number == 0 {
        keep_freed_memory(outlet.crew().size());
    }
    let file = piece.file.clone();
    let sheet = Sheet { position: piece.position, ..Sheet::default() };
    let mut page = Page { sheet, file: &file, separator, outlet, keeping: keep.map(Keeping::new) };
    let entries = piece.entries().unwrap_or_else(|failure| {
        page.sheet.failure = Some(failure);
        Vec::new()
    });
    let records = entries.iter().map(input::records).sum();
    for entry in &task.select(number, entries, &mut page) {
        page.warn_of_formulas(entry);
        match entry {
            Entry::Puzzles(block) => answer(task, block, &mut page)?,
            Entry::Invalid(problem) => {
                page.expect([problem.kept()].into_iter());
                reject(task, &mut page, problem.line(), problem);
            }
            Entry::Warning(problem) => page.message(Severity::Warning, problem.line(), problem),
        }
    }
    page.send()?;
    Ok(records)
}
