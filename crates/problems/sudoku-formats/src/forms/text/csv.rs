//! The fields of a row of a table, which may be in quotes.

use crate::input::{Buffer, split_line};
use crate::limits::LONGEST_LINE;
use std::borrow::Cow;

pub(super) const SEPARATORS: [char; 4] = ['|', '\t', ';', ','];

/// The fields of a line, without their quotes or the spaces round them.
pub(super) fn split(line: &str, separator: char) -> Vec<Cow<'_, str>> {
    let (mut fields, mut rest) = (Vec::new(), line.trim_end_matches(' '));
    loop {
        rest = rest.trim_start_matches(' ');
        let quoted = quoted_length(rest.as_bytes()).unwrap_or(0);
        let end = rest[quoted..].find(separator).map_or(rest.len(), |end| quoted + end);
        let field = rest[..end].trim_end_matches(' ');
        fields.push(match quoted > 0 && quoted == field.len() {
            true => field[1..quoted - 1].replace("\"\"", "\"").into(),
            false => field.into(),
        });
        let Some(next) = rest.get(end + 1..) else { return fields };
        rest = next;
    }
}

/// The length of the quoted text that `bytes` start with, both quotes included, if it ends.
fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let mut end = 0;
    while bytes.get(end) == Some(&b'"') {
        end += memchr::memchr(b'"', &bytes[end + 1..])? + 2;
    }
    Some(end)
}

/// Like [`Buffer::peek_line`], but a quoted field may hold line ends.
pub(super) fn peek_row(buffer: &Buffer) -> Option<(&[u8], usize)> {
    let (first, rest) = (buffer.peek_line()?, buffer.rest());
    let is_separator = |byte: u8| SEPARATORS.contains(&byte.into());
    let mut at = 0;
    while let Some(next) = memchr::memchr3(b'"', b'\n', b'\r', &rest[at..]) {
        at += next;
        if rest[at] != b'"' {
            return split_line(&rest[at..]).map(|(_, end)| (&rest[..at], at + end));
        }
        if at > 0 && !is_separator(rest[at - 1]) {
            at += 1;
            continue;
        }
        let Some(length) = quoted_length(&rest[at..rest.len().min(LONGEST_LINE).max(at + 1)])
        else {
            return (buffer.has_ended() || rest.len() >= LONGEST_LINE).then_some(first);
        };
        at += length;
        // A stray quote must not swallow the lines up to the next one.
        if rest.get(at).is_some_and(|&byte| !is_separator(byte) && !b"\r\n".contains(&byte)) {
            return Some(first);
        }
    }
    buffer.has_ended().then_some((rest, rest.len()))
}
