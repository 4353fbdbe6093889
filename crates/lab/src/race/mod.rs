//! Setting up a race.
//!
//! A race has two stages. In the *first pass* each solver meets the puzzles one at a time, for as
//! long as its budget allows: that gives the answers, the time-outs and the latencies. In each
//! *run* it then solves those that it answered again, in batches: that gives the throughput.

mod budget;
mod entrant;
mod entry;
mod execution;
mod external;
mod in_process;
mod journal;
mod lane;
mod measure;
mod order;
mod referee;
mod schedule;
mod trial;

pub use external::{External, LineFormat};
pub use schedule::Progress;

use crate::machine::{Build, Machine};
use crate::record::{Header, Input, Options, Shard, VERSION};
use crate::{MiniZincSolver, Results, Suite, Workload};
use arcwise_core::Strategy;
use budget::Budget;
use entrant::Track;
use entry::{Entry, Field};
use journal::{Journal, Store};
use lane::Lane;
use schedule::Schedule;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::time::{Duration, SystemTime};

const DEFAULT_BUDGET: Duration = Duration::from_secs(5);
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1);
const SUITE_TIMEOUT: Duration = Duration::from_secs(10);
/// The default budget has room for this many time-outs, however long they are.
const TIMEOUTS_IN_A_BUDGET: u32 = 5;

/// Solvers to compare on a workload, and how. They take turns on the calling thread.
#[must_use]
pub struct Race<'a> {
    workload: &'a Workload,
    suite: Option<&'a Suite>,
    is_free_search: bool,
    entries: Vec<Entry<'a>>,
    limit: u64,
    runs: usize,
    timeout: Option<Duration>,
    budget: Option<Duration>,
    shard: Shard,
    store: Store<'a>,
    on_progress: Box<dyn FnMut(Progress<'_>) + 'a>,
    should_stop: Box<dyn Fn() -> bool + 'a>,
}

impl<'a> Race<'a> {
    /// A race with no solvers yet.
    pub fn new(workload: &'a Workload) -> Self {
        Self {
            workload,
            suite: None,
            is_free_search: false,
            entries: Vec::new(),
            limit: 2,
            runs: 3,
            timeout: None,
            budget: None,
            shard: Shard { index: 1, count: 1 },
            store: Store::Nowhere,
            on_progress: Box::new(|_| {}),
            should_stop: Box::new(|| false),
        }
    }

    /// A race in which every solver meets each instance once, for ten seconds, to find a solution
    /// or the optimum. `is_free_search` lets the solvers of MiniZinc ignore search annotations.
    #[doc(hidden)]
    pub fn of_suite(suite: &'a Suite, is_free_search: bool) -> Self {
        let race = Self { suite: Some(suite), is_free_search, ..Self::new(&suite.workload) };
        race.limit(1).runs(0).timeout(SUITE_TIMEOUT).budget(Duration::MAX)
    }

    /// Enters a strategy.
    pub fn strategy(self, strategy: &'a dyn Strategy) -> Self {
        self.strategy_as(strategy.name(), strategy)
    }

    /// Enters a strategy under another name than its own, so that two configurations of one can
    /// race.
    pub fn strategy_as(mut self, name: impl Into<String>, strategy: &'a dyn Strategy) -> Self {
        self.entries.push(Entry::Strategy(name.into(), strategy));
        self
    }

    /// Enters a solver of MiniZinc's in a race [of a suite](Self::of_suite).
    #[doc(hidden)]
    pub fn minizinc(mut self, solver: MiniZincSolver) -> Self {
        self.entries.push(Entry::MiniZinc(solver));
        self
    }

    /// Enters each of `strategies`.
    pub fn strategies(self, strategies: &'a [Box<dyn Strategy>]) -> Self {
        strategies.iter().fold(self, |race, strategy| race.strategy(strategy.as_ref()))
    }

    /// Enters another program, which reads puzzles and prints solutions in `format`.
    pub fn external(mut self, external: External, format: &'a dyn LineFormat) -> Self {
        self.entries.push(Entry::External(external, format));
        self
    }

    /// Stops each search at this many solutions. The default is 2, and 0 is no limit.
    pub fn limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// How many timed runs follow the first pass. The default is 3.
    pub fn runs(self, runs: usize) -> Self {
        Self { runs, ..self }
    }

