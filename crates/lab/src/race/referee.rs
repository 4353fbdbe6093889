//! Timing a search, and checking what it found while the clock is stopped.

use crate::Workload;
use crate::answer::{Answer, Goal};
use crate::detail::Detail;
use arcwise_core::{BatchSink, Objective, Outcome, Status};
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The values that wait to be checked. A search that finds more is paused while they are.
const MOST_WAITING_VALUES: usize = 1 << 20;

/// The sink of every search. During one it only copies solutions.
pub(super) struct Referee<'a> {
    workload: &'a Workload,
    limit: u64,
    timer_cost: Duration,
    start: Instant,
    paused: Duration,
    trace: Option<Trace>,
    watched: Vec<Watched>,
    waiting_values: Vec<i64>,
    /// For each solution that waits, its place in `watched` and its length.
    waiting: Vec<(usize, usize)>,
    /// The place and the hash of every solution of this search, to find any that came twice.
    seen: Vec<(usize, u64)>,
    /// For each puzzle of the workload, the hash of a solution that has passed. Most solutions
    /// come again from each solver in each run, and checking one costs more than finding it.
    passed: Vec<Option<u64>>,
    hasher: RandomState,
}

struct Trace {
    objective: Option<Objective>,
    allowed: Duration,
    detail: Detail,
}

#[derive(Default)]
struct Watched {
    puzzle: usize,
    solutions: u64,
    objective_value: Option<i64>,
    ending: Option<(Status, u64)>,
    fault: Option<String>,
}

impl<'a> Referee<'a> {
    pub fn new(workload: &'a Workload, limit: u64, timer_cost: Duration) -> Self {
        Self {
            workload,
            limit,
            timer_cost,
            start: Instant::now(),
            paused: Duration::ZERO,
            trace: None,
            watched: Vec::new(),
            // Filled, so that no solver pays for the first touch of its pages.
            waiting_values: vec![1; MOST_WAITING_VALUES],
            waiting: Vec::with_capacity(1 << 14),
            seen: Vec::new(),
            passed: vec![None; workload.len()],
            hasher: RandomState::new(),
        }
    }

    /// Times `search`, which reports on `puzzles` by their places in that list.
    pub fn watch(&mut self, puzzles: &[usize], search: impl FnOnce(&mut Self)) -> Duration {
        self.time_search(puzzles, None, search)
    }

    /// Times `search` on one puzzle, and notes when the solutions come, up to `allowed`.
    pub fn watch_closely(
        &mut self,
        puzzle: usize,
        allowed: Duration,
        search: impl FnOnce(&mut Self),
    ) -> (Duration, Detail) {
        let objective = self.workload.model(puzzle).objective();
        let detail = Detail { puzzle, goal: objective.map(Goal::of), ..Detail::default() };
        let time = self.time_search(&[puzzle], Some(Trace { objective, allowed, detail }), search);
        (time, self.trace.take().map(|trace| trace.detail).unwrap_or_default())
    }

    fn time_search(
        &mut self,
        puzzles: &[usize],
        trace: Option<Trace>,
        search: impl FnOnce(&mut Self),
    ) -> Duration {
        self.watched.clear();
        self.watched.extend(puzzles.iter().map(|&puzzle| Watched { puzzle, ..Watched::default() }));
        self.waiting_values.clear();
        self.waiting.clear();
        self.seen.clear();
        self.paused = Duration::ZERO;
        self.trace = trace;
        self.start = Instant::now();
        search(self);
        self.time()
    }

    fn time(&self) -> Duration {
        self.start.elapsed().saturating_sub(self.paused + self.timer_cost)
    }

    fn trace(&mut self, values: &[i64]) {
        // Reading the clock for each solution of a count would slow it.
        let is_news = |it: &Trace| it.objective.is_some() || it.detail.first_nanoseconds.is_none();
        let Some(time) = self.trace.as_ref().filter(|it| is_news(it)).map(|_| self.time()) else {
            return;
        };
        self.paused += self.timer_cost;
        if let Some(trace) = self.trace.as_mut().filter(|trace| time <= trace.allowed) {
            let value = trace.objective.and_then(|goal| values.get(goal.var().index()));
            trace.detail.found(time, value.copied());
        }
    }

    /// Each puzzle of the last search with its answer, or with what is wrong with that.
    pub fn verdicts(&mut self) -> Vec<(usize, Result<Answer, String>)> {
        self.check_waiting();
        self.seen.sort_unstable();
        for pair in self.seen.windows(2).filter(|pair| pair[0] == pair[1]) {
            self.watched[pair[0].0].fault.get_or_insert("it gave the same solution twice".into());
        }
        self.watched.iter().map(|watched| (watched.puzzle, self.verdict(watched))).collect()
    }

    fn check_waiting(&mut self) {
        let mut rest = &self.waiting_values[..];
        for (place, length) in self.waiting.drain(..) {
            let solution;
            (solution, rest) = rest.split_at(length);
            let watched = &mut self.watched[place];
            let (model, givens) =
                (self.workload.model(watched.puzzle), self.workload.givens(watched.puzzle));
            let hash = self.hasher.hash_one(solution);
            self.seen.push((place, hash));
            watched.solutions += 1;
            watched.objective_value =
                model.objective().and_then(|goal| solution.get(goal.var().index()).copied());
            if self.passed[watched.puzzle] != Some(hash) {
                match model.check(givens, solution) {
                    Ok(()) => self.passed[watched.puzzle] = Some(hash),
                    Err(violation) => watched.fault = Some(format!("in its solution, {violation}")),
                }
            }
        }
        self.waiting_values.clear();
    }

    fn verdict(&self, watched: &Watched) -> Result<Answer, String> {
        if let Some(fault) = &watched.fault {
            return Err(fault.clone());
        }
        let (status, claimed) = watched.ending.ok_or("it did not say how the search ended")?;
        let found = watched.solutions;
        let objective = self.workload.model(watched.puzzle).objective();
        let limit = Some(self.limit).filter(|&limit| limit > 0 && objective.is_none());
        if status.gave_up() {
            Ok(Answer::Timeout)
        } else if claimed != found {
            Err(format!("it counted {claimed} but gave {}", Answer::Count(found)))
        } else if limit.is_some_and(|limit| found > limit) {
            Err(format!("it went past the limit, to {}", Answer::Count(found)))
        } else if status == Status::Stopped && limit != Some(found) {
            Err(format!("it stopped early, with {}", Answer::Count(found)))
        } else {
            let best = objective.map(Goal::of).zip(watched.objective_value);
            Ok(best.map_or(Answer::Count(found), |(goal, value)| goal.optimum(value)))
        }
    }
}

impl BatchSink for Referee<'_> {
    fn solution(&mut self, place: usize, values: &[i64]) -> ControlFlow<()> {
        assert!(place < self.watched.len(), "a solution for a puzzle that is not in the batch");
        if self.trace.is_some() {
            self.trace(values);
        }
        if self.waiting_values.len() + values.len() > MOST_WAITING_VALUES {
            let start = Instant::now();
            self.check_waiting();
            self.paused += start.elapsed();
        }
        self.waiting_values.extend_from_slice(values);
        self.waiting.push((place, values.len()));
        ControlFlow::Continue(())
    }

    fn finish(&mut self, place: usize, outcome: Outcome) {
        self.watched[place].ending = Some((outcome.status, outcome.solutions));
    }
}
