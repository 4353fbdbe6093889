//! `arcwise exact-cover`.

mod file;
mod listing;

pub use file::File;

use super::count::CountFormat;
use crate::console::{self, Meter};
use crate::exit::Exit;
use crate::options::{RunOptions, SearchOptions, require_complete};
use crate::output::Output;
use arcwise::exact_cover::ExactCover;
use arcwise::{CompileError, Deadline, Givens, Limits, Model, Searcher, Solver, Status, Strategy};
use listing::Listing;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;

/// Solve an exact-cover problem in Knuth's format: print the options of a solution
#[derive(clap::Args)]
#[command(after_help = "The first line has the primary items, then | and the secondary ones. \
    Each other line is an option.\n\n\
    Examples:\n  arcwise exact-cover --count pentominoes.dlx\n  \
    printf 'a b | x\\na x:red\\nb x:red\\nb x:blue\\n' | arcwise exact-cover")]
pub struct Args {
    /// The problem; none, or -, is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    file: PathBuf,
    /// Print every solution, with an empty line between them
    #[arg(long, group = "several")]
    all: bool,
    /// Print the number of solutions: N, or N+ if the limit N was reached
    #[arg(long, group = "several")]
    count: bool,
    /// With --all or --count, stop at this many solutions [default: 0, which is no limit]
    #[arg(long, value_name = "N", requires = "several")]
    limit: Option<u64>,
    /// How to print the answer
    #[arg(long, value_name = "NAME", default_value = "line")]
    format: CountFormat,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    run: RunOptions,
}

/// A problem that is ready to search.
struct Loaded {
    problem: ExactCover,
    model: Model,
    solver: Solver,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    if args.all || args.count {
        require_complete(&*args.search.strategy, if args.all { "--all" } else { "--count" })?;
    }
    let output = args.run.open_output(std::slice::from_ref(&args.file))?;
    let file = File::read(&args.file)?;
    let deadline = Deadline::after(args.search.timeout);
    let most = if args.all || args.count { args.limit.unwrap_or(0) } else { 1 };
    let limits = Limits::NONE.with_deadline(deadline).with_solutions(most);
    let loaded = load_in_time(file, Arc::clone(&args.search.strategy), deadline)?;
    let exit = match args.count {
        true => count(&args, loaded.as_ref(), &limits, &output)?,
        false => list(&args, loaded.as_ref(), &limits, &output)?,
    };
    // Freeing a large model takes longer than the system does to reclaim it.
    std::mem::forget(loaded);
    output.finish().map(|()| exit)
}

/// `None` if time runs out. Parsing knows no deadline, so it has a thread that can be left behind.
fn load_in_time(
    file: File,
    strategy: Arc<dyn Strategy>,
    deadline: Deadline,
) -> anyhow::Result<Option<Loaded>> {
    let Some(time) = deadline.remaining() else { return load(file, &*strategy, deadline) };
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(load(file, &*strategy, deadline)).is_ok())?;
    match receiver.recv_timeout(time) {
        Err(mpsc::RecvTimeoutError::Timeout) => Ok(None),
        received => received?,
    }
}

fn load(file: File, strategy: &dyn Strategy, deadline: Deadline) -> anyhow::Result<Option<Loaded>> {
    let problem = file.parse()?;
    drop(file);
    let model = problem.model();
    match Solver::compile(&model, strategy, deadline) {
        Ok(solver) => Ok(Some(Loaded { problem, model, solver })),
        Err(CompileError::OutOfTime) => Ok(None),
        Err(reason) => anyhow::bail!("{} cannot run this problem: {reason}", strategy.name()),
    }
}

fn count(
    args: &Args,
    loaded: Option<&Loaded>,
    limits: &Limits,
    output: &Output,
) -> anyhow::Result<Exit> {
    let spinner = if args.run.quiet { Meter::default() } else { Meter::new(None) };
    spinner.update(0, "counting");
    let outcome = loaded.and_then(|it| it.solver.count_batch(&[Givens::NONE], limits).pop());
    spinner.clear();
    let (status, count) = outcome.map_or((Status::OutOfTime, 0), |it| (it.status, it.solutions));
    let [mut record, _] = output.framing(&args.format.header(), b"");
    args.format.write((status, count), &mut record);
    output.write(&record)?;
    Ok(if status.gave_up() { Exit::Timeout } else { Exit::Success })
}

fn list(
    args: &Args,
    loaded: Option<&Loaded>,
    limits: &Limits,
    output: &Output,
) -> anyhow::Result<Exit> {
    let mut listing = Listing::new(output, args.format);
    let (mut status, mut count) = (Status::OutOfTime, 0);
    if let Some(Loaded { problem, model, solver }) = loaded {
        let (mut written, mut verdict) = (Ok(()), Ok(()));
        let outcome = arcwise_solve::searcher(solver).search(Givens::NONE, limits, &mut |values| {
            // A check reads the whole matrix, which would dwarf the search if every solution had one.
            if count == 0 {
                verdict = model.check(Givens::NONE, values);
            }
            if verdict.is_ok() {
                let options =
                    problem.chosen(values).into_iter().filter_map(|it| problem.option(it));
                written = listing.solution(&options.collect::<Vec<_>>());
                count += 1;
            }
            let goes_on = verdict.is_ok() && written.is_ok();
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        if let Err(fault) = verdict {
            let name = args.search.strategy.name();
            console::say(format_args!("arcwise: {name} gave a wrong answer: {fault}"));
            return Ok(Exit::WrongAnswer);
        }
        status = outcome.status;
    }
    let (word, exit) = match status {
        Status::Inconclusive => (Some("unknown"), Exit::Timeout),
        _ if status.gave_up() => (Some("timeout"), Exit::Timeout),
        _ if count == 0 => (Some("unsolvable"), Exit::NoSolution),
        _ => (None, Exit::Success),
    };
    word.inspect(|word| listing.status(word));
    listing.flush()?;
    if args.all && status == Status::Stopped && !args.run.quiet {
        console::say(format_args!("arcwise: stopped at the limit of {count}; there may be more"));
    }
    Ok(exit)
}
