//! Plain text: one puzzle a line, and grids written as rows, among titles and comments.
//!
//! `line` says what each line is by itself, once any `waiting` for the next is over. A whole puzzle
//! is found at once. Rows are `held` until their run ends, and then `cut` makes grids of them.
//! Where 9x9 puzzles `repeat` one layout, a series reads them instead.

mod array;
mod candidate;
mod clean;
mod csv;
mod cut;
mod fields;
mod header;
mod held;
mod jigsaw;
mod line;
mod markup;
mod notation;
mod queue;
mod record;
mod repeat;
mod row;
mod run;
mod split;
mod stray;
mod table;
mod waiting;

use super::form::Step;
use super::overlong::{Overlong, is_line_over};
use crate::ReadError;
use crate::found::Findings;
use crate::grid::Decoder;
use crate::input::Buffer;
use crate::limits::LONGEST_LINE;
use crate::series::Series;
use array::{Array, ELIDED, Unwrapped};
use header::Columns;
use held::Held;
use line::Line;
use queue::Queue;
use record::Record;
use row::{Doubt, EMPTY_LINE};
use std::sync::Arc;
use std::{io, mem};
use stray::Place;
use table::Table;
use waiting::{Ready, Waiting};

/// What the last line was.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum After {
    #[default]
    Other,
    Title,
    /// A one-line puzzle under a title, so the next line may be a title too.
    TitledPuzzle,
    /// A line of a list, so the next must be a puzzle or a plain heading.
    ListedPuzzle,
}

/// Where we are in a SadMan file, whose other sections are a player's progress.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    None,
    Puzzle,
    Progress,
}

#[derive(Default)]
pub(super) struct Text {
    queue: Queue,
    held: Held,
    /// What has come since the last row.
    gap: u32,
    /// Whether rows have come since the last pause.
    has_news: bool,
    array: Array,
    waiting: Waiting,
    /// The first line with bytes that are not UTF-8.
    undecoded: Option<u64>,
    /// A line that is being skipped, and whether it is a comment.
    overlong: Option<(Overlong, bool)>,
    columns: Columns,
    /// Used only if columns are kept.
    table: Table,
    after: After,
    section: Section,
    learners: repeat::Learners,
}

impl Text {
    /// Reads a record that has been cut but not yet decoded, and says whether there was one.
    pub(super) fn read_queued(&mut self, findings: &mut Findings) -> io::Result<bool> {
        self.queue.read_one(&mut self.table, findings)
    }

