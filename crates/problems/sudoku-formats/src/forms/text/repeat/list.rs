//! A list of 9x9 puzzles, one a line.
//!
//! Whether a line belongs to it depends only on that line and those before it, never on where a
//! chunk ends, and reading it changes nothing for the lines after it.

use super::cells::{self, CellFields};
use crate::entry::Entries;
use crate::forms::text::clean::clean;
use crate::forms::text::header::Columns;
use crate::forms::text::line::Line;
use crate::forms::text::record::Record;
use crate::forms::text::stray::{self, Place};
use crate::forms::text::table::{Header, is_plain_row};
use crate::found::Findings;
use crate::grid::Decoder;
use crate::input::split_line;
use crate::series::{Bounds, CELLS, Series, Taken, has_blank};
use crate::{Block, Entry, Kept, Symbols};
use std::sync::Arc;

/// A longer line could be a 16x16 puzzle, whose symbols later puzzles may depend on.
const LONGEST_LINE: usize = 255;
/// A shorter remark cannot be taken for a grid.
const LONGEST_REMARK: usize = 48;
/// Room is made for so many bare puzzles at a time.
const BATCH: usize = 64;

/// Whole lines, each of which is a record or a remark by itself.
pub(super) struct List {
    pub(super) columns: Columns,
    /// If columns are kept.
    pub(super) header: Option<Arc<Header>>,
    pub(super) decoder: Decoder,
    /// The layout of the first line, if it has a field for each cell.
    pub(super) cells: Option<Arc<CellFields>>,
    /// Whether a later line may show such a layout.
    pub(super) learns: bool,
}

/// Whether `line` continues a list, whatever it holds.
#[inline]
pub(super) fn takes(line: &[u8], decoder: &Decoder) -> bool {
    (CELLS..=LONGEST_LINE).contains(&line.len())
        && starts_like_a_puzzle(line)
        && decoder.settings().keeper.as_ref().is_none_or(|keeper| is_plain_row(line, keeper))
}

/// The length of each line with its end, if they are all like a first one of 81 bytes.
fn stride(bytes: &[u8]) -> usize {
    CELLS + if bytes.get(CELLS) == Some(&b'\r') { 2 } else { 1 }
}

/// Whether a line of [`stride`] bytes ends where it should.
#[inline]
fn has_ending(line: &[u8]) -> bool {
    matches!(line[CELLS..], [b'\n'] | [b'\r', b'\n'])
}

/// Rules out the start of any other form, and of a row with bars or spaces.
#[inline]
fn starts_like_a_puzzle(line: &[u8]) -> bool {
    // A mask, since a branch on digit or dot is a coin toss.
    const PLAIN: u128 = 0x3ff << b'0' | 1 << b'.' | 1 << b'_' | 1 << b'"' | 1 << b',' | 1 << b';';
    let is_plain = |byte: u8| PLAIN >> byte.min(127) & 1 == 1;
    is_plain(line[0]) & is_plain(line[1])
}

/// Decodes 81 digits and dots, and says whether they were that and no jigsaw's layout. It has no
/// branch, so that it compiles to vector code.
#[inline(always)]
fn decode(text: &[u8; CELLS], cells: &mut [u8; CELLS]) -> bool {
    let mut faults = 0;
    for index in 0..CELLS {
        let digit = text[index].wrapping_sub(b'0');
        cells[index] = if digit < 10 { digit } else { 0 };
        faults |= u8::from((digit >= 10) & (text[index] != b'.'));
    }
    // A corner's region takes in a neighbour, and only one of two corners can be in region 0.
    let is_patch = |corner: usize, beside: usize, across: usize| {
        (cells[corner] != 0) & ((cells[corner] == cells[beside]) | (cells[corner] == cells[across]))
    };
    (faults == 0) & !is_patch(0, 1, 9) & !is_patch(80, 79, 71)
}

/// Decodes the bare puzzles that `bytes` start with, as far as `cells` has room, and counts them.
#[inline(never)]
fn decode_bare_lines(mut bytes: &[u8], cells: &mut [u8]) -> usize {
    let (stride, mut count) = (stride(bytes), 0);
    for cells in cells.as_chunks_mut().0 {
        let Some((line, rest)) = bytes.split_at_checked(stride) else { break };
        let Some(text) = line.first_chunk() else { break };
        if !(has_ending(line) && decode(text, cells)) {
            break;
        }
        (bytes, count) = (rest, count + 1);
    }
    count
}

/// Whether two neighbours are alike, as in the layout of a jigsaw and in no solution.
#[inline]
fn has_patches(cells: &[u8; CELLS]) -> bool {
    // Regions that never reach down a row are the rows themselves.
    cells
        .iter()
        .zip(&cells[9..])
        .fold(cells[0] == cells[1], |any, (above, below)| any | (above == below))
}

/// The field of `length` bytes that `bytes` start with, perhaps in quotes, and the rest from the
/// separator after it.
#[inline]
fn field(bytes: &[u8], length: usize) -> Option<(&[u8], &[u8])> {
    let (text, rest) = match bytes.strip_prefix(b"\"") {
        Some(quoted) => (quoted.get(..length)?, quoted[length..].strip_prefix(b"\"")?),
        None => bytes.split_at_checked(length)?,
    };
    matches!(rest.first(), None | Some(b' ' | b'\t' | b',' | b';')).then_some((text, rest))
}

