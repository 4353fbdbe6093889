//! Interactive Sudoku Solver text: a puzzle a line, or a constraint a line.

use super::form::{Claim, Form, Step, first_line, whole_line};
use crate::ReadError;
use crate::found::{Findings, Found};
use crate::input::Buffer;
use crate::limits::{LARGEST_RECORD, check_length};
use crate::variants::iss;

pub(super) fn open(head: &[u8]) -> Claim {
    Claim::when(head.starts_with(b".") && iss::looks_like(&first_line(head)), Iss::default())
}

#[derive(Default)]
struct Iss {
    line: u64,
    text: String,
}

impl Form for Iss {
    fn step(&mut self, buffer: &mut Buffer, findings: &mut Findings) -> Result<Step, ReadError> {
        match whole_line(buffer)? {
            None if !buffer.has_ended() => return Ok(Step::NeedsInput),
            None => {}
            Some((line, length)) => {
                let line = String::from_utf8_lossy(line).trim().to_owned();
                let is_first = self.text.is_empty();
                let is_single = line.matches('.').count() == 1;
                if is_first || is_single && iss::looks_like(&line) || line.starts_with('#') {
                    if is_first {
                        self.line = buffer.line();
                    }
                    self.text.extend([&line, "\n"]);
                    check_length("the puzzle", self.line, self.text.len(), LARGEST_RECORD)?;
                    buffer.consume(length);
                    // A first line with one constraint goes on over the like lines after it,
                    // unless that is the givens, which are a whole classic puzzle.
                    if !is_first || is_single && !line.starts_with(".~") {
                        return Ok(Step::Advanced);
                    }
                }
            }
        }
        findings.extend(Found::variant(self.line, iss::read(&self.text), &findings.decoder));
        Ok(Step::Finished)
    }
}
