//! The fast path: a list of 9x9 puzzles, cut off unread and decoded by the workers.
//!
//! Whether a line comes this way depends only on that line and those before it, never on where a
//! chunk ends, and reading it changes nothing for the lines after it.

use super::clean::clean;
use super::fields::Columns;
use super::line::{Line, report_stray};
use crate::Symbols;
use crate::chunk::Entries;
use crate::found::{Findings, Found};
use crate::grid::Decoder;
use crate::input::{Buffer, split_line};

const CELLS: usize = 81;
/// A longer line could be a 16x16 puzzle, whose symbols later puzzles may depend on.
const LONGEST_LINE: usize = 255;
/// A shorter remark cannot hold a solution.
const LONGEST_REMARK: usize = 48;

/// Whole lines, each of which is a record or a remark by itself.
pub(crate) struct RawList {
    bytes: Vec<u8>,
    first_line: u64,
    lines: usize,
    columns: Columns,
    decoder: Decoder,
}

/// Moves up to `most` lines from the buffer to the findings, and says whether there were any.
pub(super) fn cut(
    buffer: &mut Buffer,
    findings: &mut Findings,
    columns: Columns,
    most: usize,
) -> bool {
    let rest = buffer.rest();
    let (mut length, mut lines) = plain_lines(rest, most);
    while lines < most
        && let Some((line, with_end)) =
            split_line(&rest[length..rest.len().min(length + LONGEST_LINE + 2)])
        && (CELLS..=LONGEST_LINE).contains(&line.len())
        && starts_like_a_puzzle(line)
    {
        length += with_end;
        lines += 1;
    }
    if lines > 0 {
        let (bytes, decoder) = (rest[..length].to_vec(), findings.decoder.clone());
        findings.push(Found::List(RawList {
            bytes,
            first_line: buffer.line(),
            lines,
            columns,
            decoder,
        }));
        buffer.consume_lines(length, lines as u64);
    }
    lines > 0
}

/// The length and number of the first lines that have 81 bytes. It accepts only what the general
/// loop in [`cut`] would, but needs no search.
fn plain_lines(bytes: &[u8], most: usize) -> (usize, usize) {
    let ending: &[u8] = if bytes.get(CELLS) == Some(&b'\r') { b"\r\n" } else { b"\n" };
    let stride = CELLS + ending.len();
    let is_plain = |line: &&[u8]| {
        let lowest = line[1..CELLS].iter().fold(u8::MAX, |lowest, &byte| lowest.min(byte));
        lowest > b'\r'
            && line[CELLS] == ending[0]
            && line[stride - 1] == b'\n'
            && starts_like_a_puzzle(line)
    };
    let lines = bytes.chunks_exact(stride).take(most).take_while(is_plain).count();
    (lines * stride, lines)
}

/// Rules out the start of any other form, and of a row with bars or spaces.
#[inline]
fn starts_like_a_puzzle(line: &[u8]) -> bool {
    let is_plain = |byte: u8| {
        (byte.wrapping_sub(b'0') < 10)
            | (byte == b'.')
            | (byte == b'_')
            | (byte == b'"')
            | (byte == b',')
    };
    is_plain(line[0]) & is_plain(line[1])
}

/// The values of 81 digits and dots. It has no branch, so that it compiles to vector code.
#[inline]
fn classic_cells(text: &[u8; CELLS]) -> Option<[u8; CELLS]> {
    let (mut cells, mut faults) = ([0; CELLS], 0);
    for (cell, &byte) in cells.iter_mut().zip(text) {
        let digit = byte.wrapping_sub(b'0');
        *cell = if digit < 10 { digit } else { 0 };
        faults |= u8::from((digit >= 10) & (byte != b'.'));
    }
    (faults == 0).then_some(cells)
}

impl RawList {
    pub(crate) fn len(&self) -> usize {
        self.lines
    }

    pub(crate) fn parse(self, entries: &mut Entries<'_>) {
        let settings = self.decoder.settings();
        let is_usual = settings.options.symbols.is_none() && self.columns.allows_usual_order();
        let rules = settings.rules(9).ok().filter(|_| is_usual);
        let (mut rest, mut number) = (&self.bytes[..], self.first_line);
        while !rest.is_empty() {
            if let Some(rules) = rules
                && usual_line(rest).is_some()
            {
                let block = entries.block(rules, Symbols::standard());
                block.reserve(self.lines - (number - self.first_line) as usize);
                while let Some((cells, solution, length)) = usual_line(rest) {
                    block.push(number, &cells);
                    if let Some(solution) = solution {
                        block.annotate_last(Vec::new(), Some(solution));
                    }
                    (rest, number) = (&rest[length..], number + 1);
                }
            }
            let Some((line, length)) = split_line(rest) else { return };
            self.parse_unusual(&clean(line), number, entries);
            (rest, number) = (&rest[length..], number + 1);
        }
    }

    fn parse_unusual(&self, text: &str, number: u64, entries: &mut Entries<'_>) {
        let mut findings = Findings::with_decoder(self.decoder.clone());
        match Line::of(text, number, self.columns, self.decoder.settings()) {
            Line::Record(record) => record.read(number, &mut findings),
            Line::Gap | Line::Rule | Line::Header(_) => {}
            Line::Row(row) if row.is_plausible() => match &row.as_puzzle {
                Some(cells) => cells.read(number, &mut findings),
                None => findings
                    .invalid(number, "a row of a grid needs an empty line between it and a list"),
            },
            Line::Row(_) | Line::Prose => drop(report_stray(text, number, &mut findings)),
        }
        std::iter::from_fn(|| findings.pop()).for_each(|found| entries.add(found));
    }
}

/// The cells, solution and length of a first line that starts with its puzzle, and goes on with
/// nothing, a short remark or the solution.
#[inline(always)]
fn usual_line(bytes: &[u8]) -> Option<([u8; CELLS], Option<Vec<u8>>, usize)> {
    let (text, rest) = bytes.split_first_chunk()?;
    let cells = classic_cells(text)?;
    let (solution, length) = match rest {
        [b'\n', ..] => (None, 1),
        [b'\r', b'\n', ..] => (None, 2),
        _ => usual_ending(&cells, rest)?,
    };
    Some((cells, solution, CELLS + length))
}

fn usual_ending(cells: &[u8], rest: &[u8]) -> Option<(Option<Vec<u8>>, usize)> {
    let (ending, length) = split_line(rest)?;
    let [b' ' | b'\t' | b',' | b';', remark @ ..] = ending else { return None };
    if !cells.contains(&0) {
        return None;
    }
    if remark.len() <= LONGEST_REMARK && !remark.contains(&b'+') {
        return Some((None, length));
    }
    let solution =
        classic_cells(remark.try_into().ok()?).filter(|solution| !solution.contains(&0))?;
    Some((Some(solution.to_vec()), length))
}
