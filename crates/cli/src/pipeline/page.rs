//! What a worker writes for one piece of the input.

use super::keep::Keeping;
use super::tally::{Category, Tally};
use crate::console::MOST_MESSAGES;
use crate::exit::Exit;
use arcwise_solve::{Closed, Lead, Outlet, Solver};
use arcwise_sudoku_formats::{Entry, Kept};
use std::fmt::Display;

/// Output past this size is sent on before the piece is done, so that memory stays bounded.
const LARGEST_SHEET: usize = 1 << 20;

/// The kinds of message, each with its own allowance, so that notes never hide errors.
#[derive(Clone, Copy)]
pub enum Severity {
    Error,
    Warning,
    Note,
    /// Asked for with `--explain`, so never left out.
    Explanation,
}

/// How many messages of each severity are shown.
pub(super) const ALLOWANCES: [usize; 4] = [MOST_MESSAGES, MOST_MESSAGES, MOST_MESSAGES, usize::MAX];

/// Finished output on its way to the printer.
#[derive(Default)]
pub(super) struct Sheet {
    pub bytes: Vec<u8>,
    /// The first few of each severity, in one list so that their order does not depend on where a
    /// piece ends.
    pub messages: Vec<(Severity, String)>,
    /// How many there are of each severity in all.
    pub message_counts: [usize; ALLOWANCES.len()],
    pub tally: Tally,
    pub position: u64,
    /// Why the rest of a file could not be read.
    pub failure: Option<anyhow::Error>,
    /// Why the run cannot go on.
    pub fatal: Option<anyhow::Error>,
}

/// Collects the records, categories and messages of one piece.
pub struct Page<'a> {
    pub(super) sheet: Sheet,
    pub(super) file: &'a str,
    pub(super) keeping: Option<Keeping<'a>>,
    pub(super) separator: &'a [u8],
    pub(super) outlet: &'a Outlet<'a, Sheet>,
}

impl<'a> Page<'a> {
    /// Searches on `solver` from this worker, with the help of any that are idle.
    pub fn lead<'s>(&self, solver: &'s Solver) -> Lead<'s>
    where
        'a: 's,
    {
        Lead::new(solver, self.outlet.crew())
    }

    /// Starts a record, and returns the buffer to append it to.
    #[inline]
    pub fn record(&mut self) -> &mut Vec<u8> {
        if let Some(keeping) = &mut self.keeping {
            keeping.next_record(&mut self.sheet.bytes, self.separator);
        } else if !self.separator.is_empty() {
            self.sheet.bytes.extend_from_slice(self.separator);
        }
        &mut self.sheet.bytes
    }

    /// The buffer, to go on with the record that is begun.
    pub fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.sheet.bytes
    }

    /// Notes what became of `count` puzzles.
    pub fn tally(&mut self, category: Category, count: usize) {
        self.sheet.tally.add(category, count as u64);
    }

    /// Makes the exit code at least `exit`, for work that is no record of its own.
    pub fn raise_exit(&mut self, exit: Exit) {
        self.sheet.tally.raise_exit(exit);
    }

    /// Adds a message about the record at `line`.
    pub fn message(&mut self, severity: Severity, line: u64, text: impl Display) {
        let count = &mut self.sheet.message_counts[severity as usize];
        *count += 1;
        if *count <= ALLOWANCES[severity as usize] {
            let prefix = if matches!(severity, Severity::Warning) { "warning: " } else { "" };
            let message = format!("arcwise: {}:{line}: {prefix}{text}", self.file);
            self.sheet.messages.push((severity, message));
        }
    }

    /// Sends on what has been written if there is much of it. Call it between lines.
    #[inline]
    pub fn send_if_large(&mut self) -> Result<(), Closed> {
        if self.sheet.bytes.len() < LARGEST_SHEET { Ok(()) } else { self.send() }
    }

    /// Says what the next records keep.
    pub(super) fn expect<'k>(&mut self, kept: impl Iterator<Item = &'k Kept>) {
        if let Some(keeping) = &mut self.keeping {
            keeping.upcoming = kept.cloned().collect();
        }
    }

    pub(super) fn warn_of_formulas(&mut self, entry: &Entry) {
        let Some(keep) = self.keeping.as_ref().map(|keeping| keeping.keep) else { return };
        let mut warn = |line, kept| {
            if keep.alters(kept) {
                let text = "a kept value starts like a formula, so a ' now stands before it";
                self.message(Severity::Warning, line, text);
            }
        };
        match entry {
            Entry::Puzzles(block) => {
                (0..block.len()).for_each(|at| warn(block.line(at), block.kept(at)))
            }
            Entry::Invalid(problem) => warn(problem.line(), problem.kept()),
            Entry::Warning(_) => {}
        }
    }

    pub(super) fn send(&mut self) -> Result<(), Closed> {
        if let Some(keeping) = &mut self.keeping {
            keeping.catch_up(&mut self.sheet.bytes);
            (keeping.start, self.sheet.fatal) = (0, keeping.clash.take());
        }
        let next = Sheet { position: self.sheet.position, ..Sheet::default() };
        let sheet = std::mem::replace(&mut self.sheet, next);
        let bytes = sheet.bytes.capacity();
        self.outlet.send(sheet, bytes)
    }
}
