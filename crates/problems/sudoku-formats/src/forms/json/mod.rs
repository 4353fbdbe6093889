//! JSON and JSON Lines.
//!
//! A value is read whole. One that is too large for that can only be a list of records, so it is
//! opened, and its members are read in turn.

mod extent;
mod kept;
mod known;
mod node;
mod opened;
mod repeat;
mod solutions;
mod table;
mod values;

use super::form::{Claim, Form, ReadText, Step};
use super::overlong::{MOST_SKIPPED, Overlong};
use crate::ReadError;
use crate::found::Findings;
use crate::grid::Decoder;
use crate::input::Buffer;
use crate::limits::{DEEPEST_NESTING, LARGEST_RECORD, too_deep};
use crate::series::{Learner, Series};
use arcwise_sudoku::Shape;
use extent::{Extent, Scan};
use opened::Nesting;
use serde_json::value::RawValue;
use std::sync::Arc;

/// The call that the first version of ipuz puts round its JSON.
const WRAPPER: &[u8] = b"ipuz(";

/// A table that is saved by columns has to be read whole, so it may be larger than a record.
const LARGEST_TABLE: usize = MOST_SKIPPED;

/// JSON starts with a quoted key, or with an array that is more than one row on one line.
pub(super) fn open(head: &[u8], read_text: ReadText) -> Claim {
    let is_json = match head {
        [b'{', rest @ ..] => match rest.trim_ascii_start() {
            [] => return Claim::Undecided,
            [first, ..] => b"\"'/".contains(first),
        },
        [b'[', rest @ ..] => {
            let inside = &rest[..memchr::memchr(b']', rest).unwrap_or(rest.len())];
            let first = inside.trim_ascii_start();
            let is_nested =
                first.starts_with(b"[") || inside.contains(&b'\n') || inside.contains(&b'\r');
            let starts_long_string = matches!(first.strip_prefix(b"[").unwrap_or(first), [b'"' | b'\'', text @ ..] if text.len() > 4 && !text[..5].iter().any(|byte| b"\"'".contains(byte)));
            let is_deep = first.iter().filter(|&&byte| byte == b'[').count() > 3;
            let is_json = first.starts_with(b"{")
                || starts_long_string
                || is_deep
                || is_nested && inside.contains(&b',');
            if !is_json && inside.len() == rest.len() {
                return Claim::Undecided;
            }
            is_json
        }
        _ => head.starts_with(WRAPPER),
    };
    let (nesting, scan, is_wrapped) =
        (Nesting::new(read_text), Scan::default(), head.starts_with(WRAPPER));
    Claim::when(
        is_json,
        Json {
            nesting,
            scan,
            overlong: None,
            is_wrapped,
            has_read: false,
            is_after_value: false,
            is_cut_short: false,
        },
    )
}

struct Json {
    nesting: Nesting,
    scan: Scan,
    overlong: Option<Overlong>,
    is_wrapped: bool,
    has_read: bool,
    /// Whether the last step read a value.
    is_after_value: bool,
    /// Whether the input ended inside the latest value, which is invalid for that already.
    is_cut_short: bool,
}

impl Form for Json {
    fn step(&mut self, buffer: &mut Buffer, findings: &mut Findings) -> Result<Step, ReadError> {
        self.is_after_value = false;
        if self.overlong.is_some() {
            return self.skip_value(buffer, findings);
        }
        let at_top = self.nesting.depth() == 0;
        match buffer.rest().first() {
            None if !buffer.has_ended() => return Ok(Step::NeedsInput),
            None if !at_top && !self.is_cut_short => {
                findings.invalid(buffer.line(), "the JSON is cut short here")
            }
            None => {}
            Some(b' ' | b'\t' | b',' | b':' | b';') => return Ok(skip(buffer, 1)),
            Some(b'\n' | b'\r') if !at_top || self.is_wrapped => return Ok(skip(buffer, 1)),
            Some(b']' | b'}') if !at_top => {
                self.nesting.close(findings);
                return Ok(skip(buffer, 1));
            }
            Some(b')') if self.is_wrapped && at_top => {
                (self.is_wrapped, self.has_read) = (false, true);
                return Ok(skip(buffer, 1));
            }
            Some(_) if self.is_wrapped && !self.has_read && buffer.rest().starts_with(WRAPPER) => {
                return Ok(skip(buffer, WRAPPER.len()));
            }
            Some(first) if at_top && self.has_read && !b"[{".contains(first) => {}
            Some(_) => return self.read_value(buffer, findings),
        }
        Ok(Step::Finished)
    }

