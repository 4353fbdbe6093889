//! Figures from results, and the forms that they are printed in.

mod analysis;
mod baseline;
mod caveats;
mod change;
#[cfg(feature = "plot")]
mod charts;
mod claims;
mod dispute;
mod export;
#[cfg(feature = "plot")]
mod html;
mod incidents;
mod instance_tables;
mod instances;
mod merge;
mod note;
mod ranking;
mod row;
mod series;
mod spreadsheet;
mod statistics;
mod tables;

pub use baseline::BaselineError;
#[cfg(feature = "plot")]
pub use charts::{Chart, ChartError};
pub use instances::{InstanceRow, InstanceStatus};
pub use note::Verdict;
pub use row::Row;

use crate::names::Names;
use crate::record::Header;
use crate::text;
use note::Note;
use ranking::Ranking;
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
    names: Names,
    ranking: Option<Ranking>,
    is_by_instance: bool,
}

impl Report {
    /// The figures of each solver, fastest first; in a suite of models, as they rank.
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

    fn is_suite(&self) -> bool {
        self.header().options.suite
    }

    /// "3 puzzles", or in a suite "3 instances".
    fn counted(&self, count: usize) -> String {
        text::counted(count, self.noun())
    }

    fn noun(&self) -> &'static str {
        if self.is_suite() { "instance" } else { "puzzle" }
    }

    /// The rows that have figures worth drawing or remarking on.
    fn ranked(&self) -> impl Iterator<Item = (&Row, &Series)> + Clone {
        let all = self.rows.iter().zip(&self.series);
        all.filter(|(row, _)| row.is_ranked())
    }

    /// The number of puzzles in the shards that are here.
    fn puzzles(&self) -> usize {
        let mut shards: Vec<_> = self.headers.iter().map(|header| header.shard).collect();
        shards.sort_by_key(|shard| shard.index);
        shards.dedup();
        shards.iter().map(|shard| shard.of(self.header().input.puzzles).len()).sum()
    }
}