    /// The time for one puzzle, set-up included. The default is a second, or an equal share of
    /// the budget if that is more.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Each solver's total time; [`Duration::MAX`] is no limit. The default is five seconds, or
    /// five times the time-out if that is more.
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// Takes only the `index`-th, from 1, of `count` contiguous parts of the workload.
    pub fn shard(self, index: usize, count: usize) -> Self {
        Self { shard: Shard { index, count }, ..self }
    }

    /// Writes the results as JSON Lines, and flushes them after each turn.
    pub fn save(self, writer: impl Write + 'a) -> Self {
        Self { store: Store::New(Box::new(writer)), ..self }
    }

    /// Goes on from the results that an unfinished race [saved](Self::save) in `file`, and adds to
    /// them. It must be open for reading and writing, and may be empty.
    pub fn resume(self, file: File) -> Self {
        Self { store: Store::Resumed(file), ..self }
    }

    /// Calls `show` before each turn, outside the timing.
    pub fn on_progress(self, show: impl FnMut(Progress<'_>) + 'a) -> Self {
        Self { on_progress: Box::new(show), ..self }
    }

    /// Ends the race early, with what it has measured, once `should_stop` returns true.
    pub fn stop_when(self, should_stop: impl Fn() -> bool + 'a) -> Self {
        Self { should_stop: Box::new(should_stop), ..self }
    }

    /// Runs the race. A solver that crashes or errs is a result, not an error.
    ///
    /// # Errors
    /// If saving fails, two solvers have one name, there is no such shard, or the file to resume
    /// is of another race.
    pub fn run(self) -> io::Result<Results> {
        let (timeout, budget) = self.time_limits();
        let header = self.header(timeout, budget);
        let mut names = HashSet::new();
        let refuse = |message| Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        if let Some(twice) = header.solvers.iter().find(|solver| !names.insert(&solver.name)) {
            return refuse(format!("two solvers are called {:?}", twice.name));
        }
        if !self.shard.exists() {
            return refuse(format!("there is no shard {}", self.shard));
        }
        if self.limit != 1 && header.solvers.iter().any(|solver| solver.minizinc.is_some()) {
            return refuse("the solvers of MiniZinc race only with a limit of 1".to_owned());
        }
        let Self { workload, suite, is_free_search, .. } = self;
        let field = Field { workload, suite, is_free_search, latest: Default::default() };
        let lanes = self
            .entries
            .into_iter()
            .map(|entry| Ok(Lane::new(entry.enter(&field)?, Budget::new(budget, self.runs))));
        let lanes = match lanes.collect() {
            Ok(lanes) => lanes,
            Err(reason) => return refuse(reason),
        };
        let timer_cost = Duration::from_nanos(header.machine.timer_nanoseconds);
        let track = Track::new(workload, self.limit, timeout, timer_cost, self.should_stop);
        let journal = Journal::open(header, self.store)?;
        let part = Schedule::new(journal, track, lanes, self.on_progress)?.run()?;
        Ok(Results { parts: vec![part], is_fresh: true })
    }

    /// The time-out and the budget. Neither depends on the shard, so that shards can be merged.
    fn time_limits(&self) -> (Duration, Duration) {
        let budget = self.budget.unwrap_or_else(|| {
            let timeout = self.timeout.unwrap_or_default();
            DEFAULT_BUDGET.max(timeout.saturating_mul(TIMEOUTS_IN_A_BUDGET))
        });
        let timeout = self.timeout.unwrap_or_else(|| {
            let shared = if budget == Duration::MAX { DEFAULT_BUDGET } else { budget };
            let puzzles = u32::try_from(self.workload.len().max(1)).unwrap_or(u32::MAX);
            DEFAULT_TIMEOUT.max(shared / puzzles)
        });
        (timeout.min(budget), budget)
    }

    fn header(&self, timeout: Duration, budget: Duration) -> Header {
        Header {
            version: VERSION,
            started: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs()),
            machine: Machine::current(),
            build: Build::current(),
            input: Input {
                name: self.workload.name().to_owned(),
                hash: self.workload.hash(),
                puzzles: self.workload.len(),
            },
            shard: self.shard,
            options: Options {
                limit: self.limit,
                timeout_seconds: timeout.as_secs_f64(),
                budget_seconds: (budget != Duration::MAX).then_some(budget.as_secs_f64()),
                runs: self.runs,
                shuffle: self.workload.shuffle_seed(),
                suite: self.suite.is_some(),
                free_search: self.is_free_search,
            },
            solvers: self.entries.iter().map(Entry::describe).collect(),
        }
    }
}
