//! `arcwise report`.

use crate::exit::Exit;
use crate::input::{self, STANDARD_INPUT};
use crate::shared::reporting::ReportOptions;
use anyhow::Context;
use arcwise::lab::{Report, Results};
use arcwise_sudoku_formats::decode;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

/// Print the tables and charts of saved results, merged
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arcwise report shard-*.jsonl --html report.html")]
pub struct Args {
    /// Files that `compare --save` wrote; none, or -, is standard input
    #[arg(value_name = "RESULTS", default_value = "-", hide_default_value = true)]
    results: Vec<PathBuf>,
    /// Show what is faster or slower than in these earlier results; repeatable, for shards
    #[arg(long, value_name = "FILE")]
    baseline: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportOptions,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let destinations = args.report.open(&[&args.results[..], &args.baseline].concat(), None)?;
    let mut report = merge(&args.results)?;
    if !args.baseline.is_empty() {
        report = report.with_baseline(&merge(&args.baseline)?)?;
    }
    Ok(destinations.write(report))
}

fn merge(paths: &[PathBuf]) -> anyhow::Result<Report> {
    let all =
        paths.iter().map(|path| read(path).with_context(|| input::name_of(path).into_owned()));
    let all = all.collect::<anyhow::Result<Vec<_>>>()?;
    Ok(all.into_iter().reduce(Results::merge).context("no results were named")?.report())
}

fn read(path: &Path) -> anyhow::Result<Results> {
    input::prompt_if_typed(path);
    let stream: Box<dyn Read + Send> =
        if path == STANDARD_INPUT { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(Results::read(&input::name_of(path), BufReader::new(decode(stream)?))?)
}