/// Adds the bare puzzles that come next.
fn read_bare_lines(bytes: &[u8], bounds: Bounds, taken: &mut Taken, block: &mut Block) {
    while taken.is_within(bounds) {
        let rest = &bytes[taken.bytes..];
        let stride = stride(rest);
        let most =
            (bounds.bytes - taken.bytes).div_ceil(stride).min(bounds.records - taken.records);
        let count =
            block.extend(taken.lines, most.min(BATCH), |cells| decode_bare_lines(rest, cells));
        (taken.bytes, taken.lines) = (taken.bytes + count * stride, taken.lines + count as u64);
        taken.records += count;
        if count < BATCH {
            break;
        }
    }
}

impl Series for List {
    fn read(&self, bytes: &[u8], bounds: Bounds, taken: &mut Taken, entries: &mut Entries<'_>) {
        let settings = self.decoder.settings();
        let rules = settings.rules(9).ok().filter(|_| settings.options.symbols.is_none());
        let takes_bare_lines = self.columns.allows_puzzle_at(0) && settings.keeper.is_none();
        let (mut fields, mut may_learn) = (self.cells.clone(), self.learns);
        let mut grids = [[0; CELLS]; 2];
        while taken.is_within(bounds) {
            let (rest, number) = (&bytes[taken.bytes..], taken.lines);
            if let Some((rules, fields)) = rules.zip(fields.as_deref())
                && let Some(length) = fields.read(rest, &mut grids)
            {
                add(
                    entries.block(rules, Symbols::standard()),
                    number,
                    &grids,
                    fields.has_solution(),
                );
                taken.add_record(length, 1);
                continue;
            }
            let line = split_line(&rest[..rest.len().min(LONGEST_LINE + 2)]);
            let Some((line, length)) = line.filter(|line| takes(line.0, &self.decoder)) else {
                break;
            };
            taken.add_record(length, 1);
            let usual = rules.and_then(|rules| Some((rules, self.parse_usual(line, &mut grids)?)));
            let kept = self.header.as_ref().map(|header| {
                header.read(number, line, |doubt| entries.push(Entry::Warning(doubt)))
            });
            let kept = kept.unwrap_or_default();
            let Some((rules, has_solution)) = usual else {
                self.parse_unusual(line, number, &kept, entries);
                if std::mem::take(&mut may_learn) {
                    fields = CellFields::learn(rest, self.columns, &self.decoder)
                        .map(Arc::new)
                        .or(fields);
                }
                continue;
            };
            let block =
                add(entries.block(rules, Symbols::standard()), number, &grids, has_solution);
            block.keep_with_last(kept);
            if takes_bare_lines && line.len() == CELLS {
                read_bare_lines(bytes, bounds, taken, block);
            }
        }
    }

    fn reach(&self) -> usize {
        // A layout that is learnt on the way is that of a line which the list takes anyway.
        self.cells.as_ref().map_or(0, |cells| cells.reach()).max(4 * LONGEST_LINE)
    }
}

#[inline]
fn add<'a>(
    block: &'a mut Block,
    line: u64,
    grids: &[[u8; CELLS]; 2],
    has_solution: bool,
) -> &'a mut Block {
    block.push(line, &grids[0]);
    if has_solution {
        block.solve_last(&grids[1]);
    }
    block
}

impl List {
    /// Decodes a line that has, in order: perhaps an index, the puzzle, perhaps its solution, and
    /// perhaps a short remark. Says whether it has the solution.
    fn parse_usual(&self, line: &[u8], [cells, solution]: &mut [[u8; CELLS]; 2]) -> Option<bool> {
        let quote = usize::from(line[0] == b'"');
        let after_index =
            field(line, cells::digits(&line[quote..])).and_then(|(_, rest)| rest.get(1..));
        let (text, rest) = field(after_index.unwrap_or(line), CELLS)?;
        if !(self.columns.allows_puzzle_at(after_index.is_some().into())
            && decode(text.first_chunk()?, cells))
        {
            return None;
        }
        let (has_solution, remark) = match rest.get(1..).filter(|second| second.len() >= CELLS) {
            Some(second) => {
                let (text, remark) = field(second, CELLS)?;
                let is_solution = decode(text.first_chunk()?, solution)
                    && !has_blank(solution)
                    && !has_patches(solution);
                (is_solution.then_some(true)?, remark)
            }
            None => (false, rest),
        };
        // Beside a full grid, or with a number such as 4E+80, a remark may be a damaged puzzle.
        let is_remark = remark.len() <= LONGEST_REMARK && !remark.contains(&b'+');
        (is_remark && (rest.is_empty() || has_blank(cells))).then_some(has_solution)
    }

    fn parse_unusual(&self, line: &[u8], number: u64, kept: &Kept, entries: &mut Entries<'_>) {
        let text = &*clean(line);
        let mut findings = Findings::with_decoder(self.decoder.clone());
        match Line::of(text, number, self.columns, self.decoder.settings()) {
            Line::Record(record) => record.read(number, &mut findings),
            Line::Gap | Line::Rule | Line::TableRule | Line::Header(_) => {}
            Line::Row(row) if row.is_plausible() => match row.as_puzzle {
                Some(cells) => Record::Cells(cells).read(number, &mut findings),
                None => findings
                    .invalid(number, "a row of a grid needs an empty line between it and a list"),
            },
            Line::Row(_) | Line::Prose => {
                let is_kept = self.header.as_ref().is_some_and(|header| header.is_filled_by(line));
                let place = if is_kept { Place::KeptRow } else { Place::InList };
                if let Some(cause) = stray::fault(text, place, self.columns) {
                    findings.invalid(number, cause);
                }
            }
        }
        while let Some(mut found) = findings.pop() {
            found.keep(kept);
            found.add_to(entries);
        }
    }
}