    pub(super) fn has_queued(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Whether the next bytes belong to what has begun, so that no other form may claim them.
    pub(super) fn is_within_record(&self) -> bool {
        self.array.is_open() || self.overlong.is_some()
    }

    /// Reads one line, and queues the records that it completes. If there is a place for an `offer`,
    /// it may leave the line to a series instead.
    pub(super) fn step(
        &mut self,
        buffer: &mut Buffer,
        decoder: &Decoder,
        offer: Option<&mut Option<Arc<dyn Series>>>,
    ) -> Result<Step, ReadError> {
        if self.overlong.is_some() || is_line_over(buffer, LONGEST_LINE) {
            return self.skip_line(buffer, decoder);
        }
        let keeps = decoder.settings().keeper.is_some();
        match if keeps { csv::peek_row(buffer) } else { buffer.peek_line() } {
            Some((bytes, length)) => {
                let (number, mut text) = (buffer.line(), clean::clean(bytes));
                if keeps {
                    self.table.note(number, bytes);
                    if memchr::memchr2(b'\n', b'\r', bytes).is_some() {
                        // The field that spans lines may be the rows of the grid.
                        let joined = bytes.iter().copied().filter(|byte| !b"\r\n".contains(byte));
                        text = clean::clean(&Vec::from_iter(joined)).into_owned().into();
                    }
                }
                if self.undecoded.is_none() && text.contains(char::REPLACEMENT_CHARACTER) {
                    self.undecoded = Some(number);
                }
                let offer = offer.filter(|_| self.may_start_grids(buffer));
                self.take_line(number, &text, decoder);
                match offer.and_then(|offer| Some((offer, self.find_grids(buffer, decoder)?))) {
                    Some((offer, grids)) => *offer = Some(grids),
                    None => buffer.consume(length),
                }
                Ok(Step::Advanced)
            }
            None if buffer.has_ended() => {
                self.leave_array(decoder);
                self.interrupt(decoder);
                Ok(if self.queue.is_empty() { Step::Finished } else { Step::Advanced })
            }
            None => Ok(Step::NeedsInput),
        }
    }

    fn skip_line(&mut self, buffer: &mut Buffer, decoder: &Decoder) -> Result<Step, ReadError> {
        let (line, is_comment) = self.overlong.get_or_insert_with(|| {
            let is_comment =
                [&b"# "[..], b"//", b"%"].iter().any(|start| buffer.rest().starts_with(start));
            (Overlong::new("the line", buffer.line(), LONGEST_LINE), is_comment)
        });
        if !line.skip_line(buffer)? {
            return Ok(Step::NeedsInput);
        }
        let (number, fault) = (line.line, (!*is_comment).then(|| line.cause()));
        self.overlong = None;
        if let Some(cause) = fault {
            self.leave_array(decoder);
            self.push_record(number, Record::Damaged(cause), decoder);
            self.after = After::ListedPuzzle;
        }
        Ok(Step::Advanced)
    }

    /// Reads a line, unless it has to wait for those after it.
    fn take_line(&mut self, number: u64, text: &str, decoder: &Decoder) {
        let text = &*array::without_scalar_types(text);
        self.end_waiting(text, decoder);
        let is_free = !self.array.is_open() && self.section != Section::Progress;
        if is_free && self.waiting.take(number, text, self.columns.has_index()) {
            self.has_news = true;
        } else {
            self.unwrap_line(number, text, decoder);
        }
    }

    fn end_waiting(&mut self, next: &str, decoder: &Decoder) {
        for (number, ready) in self.waiting.end_before(next, decoder) {
            match ready {
                Ready::Line(text) => self.read_line(number, &text, decoder),
                Ready::Indexed(text) => {
                    self.columns = Columns::of_cells(true);
                    self.read_line(number, &text, decoder);
                }
                Ready::Record(record) => self.push_record(number, record, decoder),
            }
        }
    }

    /// The first line that had bytes that are not UTF-8.
    pub(super) fn undecoded(&self) -> Option<u64> {
        self.undecoded
    }

    fn unwrap_line(&mut self, number: u64, text: &str, decoder: &Decoder) {
        let mut inside = Some(text).filter(|_| self.array.is_open() && self.array.goes_on_in(text));
        if inside.is_none() {
            self.leave_array(decoder);
            inside = Array::start(text);
        }
        let Some(inside) = inside else { return self.read_line(number, text, decoder) };
        let lines = self.array.take(number, inside);
        self.read_unwrapped(lines, decoder)
    }

    fn leave_array(&mut self, decoder: &Decoder) {
        let mut lines = Vec::new();
        mem::take(&mut self.array).end_row(&mut lines);
        self.read_unwrapped(lines, decoder)
    }

    fn read_unwrapped(&mut self, lines: Vec<(u64, Unwrapped)>, decoder: &Decoder) {
        lines.into_iter().for_each(|(number, line)| match line {
            Unwrapped::Line(text) => self.read_line(number, &text, decoder),
            Unwrapped::Elision => self.push_record(number, Record::Damaged(ELIDED.into()), decoder),
        })
    }

    fn read_line(&mut self, number: u64, text: &str, decoder: &Decoder) {
        if self.skips_section(text.trim()) {
            return self.interrupt(decoder);
        }
        if array::is_elision_footer(text) {
            // The rows above it are what is left of the table.
            self.held = Held::default();
            return self.push_record(number, Record::Damaged(ELIDED.into()), decoder);
        }
        let after = mem::take(&mut self.after);
        let in_list = after == After::ListedPuzzle;
        match Line::of(text, number, self.columns, decoder.settings()) {
            Line::Gap => self.gap = self.gap.saturating_add(EMPTY_LINE),
            Line::TableRule => {}
            Line::Rule => self.gap = self.gap.saturating_add(1),
            Line::Row(mut line)
                if line.is_plausible() || !in_list && !self.columns.are_filled_by(text) =>
            {
                if in_list {
                    line.row.doubt = Doubt::None;
                } else if line.row.doubt != Doubt::None {
                    self.after = After::Title;
                }
                (line.row.gap, self.has_news) = (mem::take(&mut self.gap), true);
                self.held.push(line, decoder, &mut self.queue);
            }
            Line::Header(columns) => {
                self.interrupt(decoder);
                self.columns = columns;
                self.after = if columns.has_both() { After::ListedPuzzle } else { After::Other };
            }
            Line::Row(_) | Line::Prose => {
                self.interrupt(decoder);
                self.after = After::Title;
                let place = match &decoder.settings().keeper {
                    Some(keeper) if self.table.ends_in_a_row(keeper) => Place::KeptRow,
                    _ if in_list => Place::InList,
                    _ => Place::Free,
                };
                if let Some(cause) = stray::fault(text, place, self.columns) {
                    self.queue.push(number, Record::Damaged(cause));
                    self.after = after;
                }
            }
            Line::Record(record) => {
                self.push_record(number, record, decoder);
                self.after =
                    if after == After::Title { After::TitledPuzzle } else { After::ListedPuzzle };
            }
        }
    }

    fn push_record(&mut self, number: u64, record: Record, decoder: &Decoder) {
        self.interrupt(decoder);
        self.queue.push(number, record);
    }

    fn skips_section(&mut self, text: &str) -> bool {
        const PROGRESS: [&str; 6] =
            ["[State]", "[PencilMarks]", "[Colours]", "[Colors]", "[Solution]", "[Moves]"];
        if text.eq_ignore_ascii_case("[Puzzle]") {
            self.section = Section::Puzzle;
        } else if self.section == Section::Puzzle
            && PROGRESS.iter().any(|name| name.eq_ignore_ascii_case(text))
        {
            self.section = Section::Progress;
        }
        self.section == Section::Progress
    }

    /// Ends any rows, because something else comes next.
    pub(super) fn interrupt(&mut self, decoder: &Decoder) {
        self.end_waiting("", decoder);
        (self.after, self.has_news) = (After::Other, false);
        mem::take(&mut self.held).release(false, decoder, &mut self.queue);
    }

    pub(super) fn awaits_pause(&self) -> bool {
        self.has_news
    }

    /// Queues the whole records among the rows that are held back.
    pub(super) fn release_held(&mut self, decoder: &Decoder) {
        if self.waiting.is_whole() {
            self.end_waiting("", decoder);
        }
        self.has_news = false;
        self.held.release(true, decoder, &mut self.queue);
    }
}
