//! JSON and JSON Lines.
//!
//! A value is read whole. One that is too large for that can only be a list of records, so it is
//! opened, and its members are read in turn.

mod extent;
mod values;

use super::form::{Claim, Form, ReadText, Step};
use super::role::Role;
use crate::ReadError;
use crate::found::Findings;
use crate::input::Buffer;
use crate::limits::{LARGEST_RECORD, check_depth, check_length};
use extent::{Extent, Scan};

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
            let starts_long_string = matches!(first, [b'"' | b'\'', text @ ..] if text.len() > 4 && !text[..5].iter().any(|byte| b"\"'".contains(byte)));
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
        _ => false,
    };
    let (opened, key, scan) = Default::default();
    Claim::when(is_json, Json { opened, key, scan, has_read: false, read_text })
}

/// An array or object whose members are being read in turn.
struct Opened {
    is_object: bool,
    holds_solutions: bool,
}

struct Json {
    opened: Vec<Opened>,
    /// The key of the next value, inside an opened object.
    key: Option<String>,
    scan: Scan,
    has_read: bool,
    read_text: ReadText,
}

impl Form for Json {
    fn step(&mut self, buffer: &mut Buffer, findings: &mut Findings) -> Result<Step, ReadError> {
        let line = buffer.line();
        let at_top = self.opened.is_empty();
        match buffer.rest().first() {
            None if !buffer.has_ended() => return Ok(Step::NeedsInput),
            None if !at_top => findings.invalid(line, "the JSON is cut short here"),
            None => {}
            Some(b' ' | b'\t' | b',' | b':' | b';') => return Ok(skip_byte(buffer)),
            Some(b'\n' | b'\r') if !at_top => return Ok(skip_byte(buffer)),
            Some(b']' | b'}') if !at_top => {
                self.opened.pop();
                return Ok(skip_byte(buffer));
            }
            Some(first) if at_top && self.has_read && !b"[{".contains(first) => {}
            Some(_) => return self.read_value(buffer, findings),
        }
        Ok(Step::Finished)
    }
}

fn skip_byte(buffer: &mut Buffer) -> Step {
    buffer.consume(1);
    Step::Advanced
}

impl Json {
    fn read_value(
        &mut self,
        buffer: &mut Buffer,
        findings: &mut Findings,
    ) -> Result<Step, ReadError> {
        let (rest, line) = (buffer.rest(), buffer.line());
        let window = &rest[..rest.len().min(LARGEST_RECORD + 1)];
        let extent = self.scan.resume(window);
        check_depth(line, self.opened.len() + self.scan.deepest())?;
        let is_solution = self.opened.last().is_some_and(|opened| opened.holds_solutions)
            || self.key.as_deref().and_then(Role::of) == Some(Role::Solution);
        let length = match extent {
            Extent::Ends(length) => length,
            Extent::Open if window.len() > LARGEST_RECORD && b"[{".contains(&window[0]) => {
                self.opened
                    .push(Opened { is_object: window[0] == b'{', holds_solutions: is_solution });
                (self.scan, self.key, self.has_read) = (Scan::default(), None, true);
                return Ok(skip_byte(buffer));
            }
            Extent::Open => {
                check_length("the JSON value", line, window.len(), LARGEST_RECORD)?;
                if !buffer.has_ended() {
                    return Ok(Step::NeedsInput);
                }
                window.len()
            }
        };
        let text = std::mem::take(&mut self.scan).into_json();
        let key = self.key.take();
        if key.is_none() && self.opened.last().is_some_and(|opened| opened.is_object) {
            self.key = Some(text);
        } else if !is_solution {
            values::read(&text, line, key.is_none(), self.read_text, findings);
        }
        self.has_read = true;
        buffer.consume(length);
        Ok(Step::Advanced)
    }
}
