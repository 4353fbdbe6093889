//! `arcwise flatzinc`: the interface that MiniZinc calls.

use crate::console;
use crate::exit::Exit;
use crate::interrupt::on_interrupt;
use crate::options::strategy_parser;
use anyhow::Context;
use arcwise::flatzinc::{Options, Problem, SolveError, Verdict};
use arcwise::{BuiltIn, Deadline, Propagate, Strategy};
use arcwise_sudoku_formats::read_text;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{env, fs};

/// Solve a FlatZinc model, or register Arcwise with MiniZinc
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  arcwise flatzinc --install\n  minizinc --solver arcwise model.mzn"
)]
pub struct Args {
    /// The FlatZinc file, or - for standard input
    #[arg(value_name = "MODEL.fzn", required_unless_present = "install")]
    model: Option<PathBuf>,
    /// Register this executable with MiniZinc [default: ~/.minizinc/solvers]
    #[arg(long, value_name = "DIR", exclusive = true)]
    install: Option<Option<PathBuf>>,
    /// The strategy; see `arcwise list strategies`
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
    /// The seed for indomain_random
    #[arg(short, long, value_name = "SEED", allow_negative_numbers = true)]
    random_seed: Option<i128>,
    /// The most threads to use; the search needs only one
    #[arg(short, long, value_name = "N")]
    parallel: Option<usize>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    match &args.model {
        Some(path) => solve(path, &args),
        None => install(args.install.flatten()),
    }
}

fn solve(path: &Path, args: &Args) -> anyhow::Result<Exit> {
    let time = args.time_limit.filter(|&limit| limit > 0).map(Duration::from_millis);
    let mut options =
        Options::default().with_deadline(Deadline::after(time)).with_statistics(args.statistics);
    let problem = read(path)?;
    let is_optimizing = problem.model().objective().is_some();
    if let Some(count) = args.num_solutions.or((args.all_solutions || is_optimizing).then_some(0)) {
        options = options.with_solutions(count);
    }
    let shows_each = args.all_solutions || args.intermediate || args.num_solutions.is_some();
    let strategy = strategy(args);
    let ending = if is_optimizing && !shows_each {
        let mut best = BestSoFar::shown_on_interrupt();
        let ending = problem.solve(strategy.as_ref(), &options, &mut best);
        best.show().context("cannot write the output")?;
        ending
    } else {
        problem.solve(strategy.as_ref(), &options, &mut io::stdout().lock())
    };
    // The process is about to end, and freeing a large model piece by piece takes a while.
    std::mem::forget(problem);
    match ending {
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

/// Output in which each solution replaces the one before, so that Ctrl-C can still show the best.
#[derive(Clone, Default)]
struct BestSoFar(Arc<Mutex<Vec<u8>>>);

impl BestSoFar {
    fn shown_on_interrupt() -> Self {
        let best = Self::default();
        let shared = best.clone();
        on_interrupt(move || _ = shared.show());
        best
    }

    fn show(&self) -> io::Result<()> {
        let mut text = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        io::stdout().write_all(&std::mem::take(&mut *text))
    }
}

impl Write for BestSoFar {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut text = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if bytes.ends_with(b"----------\n") {
            text.clear();
        }
        text.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Only `propagate`, which is what `auto` runs here, follows annotations or makes random choices.
fn strategy(args: &Args) -> Arc<dyn Strategy> {
    let is_tuned = args.free_search || args.random_seed.is_some();
    if !is_tuned || !matches!(args.strategy.name(), "auto" | "propagate") {
        return args.strategy.clone();
    }
    let seed = args.random_seed.unwrap_or(0) as u64;
    Arc::new(Propagate::new().with_seed(seed).with_free_search(args.free_search))
}

/// Reads the FlatZinc file at `path`, where `-` is standard input.
pub fn read(path: &Path) -> anyhow::Result<Problem> {
    let (name, text) = if path == "-" {
        ("standard input".into(), read_text(io::stdin(), u64::MAX))
    } else {
        let text = fs::File::open(path).and_then(|file| read_text(file, u64::MAX));
        (path.display().to_string(), text)
    };
    let text = text.with_context(|| format!("cannot read {name}"))?;
    Problem::parse(&text).with_context(|| {
        let is_minizinc = path.extension().is_some_and(|extension| extension == "mzn");
        if is_minizinc {
            format!("{name} is not FlatZinc (run it with `minizinc --solver arcwise`)")
        } else {
            name
        }
    })
}

fn install(directory: Option<PathBuf>) -> anyhow::Result<Exit> {
    let directory = directory
        .or_else(|| Some(env::home_dir()?.join(".minizinc").join("solvers")))
        .context("there is no home directory: give --install a directory")?;
    let executable = env::current_exe().context("cannot find this executable")?;
    let offered = BuiltIn::all().filter(|each| each.is_mixed() || each.is_general());
    let strategies: Vec<_> = offered.map(BuiltIn::strategy).collect();
    let names: Vec<_> = strategies.iter().map(|strategy| strategy.name()).collect();
    let path = arcwise::flatzinc::install(&directory, &executable, &names)
        .with_context(|| format!("cannot install into {}", directory.display()))?;
    console::say(format_args!("wrote {}", path.display()));
    console::say("run: minizinc --solver arcwise MODEL.mzn");
    Ok(Exit::Success)
}
