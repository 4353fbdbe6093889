//! `arcwise exact-cover`.

mod file;
mod listing;

pub use file::File;

use crate::console::{self, Meter};
use crate::exit::Exit;
use crate::options::{RowFormat, RunOptions, SearchOptions, require_complete};
use crate::output::Output;
use crate::shard::Shard;
use crate::shared::counting::{self, Counts};
use arcwise::exact_cover::ExactCover;
use arcwise::{CompileError, Deadline, Givens, Limits, Model, Solver, Status, Strategy};
use arcwise_solve::{Crew, Lead, stop_if};
use listing::Listing;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;

/// Solve an exact-cover problem in Knuth's format
#[derive(clap::Args)]
#[command(after_help = "The first line has the primary items, then | and the secondary ones. \
    Each other line is an option, and a solution is printed as its options.\n\n\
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
    /// With --count, count only the K-th of N parts of the search; the parts add up to the whole
    #[arg(long, value_name = "K/N", requires = "count", conflicts_with = "all")]
    part: Option<Shard>,
    /// How to print the answer
    #[arg(long, value_name = "NAME", default_value = "line")]
    format: RowFormat,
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
    let crew = Crew::new(args.run.threads());
    let _place = crew.occupy();
    let exit = match args.count {
        true => count(&args, loaded.as_ref(), &limits, &crew, &output)?,
        false => list(&args, loaded.as_ref(), &limits, &crew, &output)?,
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
    crew: &Crew,
    output: &Output,
) -> anyhow::Result<Exit> {
    let spinner = if args.run.quiet { Meter::default() } else { Meter::new(None) };
    spinner.update(0, "counting");
    let counted = loaded.and_then(|loaded| {
        let mut searcher = Lead::new(&loaded.solver, crew);
        Counts::of(&[Givens::NONE], args.part, limits, &mut searcher).0.pop()
    });
    spinner.clear();
    let (status, count) = counted.unwrap_or((Status::OutOfTime, 0));
    let [mut record, _] = output.framing(&counting::header(args.format), b"");
    counting::write(args.format, (status, count), &mut record);
    output.write(&record)?;
    Ok(if status.gave_up() { Exit::Timeout } else { Exit::Success })
}

fn list(
    args: &Args,
    loaded: Option<&Loaded>,
    limits: &Limits,
    crew: &Crew,
    output: &Output,
) -> anyhow::Result<Exit> {
    let mut listing = Listing::new(output, args.format);
    let (mut status, mut count) = (Status::OutOfTime, 0);
    if let Some(Loaded { problem, model, solver }) = loaded {
        let (mut written, verdict) = (Ok(()), OnceLock::new());
        let (mut options, verdict) = (Vec::new(), &verdict);
        let render = move |values: &[i64], out: &mut Vec<u8>| {
            // A check reads the whole matrix, which would dwarf the search if every solution had one.
            verdict.get_or_init(|| model.check(Givens::NONE, values));
            options.clear();
            options.extend(problem.chosen(values).into_iter().filter_map(|it| problem.option(it)));
            listing::render(args.format, &options, out);
        };
        let outcome = Lead::new(solver, crew).list(Givens::NONE, limits, render, |text| {
            stop_if(matches!(verdict.get(), Some(Err(_))))?;
            written = listing.solution(text);
            count += 1;
            stop_if(written.is_err())
        });
        written?;
        if let Some(Err(fault)) = verdict.get() {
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
