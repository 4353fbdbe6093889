//! The series of plain text, and when each may take over.

mod cells;
mod grids;
mod list;
mod look;
mod rows;

use super::{After, Section, Text};
use crate::forms::Step;
use crate::found::{Findings, Found};
use crate::grid::Decoder;
use crate::input::{Buffer, split_line};
use crate::series::{self, Learner, Series};
use cells::CellFields;
use grids::Grids;
use list::List;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Learners {
    cells: Learner<CellFields>,
    grids: Learner<Grids>,
    /// Where grids were last offered, so that a line which they leave is then read.
    offered_at: Option<u64>,
}

impl Text {
    /// The list of 9x9 puzzles that the next line continues, if it does.
    pub(in crate::forms) fn find_list(
        &mut self,
        buffer: &Buffer,
        findings: &Findings,
        learns: bool,
    ) -> Option<Arc<dyn Series>> {
        let (rest, decoder, columns) = (buffer.rest(), &findings.decoder, self.columns);
        let is_in_list = matches!(self.after, After::ListedPuzzle | After::TitledPuzzle)
            && !self.is_within_record()
            && self.waiting.is_empty()
            && decoder.last_size() == Some(9);
        let (first, _) = is_in_list.then(|| split_line(rest))??;
        let learns = learns && decoder.allows_series() && self.section == Section::None;
        let suits = |cells: &CellFields| cells.is_under(columns) && cells.starts(rest);
        let learn = || CellFields::learn(rest, columns, decoder).map(Arc::new);
        let cells = learns.then(|| self.learners.cells.find(buffer, suits, learn)).flatten();
        if cells.is_none() && !list::takes(first, decoder) {
            return None;
        }
        self.after = After::ListedPuzzle;
        let header = self.table.header_above(buffer.line(), first, findings);
        Some(Arc::new(List { columns, header, decoder: decoder.clone(), cells, learns }))
    }

    /// Whether the next line may start a series of grids, by what came before it.
    pub(super) fn may_start_grids(&self, buffer: &Buffer) -> bool {
        self.after != After::ListedPuzzle
            && self.section == Section::None
            && self.waiting.is_empty()
            && !self.array.is_open()
            && self.learners.offered_at != Some(buffer.position())
    }

    /// The grids that start with the line just read, which the buffer still has. If there are any,
    /// that line is forgotten.
    pub(super) fn find_grids(
        &mut self,
        buffer: &Buffer,
        decoder: &Decoder,
    ) -> Option<Arc<dyn Series>> {
        let (rest, columns) = (buffer.rest(), self.columns);
        if !self.holds_only(buffer.line())
            || rest.len() < grids::FEWEST_BYTES
            || decoder.settings().plain_rules().is_none()
        {
            return None;
        }
        let suits = |grids: &Grids| {
            grids.is_under(columns) && series::first(grids, rest, decoder.settings()).is_some()
        };
        let learn = || Grids::learn(rest, columns, decoder).map(Arc::new);
        let grids = self.learners.grids.find(buffer, suits, learn)?;
        (!grids.is_provisional() || grids.may_begin(rest)).then_some(())?;
        (self.held, self.waiting, self.after, self.has_news) = Default::default();
        self.learners.offered_at = Some(buffer.position());
        Some(grids)
    }

    /// Whether nothing is held back but the line `number`.
    fn holds_only(&self, number: u64) -> bool {
        match self.held.rows() {
            _ if self.array.is_open() => false,
            Some([]) => self.waiting.is_one_cell(),
            Some([row]) => row.line == number && self.waiting.is_empty(),
            _ => false,
        }
    }

    /// Reads all of `text`, in which no other form starts, and has `watch` see it after each line.
    fn rehearse(
        mut self,
        text: &[u8],
        decoder: &Decoder,
        mut watch: impl FnMut(&Self, u64),
    ) -> Option<Vec<Found>> {
        let (mut buffer, mut findings) =
            (Buffer::whole(text), Findings::with_decoder(decoder.clone()));
        loop {
            let line = buffer.line();
            match self.step(&mut buffer, decoder, None).ok()? {
                Step::Advanced if buffer.line() > line => watch(&self, line),
                Step::Advanced => {}
                _ => return Some(std::iter::from_fn(|| findings.pop()).collect()),
            }
            while self.read_queued(&mut findings).ok()? {}
        }
    }
}
