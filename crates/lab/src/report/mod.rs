//! Figures from results, and the forms that they are printed in.

mod baseline;
#[cfg(feature = "plot")]
mod charts;
mod dispute;
mod export;
#[cfg(feature = "plot")]
mod html;
mod merge;
mod notes;
mod row;
mod series;
mod statistics;
mod tables;
mod text;

pub use baseline::BaselineError;
#[cfg(feature = "plot")]
pub use charts::{Chart, ChartError};
pub use row::Row;

use crate::Results;
use crate::record::Header;
use notes::Note;
use row::Standing;
use serde::Serialize;
use series::Series;

/// What results show. `Display` gives tables for a terminal.
#[derive(Clone, Debug)]
pub struct Report {
    /// Of each race that counts. There is at least one, and they agree on input and limits.
    headers: Vec<Header>,
    rows: Vec<Row>,
    /// What each row was worked out from.
    series: Vec<Series>,
    notes: Vec<Note>,
}

/// Whether a report can be relied on. Later variants are graver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing went wrong. Time-outs and declined models are results like any other.
    Sound,
    /// A solver crashed or printed rubbish, or a shard is missing or was left out.
    Incomplete,
    /// A solver gave a wrong answer, or two disagreed.
    Wrong,
}

impl Report {
    pub(crate) fn new(results: &Results) -> Self {
        let mut notes = Vec::new();
        let parts = merge::select(&results.parts, &mut notes);
        if !results.is_fresh {
            notes.extend(merge::missing_shards(&parts));
        }
        let mut series = series::gather(&parts);
        dispute::settle(&mut series, &parts, &mut notes);
        notes.extend(notes::on_load(&parts));
        let fastest = row::fastest(&series);
        let timeout = parts[0].header.options.timeout_seconds;
        let mut ranked: Vec<_> =
            series.iter().map(|each| Row::new(each, fastest, timeout)).collect();
        ranked.sort_by(|left, right| left.rank().total_cmp(&right.rank()));
        series.sort_by_key(|each| ranked.iter().position(|row| row.solver == each.name));
        let headers = parts.iter().map(|part| part.header.clone()).collect();
        let mut report = Self { headers, rows: ranked, series, notes };
        report.notes.extend(notes::on_solvers(&report));
        report.notes.extend(notes::on_method(&report));
        report.notes.sort_by_key(|note| std::cmp::Reverse(note.verdict));
        report
    }

    /// The figures of each solver, fastest first.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The gravest thing that happened.
    pub fn verdict(&self) -> Verdict {
        self.notes.iter().map(|note| note.verdict).max().unwrap_or(Verdict::Sound)
    }

    /// What went wrong and what else a reader should know, gravest first.
    pub fn notes(&self) -> impl Iterator<Item = (Verdict, &str)> {
        self.notes.iter().map(|note| (note.verdict, note.message.as_str()))
    }

    fn header(&self) -> &Header {
        &self.headers[0]
    }

    /// The rows that have figures worth drawing or remarking on.
    fn ranked(&self) -> impl Iterator<Item = (&Row, &Series)> + Clone {
        let all = self.rows.iter().zip(&self.series);
        all.filter(|(row, _)| row.status == Standing::Ranked && row.attempted > 0)
    }

    /// The number of puzzles in the shards that are here.
    fn puzzles(&self) -> usize {
        let mut shards: Vec<_> = self.headers.iter().map(|header| header.shard).collect();
        shards.sort_by_key(|shard| shard.index);
        shards.dedup();
        shards.iter().map(|shard| shard.of(self.header().input.puzzles).len()).sum()
    }
}
