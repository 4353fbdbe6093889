//! What `compare` and `report` share: where a report goes, and in what form.

use crate::console;
use crate::exit::Exit;
use crate::output::Output;
use anyhow::{Context, bail};
use arcwise::lab::{Chart, Report, Verdict};
use std::path::{Path, PathBuf};

/// The forms of a report that are wanted.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub struct ReportOptions {
    /// How to print the figures
    #[arg(long, value_name = "NAME", default_value = "table")]
    format: Format,
    /// Print a row for each instance and solver, in place of the summary
    #[arg(long)]
    pub instances: bool,
    /// Write the figures to FILE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write one self-contained page, with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write one chart as SVG: throughput, cactus, scatter or objective; repeatable
    #[arg(long, value_name = "CHART=FILE", value_parser = parse_chart)]
    chart: Vec<(Chart, PathBuf)>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Markdown,
    Csv,
    Json,
}

fn parse_chart(text: &str) -> Result<(Chart, PathBuf), &'static str> {
    match text.split_once('=') {
        Some(("throughput", path)) => Ok((Chart::Throughput, path.into())),
        Some(("cactus", path)) => Ok((Chart::Cactus, path.into())),
        Some(("scatter", path)) => Ok((Chart::Scatter, path.into())),
        Some(("objective", path)) => Ok((Chart::Objective, path.into())),
        _ => Err("expected throughput=FILE, cactus=FILE, scatter=FILE or objective=FILE"),
    }
}

/// Open outputs, so that a bad path is found before the race and not after it.
pub struct Destinations {
    format: Format,
    is_by_instance: bool,
    figures: Output,
    html: Option<Output>,
    charts: Vec<(Chart, Output)>,
}

impl ReportOptions {
    /// Opens every output. None may be one of `inputs`, or have the name of another or of `log`.
    pub fn open(&self, inputs: &[PathBuf], log: Option<&Path>) -> anyhow::Result<Destinations> {
        let charts = self.chart.iter().map(|chart| &chart.1);
        let named = self.output.iter().chain(&self.html).chain(charts).map(PathBuf::as_path);
        let paths = named.chain(log).map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
        if let Some(twice) = (1..paths.len()).find(|&index| paths[..index].contains(&paths[index]))
        {
            bail!("{} is named for two outputs", paths[twice].display());
        }
        let open = |path: &PathBuf| Output::open(Some(path), inputs);
        let charts = self.chart.iter().map(|(chart, path)| Ok((*chart, open(path)?)));
        Ok(Destinations {
            format: self.format,
            is_by_instance: self.instances,
            figures: Output::open(self.output.as_deref(), inputs)?,
            html: self.html.as_ref().map(open).transpose()?,
            charts: charts.collect::<anyhow::Result<_>>()?,
        })
    }
}

impl Destinations {
    /// Writes each form, even if another fails, and says how the command should end.
    pub fn write(self, report: Report) -> Exit {
        let report = if self.is_by_instance { report.by_instance() } else { report };
        let mut exit = match report.verdict() {
            Verdict::Sound => Exit::Success,
            Verdict::Wrong => Exit::WrongAnswer,
            _ => Exit::Error,
        };
        // CSV has no place for notes, and an error should not lie unseen in a file.
        let is_seen = self.figures.is_terminal() && self.format != Format::Csv;
        for (verdict, note) in report.notes() {
            if !is_seen && (verdict > Verdict::Sound || self.format == Format::Csv) {
                console::say(format_args!("arcwise: {note}"));
            }
        }
        let mut write = |output: Output, text: anyhow::Result<String>| {
            // The names in a report come from files and their names.
            let written =
                text.and_then(|text| output.write(console::escaped_lines(&text).as_bytes()));
            if let Err(error) = written.and_then(|()| output.finish()) {
                exit = exit.max(Exit::after_error(&error));
            }
        };
        let figures = match self.format {
            Format::Table => format!("{report}\n"),
            Format::Markdown => report.to_markdown(),
            Format::Csv => report.to_csv(),
            Format::Json => report.to_json(),
        };
        write(self.figures, Ok(figures));
        if let Some(page) = self.html {
            write(page, Ok(report.to_html()));
        }
        for (chart, output) in self.charts {
            write(output, report.to_svg(chart).context("cannot draw --chart"));
        }
        exit
    }
}
