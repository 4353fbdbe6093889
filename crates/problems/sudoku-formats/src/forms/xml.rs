//! XML: OpenSudoku collections, and any element or attribute that is named as a puzzle.

use super::form::{Claim, Form, ReadText, Step};
use super::role::Role;
use crate::ReadError;
use crate::found::Findings;
use crate::grid::Mark;
use crate::input::Buffer;
use crate::limits::{LARGEST_RECORD, check_depth, check_length};
use quick_xml::events::{BytesStart, Event};

pub(super) fn open(head: &[u8], read_text: ReadText) -> Claim {
    let starts: [&[u8]; 4] = [b"<?xml", b"<opensudoku", b"<sudoku", b"<puzzle"];
    Claim::when(
        starts.iter().any(|start| head.starts_with(start)),
        Xml { open: Vec::new(), read_text },
    )
}

struct Xml {
    /// For each open element, whether its text is a puzzle.
    open: Vec<bool>,
    read_text: ReadText,
}

impl Form for Xml {
    fn step(&mut self, buffer: &mut Buffer, findings: &mut Findings) -> Result<Step, ReadError> {
        let (rest, line) = (buffer.rest(), buffer.line());
        let window = &rest[..rest.len().min(LARGEST_RECORD + 1)];
        let Some((event, length)) = next_event(window) else {
            check_length("the XML tag or text", line, window.len(), LARGEST_RECORD)?;
            if !buffer.has_ended() {
                return Ok(Step::NeedsInput);
            }
            findings.invalid(line, "the XML is damaged or cut short here");
            buffer.consume(rest.len());
            return Ok(Step::Finished);
        };
        match &event {
            Event::Start(tag) => {
                read_attributes(tag, line, findings);
                self.open.push(names_a_puzzle(&text_of(tag.local_name().as_ref())));
                check_depth(line, self.open.len())?;
            }
            Event::Empty(tag) => read_attributes(tag, line, findings),
            Event::End(_) => drop(self.open.pop()),
            Event::Text(_) | Event::CData(_) if self.open.last() == Some(&true) => {
                let text = text_of(&window[..length]);
                let text = text.trim_start_matches("<![CDATA[").trim_end_matches("]]>");
                let found = (self.read_text)(text, line, &mut findings.decoder);
                findings.extend(found);
            }
            _ => {}
        }
        let is_over = self.open.is_empty() && matches!(event, Event::End(_) | Event::Empty(_));
        buffer.consume(length);
        Ok(if is_over { Step::Finished } else { Step::Advanced })
    }
}

/// The first tag or text of `bytes` and its length, once it is whole.
fn next_event(bytes: &[u8]) -> Option<(Event<'_>, usize)> {
    if *bytes.first()? != b'<' {
        let length = memchr::memchr(b'<', bytes)?;
        return Some((Event::Text(quick_xml::events::BytesText::new("")), length));
    }
    let mut reader = quick_xml::Reader::from_reader(bytes);
    reader.config_mut().allow_unmatched_ends = true;
    let event = reader.read_event().ok()?;
    Some((event, usize::try_from(reader.buffer_position()).ok()?))
}

fn text_of(bytes: impl AsRef<[u8]>) -> String {
    String::from_utf8_lossy(bytes.as_ref()).into_owned()
}

fn names_a_puzzle(name: &str) -> bool {
    name == "game" || matches!(Role::of(name), Some(Role::Puzzle(_)))
}

fn read_attributes(tag: &BytesStart<'_>, line: u64, findings: &mut Findings) {
    let element = text_of(tag.local_name().as_ref());
    let mut has_data = false;
    for attribute in tag.html_attributes().flatten() {
        let (name, value) = (text_of(attribute.key.as_ref()), text_of(attribute.value.as_ref()));
        if name == "data" && names_a_puzzle(&element) || names_a_puzzle(&name) && value.len() >= 16
        {
            has_data = true;
            let marks = saved_game(&value)
                .unwrap_or_else(|| Mark::packed(&value.replace(char::is_whitespace, "")));
            let grid = findings.decoder.flat(&marks);
            findings.record(line, grid);
        }
    }
    if element == "game" && !has_data && tag.html_attributes().next().is_some() {
        findings.invalid(line, "this game has no data attribute");
    }
}

/// The givens of a game that OpenSudoku exported: a version, then `value|notes|editable|` a cell.
fn saved_game(data: &str) -> Option<Vec<Mark>> {
    let cells = data
        .strip_prefix("version:")?
        .replace("&#10;", " ")
        .replace("&#xA;", " ")
        .replace("&#xa;", " ");
    let (_version, cells) = cells.trim_start().split_once(char::is_whitespace)?;
    let fields: Vec<_> = cells.split('|').map(str::trim).collect();
    let given = |cell: &[&str]| if cell[2] == "0" { Mark::field(cell[0]) } else { Mark::Empty };
    Some(fields.chunks_exact(3).map(given).collect())
}
