//! A link of f-puzzles, SudokuPad, SudokuMaker or Interactive Sudoku Solver, or a line of them.
//!
//! A mailer or an editor may have wrapped it, so one that may go on waits for the lines after it.

use super::form::{Claim, Form, Step, first_line};
use super::overlong::{Overlong, is_line_over};
use crate::ReadError;
use crate::found::{Findings, Found};
use crate::input::{Buffer, split_line};
use crate::limits::LONGEST_LINE;
use crate::variants::{Reading, iss, link};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Its data has an end mark, so it shows whether it is whole.
    Compressed,
    Iss,
}

impl Kind {
    fn of(line: &str) -> Option<Self> {
        link::looks_like(line)
            .then_some(Self::Compressed)
            .or_else(|| iss::is_link(line).then_some(Self::Iss))
    }

    fn read(self, text: &str) -> Vec<Reading> {
        match self {
            Self::Compressed => link::read(text),
            Self::Iss => vec![iss::read_link(text)],
        }
    }
}

pub(super) fn open(head: &[u8]) -> Claim {
    let claim =
        |kind| Claim::Yes(Box::new(Link { kind, held: None, is_given: false, overlong: None }));
    Kind::of(&first_line(head)).map_or(Claim::No, claim)
}

/// Whether `line` is the link alone, or starts with it.
pub(super) fn is_link(line: &str) -> bool {
    Kind::of(line).is_some()
}

struct Link {
    kind: Kind,
    /// The number and the text of its first line, once that is used.
    held: Option<(u64, String)>,
    /// Whether it was answered at a pause.
    is_given: bool,
    overlong: Option<Overlong>,
}

impl Form for Link {
    fn step(&mut self, buffer: &mut Buffer, findings: &mut Findings) -> Result<Step, ReadError> {
        if self.is_given {
            return Ok(Step::Finished);
        }
        if let Some((line, first)) = &self.held {
            let Some((text, length)) = self.unwrapped(first, buffer) else {
                return Ok(Step::NeedsInput);
            };
            add(*line, self.kind.read(&text), findings);
            buffer.consume(length);
            return Ok(Step::Finished);
        }
        if self.overlong.is_some() || is_line_over(buffer, LONGEST_LINE) {
            let link =
                self.overlong.get_or_insert(Overlong::new("the link", buffer.line(), LONGEST_LINE));
            if !link.skip_line(buffer)? {
                return Ok(Step::NeedsInput);
            }
            findings.invalid(link.line, link.cause());
            return Ok(Step::Finished);
        }
        let Some((line, length)) = buffer.peek_line() else { return Ok(Step::NeedsInput) };
        let (number, text) = (buffer.line(), String::from_utf8_lossy(line).trim_end().to_owned());
        buffer.consume(length);
        let readings = self.kind.read(&text);
        if self.kind == Kind::Iss || !is_whole(&readings) {
            self.held = Some((number, text));
            return Ok(Step::Advanced);
        }
        add(number, readings, findings);
        Ok(Step::Finished)
    }

    fn awaits_pause(&self) -> bool {
        self.held.is_some()
    }

    fn release_held(&mut self, findings: &mut Findings) {
        if let Some((line, text)) = self.held.take() {
            add(line, self.kind.read(&text), findings);
            self.is_given = true;
        }
    }
}

impl Link {
    /// The link that begins with the line `first`, and how much of the buffer is the rest of it.
    /// `None` until that is known.
    fn unwrapped(&self, first: &str, buffer: &Buffer) -> Option<(String, usize)> {
        // For each number of lines, their length in the text and in the buffer.
        let (mut text, mut ends) = (first.to_owned(), vec![(first.len(), 0)]);
        let (mut used, mut was_full) = (0, true);
        let is_over = loop {
            let rest = &buffer.rest()[used..buffer.rest().len().min(LONGEST_LINE)];
            let is_all = buffer.has_ended() || used + rest.len() == LONGEST_LINE;
            let Some((line, length)) = split_line(rest).or(is_all.then_some((rest, rest.len())))
            else {
                break false;
            };
            let line = String::from_utf8_lossy(line);
            let is_full = line.trim_end().len() == first.len();
            if !self.goes_on_in(line.trim(), was_full && (is_full || used > 0)) {
                break true;
            }
            text += line.trim();
            (used, was_full) = (used + length, is_full);
            ends.push((text.len(), used));
        };
        let lines = match self.kind {
            Kind::Iss => is_over.then_some(ends.len() - 1)?,
            Kind::Compressed => {
                match ends.partition_point(|end| !is_whole(&link::read(&text[..end.0]))) {
                    lines if lines < ends.len() => lines,
                    _ => is_over.then_some(0)?,
                }
            }
        };
        text.truncate(ends[lines].0);
        Some((text, ends[lines].1))
    }

    /// Whether `line` may be more of the link. `is_in_block` says that it fills, or follows, lines
    /// that are as long as the first.
    fn goes_on_in(&self, line: &str, is_in_block: bool) -> bool {
        let is_address =
            |symbol: char| symbol.is_ascii_alphanumeric() || "+/=%$-_.~&?#".contains(symbol);
        let is_piece =
            line.chars().all(is_address) && line.contains(char::is_alphabetic) && !is_link(line);
        let is_tail = || !line.starts_with('.') && iss::is_tail(&line.replace("%7E", "~"));
        is_piece && (self.kind == Kind::Compressed || is_in_block || is_tail())
    }
}

fn is_whole(readings: &[Reading]) -> bool {
    readings.last().is_some_and(Result::is_ok)
}

fn add(line: u64, readings: Vec<Reading>, findings: &mut Findings) {
    for reading in readings {
        findings.extend(Found::variant(line, reading, &findings.decoder));
    }
}
