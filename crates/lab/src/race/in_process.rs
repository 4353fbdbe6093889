//! A strategy as an entrant.

use super::budget::Budget;
use super::entrant::{Entrant, TURN, Track};
use super::referee::Referee;
use crate::Workload;
use crate::machine::{nanoseconds, processor_time};
use crate::record::{Answer, Attempts};
use arcwise_core::{
    BatchSink, CompileError, Deadline, Givens, Limits, Outcome, Plan, Searcher, Sink, Strategy,
};
use std::cell::OnceCell;
use std::collections::hash_map::{Entry, HashMap};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

/// Enough to keep vector lanes full, and few enough that the solutions stay in the cache.
const MOST_PUZZLES_IN_A_TURN: usize = 2048;
const WARM_UP: Duration = Duration::from_millis(10);
/// With more models than this, plans are dropped after each turn and compiled again.
const MOST_PLANS_KEPT: usize = 8;
/// Puzzles quicker than this are repeated with no time limit, whose clock would slow them.
const QUICK: Duration = Duration::from_micros(20);

pub(super) struct InProcess<'a> {
    strategy: &'a dyn Strategy,
    /// By model.
    plans: Vec<OnceCell<Box<dyn Plan>>>,
    models: Vec<Acquaintance>,
    is_warm: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Acquaintance {
    New,
    Compiled,
    Declined,
}

impl<'a> InProcess<'a> {
    pub fn new(strategy: &'a dyn Strategy, workload: &Workload) -> Self {
        let count = workload.model_count();
        let plans = std::iter::repeat_with(OnceCell::new).take(count).collect();
        Self { strategy, plans, models: vec![Acquaintance::New; count], is_warm: false }
    }

    /// Runs one turn, in which a panic is the strategy's failure and not the race's.
    fn guarded<T>(&mut self, turn: impl FnOnce(&mut Self) -> T) -> Result<T, String> {
        let result = catch_unwind(AssertUnwindSafe(|| turn(self)));
        if self.plans.len() > MOST_PLANS_KEPT {
            self.plans.fill_with(OnceCell::new);
        }
        result.map_err(|panic| {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let message = owned.or(panic.downcast_ref::<&str>().copied());
            format!("it panicked: {}", message.unwrap_or("no message"))
        })
    }

    fn attempt_each(
        &mut self,
        puzzles: &[usize],
        budget: &mut Budget,
        track: &mut Track<'_>,
    ) -> Attempts {
        let (workload, turn_end) = (track.workload, Deadline::after(TURN));
        let mut attempts = Attempts::default();
        let mut searchers = HashMap::new();
        for &puzzle in puzzles.iter().take(MOST_PUZZLES_IN_A_TURN) {
            let is_over = turn_end.has_passed() || budget.room() <= 0.0 || (track.should_stop)();
            if is_over && !attempts.puzzles.is_empty() {
                break;
            }
            let model = workload.model_index(puzzle);
            if self.models[model] == Acquaintance::Declined {
                attempts.push(puzzle, Answer::Declined, Duration::ZERO);
                continue;
            }
            let allowed = budget.allow(track.timeout);
            let mut setup = Duration::ZERO;
            let searcher = match searchers.entry(model) {
                Entry::Occupied(entry) => Ok(entry.into_mut()),
                Entry::Vacant(entry) => {
                    let start = Instant::now();
                    let opened = open(self.strategy, &self.plans, workload, puzzle, allowed);
                    setup = start.elapsed();
                    opened.map(|searcher| entry.insert(searcher))
                }
            };
            let (answer, time) = match searcher {
                Ok(searcher) => {
                    if std::mem::replace(&mut self.models[model], Acquaintance::Compiled)
                        == Acquaintance::New
                    {
                        attempts.setup_nanoseconds += nanoseconds(setup);
                    }
                    if !std::mem::replace(&mut self.is_warm, true) {
                        warm_up(&mut **searcher, puzzles, track);
                    }
                    measure(
                        &mut **searcher,
                        puzzle,
                        allowed.saturating_sub(setup),
                        &mut attempts,
                        track,
                    )
                }
                Err(CompileError::OutOfTime) => (Answer::Timeout, setup),
                Err(reason) => {
                    self.models[model] = Acquaintance::Declined;
                    track.declined(reason.to_string());
                    (Answer::Declined, Duration::ZERO)
                }
            };
            if answer == Answer::Timeout && allowed < track.timeout {
                // The budget cut it short, so it says nothing about the time-out.
                budget.close_first_pass();
                break;
            }
            let compiles_again = self.plans.len() > MOST_PLANS_KEPT;
            let cost = if compiles_again { setup + time } else { time };
            budget.reserve(1, if answer.is_given() { cost } else { Duration::ZERO });
            attempts.push(puzzle, answer, time);
        }
        attempts
    }

    fn repeat_each_model(
        &self,
        puzzles: &[usize],
        expected: Duration,
        budget: &Budget,
        track: &mut Track<'_>,
    ) -> (Vec<Answer>, Duration) {
        let workload = track.workload;
        let is_quick = expected < QUICK.saturating_mul(puzzles.len() as u32);
        // Twice the time-out, so that noise does not fail a puzzle that only just passed.
        let allowed = track.timeout.saturating_mul(2).min(budget.left());
        let limits =
            Limits::NONE.with_solutions(track.limit).with_time((!is_quick).then_some(allowed));
        let mut places = Vec::from_iter(0..puzzles.len());
        let model_at = |place: &usize| workload.model_index(puzzles[*place]);
        places.sort_by_key(model_at);
        let (mut answers, mut time) = (vec![Answer::Timeout; puzzles.len()], Duration::ZERO);
        for places in places.chunk_by(|left, right| model_at(left) == model_at(right)) {
            let batch: Vec<_> = places.iter().map(|&place| puzzles[place]).collect();
            let Ok(mut searcher) = open(self.strategy, &self.plans, workload, batch[0], allowed)
            else {
                break;
            };
            time += time_batch(&mut *searcher, &batch, &limits, workload, &mut track.referee);
            places.iter().zip(track.answers()).for_each(|(&place, answer)| answers[place] = answer);
        }
        (answers, time)
    }
}

