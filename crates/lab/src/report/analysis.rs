//! From results to their report.

use super::row::{self, Row};
use super::{Report, caveats, dispute, merge, series};
use crate::Results;

impl Results {
    /// Works out the figures.
    pub fn report(&self) -> Report {
        let mut notes = Vec::new();
        let parts = merge::select(&self.parts, &mut notes);
        if !self.is_fresh {
            notes.extend(merge::missing_shards(&parts));
        }
        let mut series = series::gather(&parts);
        dispute::settle(&mut series, &parts, &mut notes);
        notes.extend(caveats::on_load(&parts));
        let fastest = row::fastest(&series);
        let timeout = parts[0].header.options.timeout_seconds;
        let mut ranked: Vec<_> =
            series.iter().map(|each| Row::new(each, fastest, timeout)).collect();
        ranked.sort_by(|left, right| left.rank().total_cmp(&right.rank()));
        series.sort_by_key(|each| ranked.iter().position(|row| row.solver == each.name));
        let headers = parts.iter().map(|part| part.header.clone()).collect();
        let mut report = Report { headers, rows: ranked, series, notes };
        report.notes.extend(caveats::on_solvers(&report));
        report.notes.extend(caveats::on_method(&report));
        report.notes.sort_by_key(|note| std::cmp::Reverse(note.verdict));
        report
    }
}
