//! An f-puzzles or SudokuPad link, on a line of its own.

use super::form::{Claim, Form, Step, first_line, whole_line};
use crate::ReadError;
use crate::found::{Findings, Found};
use crate::input::Buffer;
use crate::variants::fpuzzles;

pub(super) fn open(head: &[u8]) -> Claim {
    Claim::when(fpuzzles::looks_like(&first_line(head)), Link)
}

struct Link;

impl Form for Link {
    fn step(&mut self, buffer: &mut Buffer, findings: &mut Findings) -> Result<Step, ReadError> {
        let Some((line, length)) = whole_line(buffer)? else { return Ok(Step::NeedsInput) };
        let read = fpuzzles::read(&String::from_utf8_lossy(line));
        findings.extend(Found::variant(buffer.line(), read, &findings.decoder));
        buffer.consume(length);
        Ok(Step::Finished)
    }
}
