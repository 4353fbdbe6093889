//! Runs a command over every puzzle of the input: in parallel, in order, one record for each.

mod page;
mod printer;
mod tally;

pub use page::{Page, Severity};
pub use tally::Category;

use crate::console::Meter;
use crate::exit::Exit;
use crate::input::{self, InputOptions, Piece};
use crate::options::RunOptions;
use crate::output::Output;
use arcwise::sudoku::formats::{Block, Entry};
use arcwise_solve::{Closed, Outlet};
use page::Sheet;
use printer::Printer;
use std::ops::ControlFlow;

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

    /// Writes a record and a category for each puzzle of `block`.
    fn answer(&self, block: &Block, page: &mut Page<'_>) -> Result<(), Closed>;
}

/// Runs `task` on the input.
pub fn run(
    input_options: &InputOptions,
    run_options: &RunOptions,
    output: Output,
    task: &impl Task,
) -> anyhow::Result<Exit> {
    keep_freed_memory();
    let input = input_options.open()?;
    let shows_progress = !run_options.quiet && !input_options.is_typed();
    let progress = if shows_progress { Meter::new(input.length()) } else { Meter::default() };
    output.skip(input.records_before());
    let [header, separator] = output.framing(&task.header(), task.separator());
    let mut printer = Printer::new(output, progress, header, separator.len());
    let work = |piece, outlet: &Outlet<'_, Sheet>| work_on(piece, task, &separator, outlet);
    arcwise_solve::stream(run_options.threads(), input, work, |sheet| {
        printer.print(sheet);
        ControlFlow::Continue(())
    });
    printer.finish(run_options.quiet)
}

/// glibc hands each piece's buffers back to the system and faults them in again, which is a third
/// of the time on easy puzzles. It stops once it has seen a block this large freed.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
}

/// Gives the record at `line` the stand-in for an unreadable one, and says why.
pub fn reject(task: &impl Task, page: &mut Page<'_>, line: u64, cause: impl std::fmt::Display) {
    task.write_invalid(page.record());
    page.tally(Category::INVALID, 1);
    page.message(Severity::Error, line, cause);
}

fn work_on(
    piece: Piece,
    task: &impl Task,
    separator: &[u8],
    outlet: &Outlet<'_, Sheet>,
) -> Result<usize, Closed> {
    let file = piece.file.clone();
    let sheet = Sheet { position: piece.position, ..Sheet::default() };
    let mut page = Page { sheet, file: &file, separator, outlet };
    let entries = piece.entries().unwrap_or_else(|failure| {
        page.sheet.failure = Some(failure);
        Vec::new()
    });
    for entry in &entries {
        match entry {
            Entry::Puzzles(block) => task.answer(block, &mut page)?,
            Entry::Invalid(problem) => reject(task, &mut page, problem.line(), problem),
            Entry::Warning(problem) => page.message(Severity::Warning, problem.line(), problem),
        }
    }
    page.send()?;
    Ok(entries.iter().map(input::records).sum())
}
