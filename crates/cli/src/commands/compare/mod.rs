//! `arcwise compare`.

mod lines;
mod workload;

use super::reporting::{Destinations, ReportOptions};
use crate::console::Meter;
use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::{parse_seconds, require_complete, strategy_parser};
use crate::{interrupt, output};
use anyhow::Context;
use arcwise::lab::{External, Race, Report, Workload};
use arcwise::{BuiltIn, Limits, Model, Strategy};
use lines::SudokuLines;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

const PROGRESS_STEPS: u64 = 1000;
/// How long Ctrl-C waits for the present puzzle to end and the figures so far to be printed.
const TIME_TO_WIND_UP: Duration = Duration::from_millis(700);

/// Race strategies, and other programs, on the same puzzles
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  arcwise compare puzzles.txt --strategies dlx,simd --html race.html"
)]
pub struct Args {
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    race: RaceOptions,
    #[command(flatten)]
    report: ReportOptions,
    /// Write the measurements to FILE as they are made, for `arcwise report`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// No progress bar
    #[arg(short, long)]
    quiet: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Race")]
struct RaceOptions {
    /// The strategies to race, with commas between [default: all but auto and local]
    #[arg(short, long, alias = "strategy", value_name = "NAMES", value_delimiter = ',', value_parser = strategy_parser())]
    strategies: Vec<Arc<dyn Strategy>>,
    /// Also race a program that prints a line for each puzzle, as `count` does (`solve` with
    /// --limit 1). A word {} becomes the puzzle file, which is otherwise its standard input;
    /// repeatable
    #[arg(long, value_name = "NAME=COMMAND", value_parser = parse_external)]
    external: Vec<External>,
    /// Stop each search at this many solutions; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 2)]
    limit: u64,
    /// Timed runs, after a first pass that takes the puzzles one by one
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Give up on a puzzle after this long [default: 1, or an equal share of the budget if more]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Each solver's total time, or inf [default: 5, or five time-outs if more]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    budget: Option<Duration>,
    /// Disguise each puzzle by a random symmetry of its rules
    #[arg(long, value_name = "SEED")]
    shuffle: Option<u64>,
}

fn parse_external(text: &str) -> Result<External, &'static str> {
    let named = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, command) = named.ok_or("expected NAME=COMMAND")?;
    let words = shlex::split(command).ok_or("the command has a quote that is not closed")?;
    let (program, arguments) = words.split_first().ok_or("the command is empty")?;
    Ok(External::new(name.trim(), program, arguments))
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (inputs, options) = (args.input.paths(), args.race);
    for strategy in options.strategies.iter().filter(|_| options.limit != 1) {
        require_complete(&**strategy, "a race without --limit 1")?;
    }
    let destinations = args.report.open(&inputs, args.save.as_deref())?;
    let (workload, reading) =
        workload::read(&args.input, options.shuffle, !options.external.is_empty())?;
    let are_named = !options.strategies.is_empty();
    let strategies = if are_named { options.strategies } else { unmixed_strategies() };

    let mut race = entered(&workload, &strategies).limit(options.limit).runs(options.runs.into());
    for external in options.external {
        race = race.external(external, &SudokuLines);
    }
    if let Some(timeout) = options.timeout {
        race = race.timeout(timeout);
    }
    if let Some(budget) = options.budget {
        race = race.budget(budget);
    }
    if let Some(shard) = args.input.shard {
        race = race.shard(shard.number, shard.count);
    }
    if let Some(path) = &args.save {
        race = race.save(output::create_log(path, &inputs)?);
    }
    let (report, exit) = run_and_print(race, args.quiet, destinations)?;
    // A strategy that was asked for by name and can run nothing is an error, as it is for `solve`.
    let is_refused = |strategy: &Arc<dyn Strategy>| {
        let mut rows = report.rows().iter();
        rows.any(|row| row.solver == strategy.name() && row.attempted == 0 && row.declined > 0)
    };
    let refusal =
        if are_named && strategies.iter().any(is_refused) { Exit::Error } else { Exit::Success };
    Ok(exit.max(reading).max(refusal))
}

/// Races every strategy on named models and prints the tables: the `--compare` of other commands.
pub fn race_models(models: Vec<(String, Model)>, limits: Limits) -> anyhow::Result<Exit> {
    let mut workload = Workload::new(workload::name(models.iter().map(|model| model.0.as_str())));
    models.into_iter().for_each(|(label, model)| workload.add_problem(&label, model));
    let strategies = unmixed_strategies();
    let mut race = entered(&workload, &strategies).limit(limits.solutions().unwrap_or(0));
    if let Some(timeout) = limits.time() {
        race = race.timeout(timeout);
    }
    Ok(run_and_print(race, false, ReportOptions::default().open(&[], None)?)?.1)
}

fn unmixed_strategies() -> Vec<Arc<dyn Strategy>> {
    let unmixed = BuiltIn::all().filter(|each| !each.is_mixed()).map(BuiltIn::strategy);
    unmixed.filter(|strategy| strategy.is_complete()).map(Arc::from).collect()
}

fn entered<'a>(workload: &'a Workload, strategies: &'a [Arc<dyn Strategy>]) -> Race<'a> {
    strategies.iter().fold(Race::new(workload), |race, strategy| race.strategy(&**strategy))
}

/// After Ctrl-C it prints the figures so far, and does not return.
fn run_and_print(
    race: Race<'_>,
    quiet: bool,
    destinations: Destinations,
) -> anyhow::Result<(Report, Exit)> {
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
    let progress = if quiet { Meter::default() } else { Meter::new(Some(PROGRESS_STEPS)) };
    let (winding_up, wound_up) = mpsc::channel::<()>();
    let (shown, cleared) = (progress.clone(), progress.clone());
    interrupt::on_interrupt(move || {
        IS_INTERRUPTED.store(true, Ordering::SeqCst);
        cleared.clear();
        let _ = wound_up.recv_timeout(TIME_TO_WIND_UP);
    });
    let race = race.stop_when(|| IS_INTERRUPTED.load(Ordering::SeqCst)).on_progress(move |now| {
        let stage = if now.run == 0 { "first pass".to_owned() } else { format!("run {}", now.run) };
        let position = (now.fraction * PROGRESS_STEPS as f64) as u64;
        shown.update(position, format_args!("{stage}: {}", now.solver));
    });
    let results = race.run();
    progress.clear();
    let report = results.context("cannot run the race")?.report();
    let exit = destinations.write(&report);
    drop(winding_up);
    if IS_INTERRUPTED.load(Ordering::SeqCst) {
        output::wait_for_exit();
    }
    Ok((report, exit))
}
