//! The ranking and the instances, as cells.

use super::ranking::{Rank, Ranking};
use super::tables::{Align, NO_FIGURE, Table, figure};
use super::{InstanceRow, Report};
use crate::text::{duration, grouped};

/// A cell, and the number that it is sorted by.
pub(super) type Cell = (String, Option<f64>);

type Column = (&'static str, Align, fn(&InstanceRow) -> Option<Cell>);

const COLUMNS: &[Column] = &[
    ("instance", Align::Left, |row| words(row.instance.clone())),
    ("solver", Align::Left, |row| words(row.solver.clone())),
    ("status", Align::Left, |row| {
        let fault = row.fault.map(|fault| format!(" ({fault})")).unwrap_or_default();
        words(format!("{}{fault}", row.status))
    }),
    ("objective", Align::Right, |row| row.objective.map(integer)),
    ("bound", Align::Right, |row| row.bound.map(integer)),
    ("solutions", Align::Right, |row| row.solutions.map(|all| (grouped(all), Some(all as f64)))),
    ("time", Align::Right, |row| row.seconds.map(time)),
    ("first", Align::Right, |row| row.first_seconds.map(time)),
    ("best", Align::Right, |row| row.best_seconds.map(time)),
    ("compiling", Align::Right, |row| row.compile_seconds.map(time)),
    ("counters", Align::Left, |row| {
        let each = row.counters.iter().map(|(name, count)| format!("{} {name}", grouped(count)));
        words(each.collect::<Vec<_>>().join(", "))
    }),
];

fn words(text: String) -> Option<Cell> {
    (!text.is_empty()).then_some((text, None))
}

fn integer(value: i64) -> Cell {
    (value.to_string(), Some(value as f64))
}

fn time(seconds: f64) -> Cell {
    (duration(seconds), Some(seconds))
}

impl Report {
    /// The first `most` rows, without the columns that none of them fills, and each cell's number.
    pub(super) fn instance_table(&self, most: usize) -> (Table, Vec<Vec<Option<f64>>>) {
        let rows: Vec<_> = self.instances().take(most).collect();
        let is_telling = |column: &&Column| {
            rows.iter().any(|row| column.2(row).is_some())
                && (column.0 != "solutions" || self.header().options.limit != 1)
        };
        let columns: Vec<_> = COLUMNS.iter().filter(is_telling).collect();
        let cells =
            |row| columns.iter().map(|it| it.2(row).unwrap_or((NO_FIGURE.into(), None))).unzip();
        let (rows, keys) = rows.iter().map(cells).unzip();
        let columns = columns.iter().map(|column| (column.0.to_owned(), column.1)).collect();
        (Table { title: "Instances".to_owned(), columns, rows }, keys)
    }

    pub(super) fn ranking_tables(&self) -> Vec<Table> {
        let Some(ranking) = self.ranking.as_ref().filter(|it| it.instances > 0) else {
            return Vec::new();
        };
        let Ranking { instances, solvers, virtual_best } = ranking;
        let has_rivals = solvers.len() > 1;
        let ranks = solvers.iter().chain(has_rivals.then_some(virtual_best));
        let table = |title: String, figures: &[&str], cells: &dyn Fn(&Rank) -> Vec<String>| Table {
            title,
            columns: std::iter::once(("solver".to_owned(), Align::Left))
                .chain(figures.iter().map(|&name| (name.to_owned(), Align::Right)))
                .collect(),
            rows: ranks.clone().map(|it| [vec![it.solver.clone()], cells(it)].concat()).collect(),
        };
        let is_compiled = solvers.iter().any(|rank| rank.compile_seconds.is_some());
        let figures =
            &["proved", "feasible", "score", "PAR-2", "compiling"][..4 + usize::from(is_compiled)];
        let title =
            format!("Ranking on {}: by those proved, then by score", self.counted(*instances));
        let standings = table(title, figures, &|rank| {
            let mut cells = vec![
                grouped(rank.proved),
                grouped(rank.feasible),
                format!("{:.2}", rank.score),
                duration(rank.par2_seconds),
            ];
            cells.extend(is_compiled.then(|| figure(rank.compile_seconds, duration)));
            cells
        });
        let rivals: Vec<_> = solvers.iter().map(|rank| rank.solver.as_str()).collect();
        let title = "Share of the points against each other solver: 0.50 is level".to_owned();
        let shares = table(title, &rivals, &|rank| {
            let share =
                |rival: &&str| figure(rank.shares.get(*rival).copied(), |it| format!("{it:.2}"));
            rivals.iter().map(share).collect()
        });
        std::iter::once(standings).chain(has_rivals.then_some(shares)).collect()
    }
}