impl Entrant for InProcess<'_> {
    fn attempt(
        &mut self,
        puzzles: &[usize],
        budget: &mut Budget,
        track: &mut Track<'_>,
    ) -> Result<Attempts, String> {
        let (start, worked_before) = (Instant::now(), processor_time());
        let mut attempts = self.guarded(|this| this.attempt_each(puzzles, budget, track))?;
        let worked =
            processor_time().zip(worked_before).map(|(now, before)| now.saturating_sub(before));
        let turn = start.elapsed();
        attempts.turn_nanoseconds = nanoseconds(turn);
        attempts.waiting_nanoseconds = nanoseconds(turn.saturating_sub(worked.unwrap_or(turn)));
        Ok(attempts)
    }

    fn repeat(
        &mut self,
        puzzles: &[usize],
        expected: Duration,
        budget: &Budget,
        track: &mut Track<'_>,
    ) -> Result<(Vec<Answer>, Duration), String> {
        self.guarded(|this| this.repeat_each_model(puzzles, expected, budget, track))
    }
}

/// A new searcher for the model of `puzzle`, so that no run gains from what an earlier one learnt.
fn open<'plan>(
    strategy: &dyn Strategy,
    plans: &'plan [OnceCell<Box<dyn Plan>>],
    workload: &Workload,
    puzzle: usize,
    allowed: Duration,
) -> Result<Box<dyn Searcher + 'plan>, CompileError> {
    let kept = &plans[workload.model_index(puzzle)];
    if let Some(plan) = kept.get() {
        return Ok(plan.searcher());
    }
    let plan = strategy.compile(workload.model(puzzle), Deadline::after(allowed))?;
    Ok(kept.get_or_init(|| plan).searcher())
}

/// Brings the code into the caches. It takes the puzzles that are due last, so that the branch
/// predictor does not learn the next ones.
fn warm_up(searcher: &mut dyn Searcher, puzzles: &[usize], track: &Track<'_>) {
    let (workload, end) = (track.workload, Deadline::after(WARM_UP.min(track.timeout)));
    let model = workload.model_index(puzzles[0]);
    let alike = puzzles.iter().rev().filter(|&&puzzle| workload.model_index(puzzle) == model);
    for &puzzle in alike.take_while(|_| !end.has_passed()) {
        let limits = Limits::NONE.with_solutions(track.limit).with_time(end.remaining());
        let ignore = &mut |_: &[i64]| ControlFlow::Continue(());
        search(searcher, workload, puzzle, workload.givens(puzzle), &limits, ignore);
    }
}

/// Times one puzzle alone, and adds the strategy's counters to `attempts`.
fn measure(
    searcher: &mut dyn Searcher,
    puzzle: usize,
    allowed: Duration,
    attempts: &mut Attempts,
    track: &mut Track<'_>,
) -> (Answer, Duration) {
    let workload = track.workload;
    let limits = Limits::NONE.with_solutions(track.limit).with_time(allowed);
    // A copy is in the cache, as a puzzle that has just been read would be.
    let bytes = workload.givens(puzzle).bytes().to_vec();
    let givens = Givens::from_bytes(&bytes).with_domains(workload.givens(puzzle).domains());
    let mut statistics = Default::default();
    let time = track.referee.watch(&[puzzle], |referee| {
        let sink = &mut |values: &[i64]| referee.solution(0, values);
        let outcome = search(searcher, workload, puzzle, givens, &limits, sink);
        statistics = outcome.statistics;
        referee.finish(0, outcome);
    });
    statistics.iter().for_each(|(name, amount)| attempts.count(name, amount));
    match track.answers()[0] {
        answer if answer.is_given() && time > allowed => (Answer::Timeout, time),
        answer => (answer, time),
    }
}

/// Times puzzles of one model together.
fn time_batch(
    searcher: &mut dyn Searcher,
    puzzles: &[usize],
    limits: &Limits,
    workload: &Workload,
    referee: &mut Referee<'_>,
) -> Duration {
    let scattered = puzzles.iter().map(|&puzzle| workload.givens(puzzle));
    // Side by side in the cache, as puzzles that have just been read would be.
    let bytes = scattered.clone().map(Givens::bytes).collect::<Vec<_>>().concat();
    let mut start = 0;
    let batch: Vec<_> = scattered
        .map(|givens| {
            let own = &bytes[start..][..givens.bytes().len()];
            start += own.len();
            Givens::from_bytes(own).with_domains(givens.domains())
        })
        .collect();
    referee.watch(puzzles, |referee| {
        if workload.model(puzzles[0]).objective().is_none() {
            return searcher.search_batch(&batch, limits, referee);
        }
        for (place, (&puzzle, &givens)) in puzzles.iter().zip(&batch).enumerate() {
            let sink = &mut |values: &[i64]| referee.solution(place, values);
            let outcome = search(searcher, workload, puzzle, givens, limits, sink);
            referee.finish(place, outcome);
        }
    })
}

fn search(
    searcher: &mut dyn Searcher,
    workload: &Workload,
    puzzle: usize,
    givens: Givens<'_>,
    limits: &Limits,
    sink: &mut Sink<'_>,
) -> Outcome {
    match workload.model(puzzle).objective() {
        Some(objective) => searcher.optimize(objective, givens, &limits.with_solutions(0), sink),
        None => searcher.search(givens, limits, sink),
    }
}