    fn find_series(
        &mut self,
        buffer: &Buffer,
        decoder: &Decoder,
        learner: &mut Learner<dyn Series>,
    ) -> Option<Arc<dyn Series>> {
        let may_repeat = self.is_after_value && !self.is_wrapped && decoder.allows_series();
        may_repeat.then(|| repeat::find(&self.nesting, buffer, decoder, learner))?
    }
}

fn skip(buffer: &mut Buffer, length: usize) -> Step {
    buffer.consume(length);
    Step::Advanced
}

impl Json {
    fn read_value(
        &mut self,
        buffer: &mut Buffer,
        findings: &mut Findings,
    ) -> Result<Step, ReadError> {
        let (rest, line) = (buffer.rest(), buffer.line());
        let is_table =
            self.nesting.depth() == 0 && rest.len() > LARGEST_RECORD && starts_with_a_column(rest);
        let limit = if is_table { LARGEST_TABLE } else { LARGEST_RECORD };
        let window = &rest[..rest.len().min(limit + 1)];
        let extent = self.scan.resume(window);
        let is_too_deep = self.nesting.depth() + self.scan.deepest() > DEEPEST_NESTING;
        let length = match extent {
            Extent::Ends(length) => length,
            Extent::Open if window.len() > limit => {
                (self.scan, self.has_read) = (Scan::default(), true);
                if !is_too_deep && b"[{".contains(&window[0]) {
                    self.nesting.open(window[0] == b'{', line, findings);
                    return Ok(skip(buffer, 1));
                }
                self.overlong = Some(Overlong::new("the JSON value", line, limit));
                return Ok(Step::Advanced);
            }
            Extent::Open if !buffer.has_ended() => return Ok(Step::NeedsInput),
            Extent::Open => window.len(),
        };
        let text = std::mem::take(&mut self.scan).into_json();
        if b"/#".contains(&window[0]) {
            return Ok(skip(buffer, length));
        }
        self.has_read = true;
        // Damage to one member of a list must not cost the others.
        if self.nesting.depth() < 2
            && lists_records(&text)
            && (is_too_deep || serde_json::from_str::<&RawValue>(&text).is_err())
        {
            self.nesting.open(text.starts_with('{'), line, findings);
            return Ok(skip(buffer, 1));
        }
        self.is_cut_short = matches!(extent, Extent::Open) && text.starts_with(['[', '{', '"']);
        self.nesting.add(if is_too_deep { Err(too_deep()) } else { Ok(&text) }, line, findings)?;
        self.is_after_value = true;
        Ok(skip(buffer, length))
    }

    fn skip_value(
        &mut self,
        buffer: &mut Buffer,
        findings: &mut Findings,
    ) -> Result<Step, ReadError> {
        let extent = self.scan.resume(buffer.rest());
        let length = if let Extent::Ends(length) = extent { length } else { buffer.rest().len() };
        self.scan.forget();
        self.overlong.iter_mut().try_for_each(|overlong| overlong.skip(buffer, length))?;
        let is_over = matches!(extent, Extent::Ends(_)) || buffer.has_ended();
        let Some(overlong) = self.overlong.take_if(|_| is_over) else {
            return Ok(Step::NeedsInput);
        };
        self.scan = Scan::default();
        self.nesting.add(Err(overlong.cause()), overlong.line, findings).map(|()| Step::Advanced)
    }
}

/// Whether `json` starts as a list of records does, bare or under a name, and not as one grid.
fn lists_records(json: &str) -> bool {
    let start: String = json.chars().take(512).filter(|symbol| !symbol.is_whitespace()).collect();
    let named = ["\"puzzles\":[", "\"quizzes\":[", "\"sudokus\":[", "\"data\":["];
    let Some(list) = start.strip_prefix('[') else {
        return start.starts_with('{') && named.iter().any(|name| start.contains(name));
    };
    let is_long = |text: &str| text.find('"').is_some_and(|end| end > Shape::MAX_SIZE);
    list.starts_with('{')
        || list.trim_start_matches('[').strip_prefix('"').is_some_and(is_long)
        || list.strip_prefix("[[").is_some_and(|row| !row.starts_with('['))
}

/// Whether `json` starts like `{"name": {"0": 5`: an object of objects, with numbers for keys.
fn starts_with_a_column(json: &[u8]) -> bool {
    let mut start = json[..json.len().min(256)].to_vec();
    start.retain(|byte| !byte.is_ascii_whitespace());
    let parts: Vec<_> = start.splitn(5, |&byte| byte == b'"').collect();
    matches!(parts[..], [b"{", _, b":{", key, _] if key.iter().all(u8::is_ascii_digit))
}
