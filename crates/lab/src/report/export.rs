//! A report for a terminal, and as Markdown, CSV and JSON.

use super::note::Note;
use super::tables::{Align, Table};
use super::{Report, Row, Verdict};
use crate::record::Header;
use comfy_table::{CellAlignment, TableComponent, presets};
use serde::Serialize;
use serde_json::Value;
use std::fmt;

/// The names of CSV columns, which are also paths into a row's JSON.
const CSV_COLUMNS: &[&str] = &[
    "solver",
    "status",
    "timing",
    "attempted",
    "answered",
    "timed_out",
    "declined",
    "runs",
    "puzzles_per_second",
    "spread",
    "ratio",
    "ratio_bound",
    "ratio_puzzles",
    "median_seconds",
    "p99_seconds",
    "worst_seconds",
    "par2_seconds",
    "setup_seconds",
    "counters",
];
const CSV_BASELINE_COLUMNS: &[&str] = &["baseline/time_change", "baseline/noise", "baseline/trend"];

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}\n{}", self.title(), self.conditions().join("\n"))?;
        for table in self.tables() {
            write!(formatter, "\n\n{}", table.title)?;
            for line in terminal_table(&table).lines() {
                write!(formatter, "\n{}", line.trim_end())?;
            }
        }
        for (index, note) in self.notes.iter().enumerate() {
            let gap = if index == 0 { "\n\n" } else { "\n" };
            write!(formatter, "{gap}{}: {}", note.heading(), note.message)?;
        }
        Ok(())
    }
}

impl Note {
    pub(super) fn heading(&self) -> &'static str {
        match self.verdict {
            Verdict::Sound => "note",
            Verdict::Incomplete | Verdict::Wrong => "error",
        }
    }
}

fn terminal_table(table: &Table) -> comfy_table::Table {
    let mut layout = comfy_table::Table::new();
    layout.load_preset(presets::NOTHING);
    layout.remove_style(TableComponent::LeftBorder).remove_style(TableComponent::RightBorder);
    layout.set_style(TableComponent::HeaderLines, '─');
    layout.set_header(table.columns.iter().map(|column| column.0)).add_rows(&table.rows);
    for (column, (_, align)) in layout.column_iter_mut().zip(&table.columns) {
        column.set_padding((0, 2));
        if *align == Align::Right {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    layout
}

impl Report {
    /// The tables and notes as Markdown.
    pub fn to_markdown(&self) -> String {
        let [options, machines] = self.conditions().map(|line| markdown_text(&line));
        let mut text = format!("**{}**\n\n{options}; {machines}\n", markdown_text(&self.title()));
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        for Table { title, columns, rows } in self.tables() {
            let rule = |align| if align == Align::Right { "---:" } else { "---" };
            text += &format!("\n{title}\n\n");
            text += &line(columns.iter().map(|column| column.0.to_owned()).collect());
            text += &line(columns.iter().map(|column| rule(column.1).to_owned()).collect());
            text.extend(
                rows.iter().map(|row| line(row.iter().map(|cell| markdown_text(cell)).collect())),
            );
        }
        if !self.notes.is_empty() {
            text += "\n";
        }
        let item =
            |note: &Note| format!("- {}: {}\n", note.heading(), markdown_text(&note.message));
        text.extend(self.notes.iter().map(item));
        text
    }

    /// The rows as CSV, with a header and unrounded figures.
    pub fn to_csv(&self) -> String {
        let has_baseline = self.rows.iter().any(|row| row.baseline.is_some());
        let columns = [CSV_COLUMNS, if has_baseline { CSV_BASELINE_COLUMNS } else { &[] }].concat();
        let header = columns.iter().map(|path| path.replace('/', "_")).collect();
        let record = |row: &Row| -> Vec<String> {
            let json = serde_json::to_value(row).unwrap_or_default();
            columns.iter().map(|path| csv_cell(json.pointer(&format!("/{path}")))).collect()
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        for record in std::iter::once(header).chain(self.rows.iter().map(record)) {
            writer.write_record(record).expect("records of one length are written to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }

    /// The conditions, rows and notes as one line of JSON.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Json<'a> {
            verdict: Verdict,
            puzzles: usize,
            rows: &'a [Row],
            notes: &'a [Note],
            races: &'a [Header],
        }
        let Self { rows, notes, headers: races, .. } = self;
        let json = Json { verdict: self.verdict(), puzzles: self.puzzles(), rows, notes, races };
        serde_json::to_string(&json).expect("every key is a string") + "\n"
    }
}

fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

fn csv_cell(value: Option<&Value>) -> String {
    let text = match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(Value::Object(counters)) => {
            let each = counters.iter().map(|(name, mean)| format!("{name}={mean}"));
            each.collect::<Vec<_>>().join(" ")
        }
        Some(number) => return number.to_string(),
    };
    // A spreadsheet would run these as formulas.
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
