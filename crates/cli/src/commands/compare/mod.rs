//! `arcwise compare`.

mod lines;
mod models;
mod workload;

use crate::console::{self, Meter};
use crate::exit::Exit;
use crate::input::InputOptions;
use crate::options::{parse_seconds, require_complete, strategy_parser, with_defaults};
use crate::shared::reporting::{Destinations, ReportOptions};
use crate::{interrupt, output};
use anyhow::{Context, bail, ensure};
use arcwise::lab::{External, Race, Row, Workload};
use arcwise::{BuiltIn, Limits, Model, Strategy};
use arcwise_lab::MiniZincSolver;
use lines::SudokuLines;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

const FILES_HELP: &str = "Puzzle files; models (.mzn with its data, .fzn, .dlx); folders; or lists of \
                          models (.jsonl). None, or -, is standard input";
const PROGRESS_STEPS: u64 = 1000;
/// How long Ctrl-C waits for the present puzzle to end and the figures so far to be printed.
const TIME_TO_WIND_UP: Duration = Duration::from_millis(700);

/// Race strategies, and other programs, on the same puzzles or models
#[derive(clap::Args)]
#[command(
    after_help = "MiniZinc models, and folders or lists of models, are raced as a suite: each solver meets \
                  each model once.\n\nExamples:\n  arcwise compare puzzles.txt --strategies dlx,simd --html race.html\n  \
                  arcwise compare models/ -s learn:seed=1,learn:seed=2 --minizinc gecode --instances",
    mut_arg("files", |files| files.help(FILES_HELP)),
    mut_arg("keep", |keep| keep.hide(true))
)]
pub struct Args {
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    race: Box<RaceOptions>,
    #[command(flatten)]
    report: ReportOptions,
    /// Write the measurements to FILE as they are made, for `arcwise report`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with the race that is saved in FILE [default: the file of --save]
    #[arg(long, value_name = "FILE")]
    resume: Option<Option<PathBuf>>,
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
    /// Also race a solver that MiniZinc knows, with its own library; flags for the solver may
    /// follow its name, within quotes; repeatable
    #[arg(long, value_name = "SOLVER")]
    minizinc: Vec<String>,
    /// Let every solver ignore the models' search annotations
    #[arg(short, long)]
    free_search: bool,
    /// Where the paths in a list of models start [default: the list's folder]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Stop each search at this many solutions; 0 for no limit [default: 2; for a suite of models, 1]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Timed runs, after a first pass that takes the puzzles one by one [default: 3; for a suite, none]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    runs: Option<u16>,
    /// Give up on a puzzle after this long [default: 1, or an equal share of the budget if more; for a suite, 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Each solver's total time, or inf [default: 5, or five time-outs if more; for a suite, inf]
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

fn find_solver(text: &str) -> anyhow::Result<MiniZincSolver> {
    let words = shlex::split(text).context("--minizinc has a quote that is not closed")?;
    let (tag, flags) = words.split_first().context("--minizinc needs the name of a solver")?;
    Ok(MiniZincSolver::find(text.trim(), tag, flags)?)
}

pub fn run(mut args: Args) -> anyhow::Result<Exit> {
    let log = match (&args.resume, &args.save) {
        (Some(Some(resumed)), Some(saved)) if resumed != saved => {
            bail!("--resume adds to {}, so --save cannot name another file", resumed.display())
        }
        (Some(None), None) => bail!("--resume needs a file, its own or that of --save"),
        (resumed, saved) => resumed.clone().flatten().or(saved.clone()),
    };
    let options = *args.race;
    let named = args.input.paths();
    let wants_suite = args.report.instances || options.free_search || !options.minizinc.is_empty();
    let suite = models::gather(&mut args.input, &options, wants_suite)?;
    let inputs = [named, args.input.paths()].concat();
    let limit = options.limit.unwrap_or(if suite.is_some() { 1 } else { 2 });
    for strategy in options.strategies.iter().filter(|_| limit != 1) {
        require_complete(&**strategy, "a race without --limit 1")?;
    }
    ensure!(limit == 1 || options.minizinc.is_empty(), "--minizinc races only with --limit 1");
    let solvers = options.minizinc.iter().map(|text| find_solver(text));
    let solvers = solvers.collect::<anyhow::Result<Vec<_>>>()?;
    let destinations = args.report.open(&inputs, log.as_deref())?;
    let are_named = !options.strategies.is_empty();
    let strategies = if are_named { options.strategies } else { unmixed_strategies() };

    let defaults: &[&str] = if options.free_search { &["free"] } else { &[] };
    let configured = strategies.iter().map(|strategy| with_defaults(&**strategy, defaults));
    let configured = configured.collect::<Result<Vec<_>, _>>()?;

    let (workload, reading);
    let mut race = if let Some(suite) = &suite {
        reading = Exit::Success;
        Race::of_suite(suite, options.free_search)
    } else {
        (workload, reading) =
            workload::read(&args.input, options.shuffle, !options.external.is_empty())?;
        Race::new(&workload)
    };
    race = race.limit(limit);
    for (typed, strategy) in strategies.iter().zip(&configured) {
        race = race.strategy_as(typed.name(), &**strategy);
    }
    race = solvers.into_iter().fold(race, Race::minizinc);
    for external in options.external {
        race = race.external(external, &SudokuLines);
    }
    if let Some(runs) = options.runs {
        race = race.runs(runs.into());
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
    race = match &log {
        Some(path) if args.resume.is_some() => race.resume(reopen(path, &inputs)?),
        Some(path) => race.save(output::create_log(path, &inputs)?),
        None => race,
    };
    let (rows, exit) = run_and_print(race, args.quiet, destinations)?;
    // A strategy that was asked for by name and can run nothing is an error, as it is for `solve`.
    let is_refused = |strategy: &Arc<dyn Strategy>| {
        rows.iter()
            .any(|row| row.solver == strategy.name() && row.attempted == 0 && row.declined > 0)
    };
    let refusal =
        if are_named && strategies.iter().any(is_refused) { Exit::Error } else { Exit::Success };
    Ok(exit.max(reading).max(refusal))
}

/// A file that is not there yet is begun, so that one command serves a job and its requeue.
fn reopen(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<File> {
    if !path.exists() {
        console::say(format_args!(
            "arcwise: there is no {} yet, so the race begins",
            path.display()
        ));
        output::create_log(path, inputs)?;
    }
    let file = File::options().read(true).write(true).open(path);
    file.with_context(|| format!("cannot resume from {}", path.display()))
}

/// Races every strategy on named models and prints the tables: the `--compare` of other commands.
pub fn race_models(models: Vec<(String, Model)>, limits: Limits) -> anyhow::Result<Exit> {
    let mut workload = Workload::new(workload::name(models.iter().map(|model| model.0.as_str())));
    models.into_iter().for_each(|(label, model)| workload.add_problem(&label, model));
    let strategies = unmixed_strategies();
    let race = strategies.iter().fold(Race::new(&workload), |race, each| race.strategy(&**each));
    let mut race = race.limit(limits.solutions().unwrap_or(0));
    if let Some(timeout) = limits.time() {
        race = race.timeout(timeout);
    }
    Ok(run_and_print(race, false, ReportOptions::default().open(&[], None)?)?.1)
}

fn unmixed_strategies() -> Vec<Arc<dyn Strategy>> {
    let unmixed = BuiltIn::all().filter(|each| !each.is_mixed()).map(BuiltIn::strategy);
    unmixed.filter(|strategy| strategy.is_complete()).map(Arc::from).collect()
}

/// After Ctrl-C it prints the figures so far, and does not return.
fn run_and_print(
    race: Race<'_>,
    quiet: bool,
    destinations: Destinations,
) -> anyhow::Result<(Vec<Row>, Exit)> {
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
    let (rows, exit) = (report.rows().to_vec(), destinations.write(report));
    drop(winding_up);
    if IS_INTERRUPTED.load(Ordering::SeqCst) {
        output::wait_for_exit();
    }
    Ok((rows, exit))
}
