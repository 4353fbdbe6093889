//! `arcwise flatzinc`: the interface that MiniZinc calls.

mod install;
mod transcript;

use crate::console;
use crate::exit::Exit;
use crate::input;
use crate::options::{strategy_parser, with_defaults};
use anyhow::Context;
use arcwise::flatzinc::{Options, Problem, SolveError, Verdict};
use arcwise::{Deadline, Strategy};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use transcript::Transcript;

/// Solve a FlatZinc model, or register Arcwise with MiniZinc
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arcwise flatzinc model.fzn\n  arcwise flatzinc --install\n  minizinc --solver arcwise model.mzn"
)]
pub struct Args {
    /// The FlatZinc file, as text or JSON, or - for standard input
    #[arg(value_name = "MODEL.fzn", required_unless_present = "install")]
    model: Option<PathBuf>,
    /// Register this executable with MiniZinc [default: ~/.minizinc/solvers, or on Windows
    /// %APPDATA%/MiniZinc/solvers]
    #[arg(long, value_name = "DIR", exclusive = true)]
    install: Option<Option<PathBuf>>,
    /// The strategy, with any options, as in learn:restarts=luby; see `arcwise list strategies`
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = strategy_parser())]
    strategy: Arc<dyn Strategy>,
    /// Print every solution or, when optimising, every improving one
    #[arg(short, long)]
    all_solutions: bool,
    /// When optimising, print every improving solution
    #[arg(short, long)]
    intermediate: bool,
    /// As -a, but stop after N solutions; 0 for no limit
    #[arg(short, long, value_name = "N")]
    num_solutions: Option<u64>,
    /// Ignore the model's search annotations
    #[arg(short, long)]
    free_search: bool,
    /// Print statistics
    #[arg(short, long)]
    statistics: bool,
    /// Give up after this many milliseconds; 0 for no limit
    #[arg(short, long, value_name = "MS")]
    time_limit: Option<u64>,
    /// The seed for random choices
    #[arg(short, long, value_name = "SEED", allow_negative_numbers = true)]
    random_seed: Option<i128>,
    /// Search on N threads, which share bounds and clauses; 0 for every core
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    parallel: usize,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    match &args.model {
        Some(path) => solve(path, &args),
        None => install::install(args.install.flatten()),
    }
}

fn solve(path: &Path, args: &Args) -> anyhow::Result<Exit> {
    let time = args.time_limit.filter(|&limit| limit > 0).map(Duration::from_millis);
    let options = Options::default()
        .with_deadline(Deadline::after(time))
        .with_statistics(args.statistics)
        .with_workers(args.parallel);
    let seed = format!("seed={}", args.random_seed.unwrap_or(0) as u64);
    let strategy = with_defaults(&*args.strategy, &[&seed, &format!("free={}", args.free_search)])?;
    let mut transcript = Transcript::default();
    if let Some(time) = time {
        transcript.end_after(time, args.statistics).context("cannot keep the time limit")?;
    }
    let ending =
        read(path).map(|problem| search(problem, &*strategy, options, args, &mut transcript));
    transcript.close().context("cannot write the output")?;
    match ending? {
        Ok(Verdict::OutOfRange) => console::say(
            "arcwise: the search is not complete: a `var int` may have values beyond 64 bits; \
             give it bounds",
        ),
        Ok(_) => {}
        Err(SolveError::Output(error)) => return Err(error).context("cannot write the output"),
        Err(error @ SolveError::WrongAnswer(_)) => {
            console::say(format_args!("arcwise: {error}"));
            return Ok(Exit::WrongAnswer);
        }
        Err(error) => anyhow::bail!("{} cannot run this model: {error}", args.strategy.name()),
    }
    Ok(Exit::Success)
}

fn search(
    problem: Problem,
    strategy: &dyn Strategy,
    mut options: Options,
    args: &Args,
    transcript: &mut Transcript,
) -> Result<Verdict, SolveError> {
    // The process is about to end, and freeing a large model piece by piece takes a while.
    let problem = ManuallyDrop::new(problem);
    let is_optimizing = problem.model().objective().is_some();
    if let Some(count) = args.num_solutions.or((args.all_solutions || is_optimizing).then_some(0)) {
        options = options.with_solutions(count);
    }
    let shows_each = args.all_solutions || args.intermediate || args.num_solutions.is_some();
    transcript.start_search(is_optimizing && !shows_each);
    problem.solve(strategy, &options, transcript)
}

/// Reads the FlatZinc file at `path`, where `-` is standard input.
pub fn read(path: &Path) -> anyhow::Result<Problem> {
    let name = if path == "-" { "standard input".into() } else { path.display().to_string() };
    let text = input::read_whole(path, u64::MAX).with_context(|| format!("cannot read {name}"))?;
    let parsed = Problem::parse(&text).map_err(|error| {
        let is_garbled = error.to_string().contains(char::REPLACEMENT_CHARACTER);
        let error = anyhow::Error::from(error);
        if is_garbled { error.context("it has bytes that are not UTF-8") } else { error }
    });
    parsed.with_context(|| {
        let is_minizinc = path.extension().is_some_and(|extension| extension == "mzn");
        if is_minizinc {
            format!("{name} is not FlatZinc (run it with `minizinc --solver arcwise`)")
        } else {
            name
        }
    })
}
