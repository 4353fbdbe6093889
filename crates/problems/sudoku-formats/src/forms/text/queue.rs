//! The records that have been cut from the text, until they are decoded.

use super::record::Record;
use super::run::Run;
use super::table::Table;
use crate::found::Findings;
use std::collections::VecDeque;
use std::io;
use std::iter::Peekable;

/// Records and their lines, in order. Those of a long run are made only as they are taken.
#[derive(Default)]
pub(super) struct Queue(VecDeque<Peekable<Box<dyn Iterator<Item = Queued> + Send>>>);

type Queued = io::Result<(u64, Record)>;

impl Queue {
    pub(super) fn push(&mut self, line: u64, record: Record) {
        self.extend(std::iter::once(Ok((line, record))));
    }

    pub(super) fn fail(&mut self, error: io::Error) {
        self.extend(std::iter::once(Err(error)));
    }

    /// Adds the records that were cut from `run`, after a warning if the cut `is_guess`.
    pub(super) fn push_cut(
        &mut self,
        records: impl Iterator<Item = (u64, Record)> + Send + 'static,
        is_guess: bool,
        run: Run,
    ) {
        const GUESSED: &str = "the layout leaves it unclear which rows make a grid, so they are read in the only way in which the givens do not clash: a typo could mislead this, so check the grid";
        let mut records = records.peekable();
        if let Some((line, _)) = records.peek().filter(|_| is_guess) {
            self.push(*line, Record::Warning(GUESSED.into()));
        }
        self.extend(std::iter::from_fn(move || {
            let next = records.next();
            run.check().map(|()| next).transpose()
        }));
    }

    fn extend(&mut self, records: impl Iterator<Item = Queued> + Send + 'static) {
        let mut records = (Box::new(records) as Box<dyn Iterator<Item = _> + Send>).peekable();
        if records.peek().is_some() {
            self.0.push_back(records);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Reads the first record, and says whether there was one. A failure ends them all.
    pub(super) fn read_one(
        &mut self,
        table: &mut Table,
        findings: &mut Findings,
    ) -> io::Result<bool> {
        let Some(records) = self.0.front_mut() else { return Ok(false) };
        let next = records.next();
        if records.peek().is_none() {
            self.0.pop_front();
        }
        if let Some((line, record)) = next.transpose().inspect_err(|_| self.0.clear())? {
            let is_row = !matches!(record, Record::Warning(_));
            let kept = if is_row { table.row(line, findings) } else { Default::default() };
            findings.keeping(kept, |findings| record.read(line, findings));
        }
        Ok(true)
    }
}
