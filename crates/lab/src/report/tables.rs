//! What a report says, as plain cells that the terminal, Markdown and HTML each lay out.

use super::Report;
use super::change::Trend;
use super::row::{Bound, Row, Standing, Timing};
use crate::text::{distinct, duration, grouped, list, percent, plain, rounded};
use std::time::Duration;

pub(super) const NO_FIGURE: &str = "-";

pub(super) struct Table {
    pub title: String,
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Right,
}

impl Report {
    /// The input and its size.
    pub(super) fn title(&self) -> String {
        let input = &self.header().input;
        let size = match self.puzzles() {
            present if present == input.puzzles => self.counted(present),
            present => format!("{} of {}", grouped(present), self.counted(input.puzzles)),
        };
        format!("{}: {size}", plain(&input.name))
    }

    /// The options, then the machines and builds: a line each.
    pub(super) fn conditions(&self) -> [String; 2] {
        let header = self.header();
        let options = header.options;
        let mut settings = vec![
            match options.limit {
                0 => "all solutions".to_owned(),
                1 if options.suite => "first solution or optimum".to_owned(),
                1 => "first solution".to_owned(),
                limit => format!("up to {} solutions", grouped(limit)),
            },
            match options.timeout_seconds {
                seconds if seconds >= Duration::MAX.as_secs_f64() => "no time-out".to_owned(),
                seconds => format!("time-out {}", duration(seconds)),
            },
            options
                .budget_seconds
                .map_or("no budget".to_owned(), |all| format!("budget {}", duration(all))),
        ];
        settings.extend(
            (options.runs > 0 || !options.suite).then(|| {
                format!("{} run{}", options.runs, if options.runs == 1 { "" } else { "s" })
            }),
        );
        settings.extend(options.free_search.then(|| "free search".to_owned()));
        settings.extend(options.shuffle.map(|seed| format!("shuffled with seed {seed}")));
        settings.extend((header.shard.count > 1).then(|| match self.headers.len() {
            1 => format!("shard {}", header.shard),
            _ => format!("{} shards", header.shard.count),
        }));
        let places = distinct(self.headers.iter().map(|header| {
            format!("{}, {}, {}", header.machine.processor, header.machine.system, header.build)
        }));
        let solvers = self.headers.iter().flat_map(|header| &header.solvers);
        let mut software = distinct(solvers.filter_map(|solver| solver.minizinc.clone()));
        software.insert(0, list(places.iter(), places.len()));
        [settings.join(", "), plain(&software.join(", "))]
    }

    /// The tables to print.
    pub(super) fn tables(&self) -> Vec<Table> {
        if self.is_by_instance { vec![self.instance_table(usize::MAX).0] } else { self.summary() }
    }

    /// Those tables of the summary that have any rows. Unlike models have no throughput.
    pub(super) fn summary(&self) -> Vec<Table> {
        let speed = (!self.is_suite()).then(|| [self.throughput_table(), self.latency_table()]);
        let all = speed.into_iter().flatten().chain(self.ranking_tables());
        all.chain([self.baseline_table()]).filter(|table| !table.rows.is_empty()).collect()
    }

    fn throughput_table(&self) -> Table {
        let cells = |row: &Row| {
            vec![
                row.solver.clone(),
                grouped(row.attempted),
                grouped(row.answered),
                grouped(row.timed_out),
                figure(row.puzzles_per_second, rounded),
                figure(row.spread, |spread| format!("±{}", percent(spread))),
                ratio(row),
                figure(row.ratio, |_| grouped(row.ratio_puzzles)),
                method(row).to_owned(),
            ]
        };
        let figures =
            ["attempted", "answered", "timed out", "puzzles/s", "spread", "ratio", "over"];
        Table {
            title: "Throughput: many puzzles at a time, on one thread".to_owned(),
            columns: columns(&figures, "timed as"),
            rows: self.rows.iter().map(cells).collect(),
        }
    }

    fn latency_table(&self) -> Table {
        let cells = |row: &Row| {
            let times = [row.median_seconds, row.p99_seconds, row.worst_seconds, row.par2_seconds];
            let counters =
                row.counters.iter().map(|(name, &mean)| format!("{} {name}", rounded(mean)));
            let mut cells = vec![row.solver.clone()];
            cells.extend(times.map(|seconds| figure(seconds, duration)));
            let setup = figure(Some(row.setup_seconds).filter(|&seconds| seconds > 0.0), duration);
            cells.extend([setup, counters.collect::<Vec<_>>().join(", ")]);
            cells
        };
        Table {
            title: "Latency: one puzzle at a time".to_owned(),
            columns: columns(&["median", "p99", "worst", "PAR-2", "set-up"], "mean counters"),
            rows: self.ranked().map(|ranked| cells(ranked.0)).collect(),
        }
    }

    fn baseline_table(&self) -> Table {
        let cells = |row: &Row| {
            let change = row.baseline?;
            let sign = if change.time_change < 0.0 { "" } else { "+" };
            let trend = match change.trend {
                Trend::Faster => "faster",
                Trend::Slower => "slower",
                Trend::WithinNoise => "within noise",
                Trend::TooFewRuns => "too few runs to tell",
                Trend::RunsTooShort => "runs too short to tell",
            };
            Some(vec![
                row.solver.clone(),
                format!("{sign}{}", percent(change.time_change)),
                figure(change.noise, |noise| format!("±{}", percent(noise))),
                grouped(change.puzzles),
                format!("{} → {}", grouped(change.timed_out_before), grouped(change.timed_out_now)),
                trend.to_owned(),
            ])
        };
        Table {
            title: "Against the baseline".to_owned(),
            columns: columns(&["time", "noise", "over", "timed out"], "verdict"),
            rows: self.rows.iter().filter_map(cells).collect(),
        }
    }
}

/// The solver, columns of figures, and a column of words.
fn columns(figures: &[&str], last: &str) -> Vec<(String, Align)> {
    let figures = figures.iter().map(|&name| (name, Align::Right));
    let all = [("solver", Align::Left)].into_iter().chain(figures).chain([(last, Align::Left)]);
    all.map(|(name, align)| (name.to_owned(), align)).collect()
}

pub(super) fn figure(value: Option<f64>, show: impl Fn(f64) -> String) -> String {
    value.map_or(NO_FIGURE.to_owned(), show)
}

fn ratio(row: &Row) -> String {
    let mark = match row.ratio_bound {
        None | Some(Bound::Exact) => "",
        Some(Bound::AtLeast) => "≥",
        Some(Bound::AtMost) => "≤",
        Some(Bound::Rough) => "≈",
    };
    figure(row.ratio, |ratio| format!("{mark}{}×", rounded(ratio)))
}

/// How a row was timed, or why it was not.
fn method(row: &Row) -> &'static str {
    match (row.status, row.timing) {
        (Standing::Declined, _) => "cannot run",
        (Standing::Failed, _) => "FAILED",
        (Standing::Disputed, _) => "DISPUTED",
        (Standing::Wrong, _) => "WRONG",
        (Standing::Ranked, _) if row.attempted == 0 => NO_FIGURE,
        (Standing::Ranked, Timing::Batch) => "batch",
        (Standing::Ranked, Timing::Single) => "one by one",
        (Standing::Ranked, Timing::Process) => "process",
    }
}
