//! Lines that only those after them can explain: a cell by itself, and what may be an index.

mod column;
mod index;

use super::record::Record;
use crate::grid::Decoder;
use column::Column;
use std::mem;

/// What a line that has waited comes to.
pub(super) enum Ready {
    Line(String),
    /// A line with an index, as those after it have.
    Indexed(String),
    Record(Record),
}

#[derive(Default)]
pub(super) struct Waiting {
    column: Column,
    /// A line that may start with an index of 0, and its number.
    first: Option<(u64, String)>,
}

impl Waiting {
    pub(super) fn is_empty(&self) -> bool {
        self.column.is_empty() && self.first.is_none()
    }

    /// Whether all that waits is one line with a cell.
    pub(super) fn is_one_cell(&self) -> bool {
        self.first.is_none() && self.column.len() == 1
    }

    /// Whether what waits is whole puzzles as it stands.
    pub(super) fn is_whole(&self) -> bool {
        self.first.is_none() && self.column.is_classic()
    }

    /// Takes the line if it has to wait, and says whether it has.
    pub(super) fn take(&mut self, number: u64, text: &str, knows_of_index: bool) -> bool {
        if !knows_of_index && index::cells_after('0', text).is_some() {
            self.first = Some((number, text.to_owned()));
        }
        self.first.is_some() || self.column.take(number, text)
    }

    /// Gives up the lines that `next` does not continue. It is empty if no line is next.
    pub(super) fn end_before(&mut self, next: &str, decoder: &Decoder) -> Vec<(u64, Ready)> {
        if let Some((number, text)) = self.first.take() {
            let is_alone = next.trim().is_empty();
            return match index::without_likely(&text, decoder).filter(|_| is_alone) {
                Some(cells) => {
                    let doubt = Ready::Record(Record::Warning(index::GUESSED.into()));
                    vec![(number, doubt), (number, Ready::Line(cells.into()))]
                }
                None if index::cells_after('1', next).is_some() => {
                    vec![(number, Ready::Indexed(text))]
                }
                None => vec![(number, Ready::Line(text))],
            };
        }
        if self.column.is_empty() || self.column.is_continued_by(next) {
            return Vec::new();
        }
        match mem::take(&mut self.column).end(decoder.settings().options.fixed_size()) {
            Ok(grids) => {
                grids.into_iter().map(|(line, grid)| (line, Ready::Record(grid))).collect()
            }
            Err(lines) => lines.into_iter().map(|(line, text)| (line, Ready::Line(text))).collect(),
        }
    }
}
