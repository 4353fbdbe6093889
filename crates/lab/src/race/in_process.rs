//! A strategy as an entrant.

use super::budget::Budget;
use super::entrant::{Entrant, TURN, Track, catch_panic};
use super::measure::{is_detailed, measure, time_batch, warm_up};
use crate::Workload;
use crate::answer::Answer;
use crate::detail::{Detail, IncidentKind};
use crate::machine::{Load, nanoseconds};
use crate::record::Attempts;
use arcwise_core::{CompileError, Deadline, Limits, Plan, Searcher, Strategy};
use std::cell::OnceCell;
use std::collections::hash_map::{Entry, HashMap};
use std::time::{Duration, Instant};

/// Enough to keep vector lanes full, and few enough that the solutions stay in the cache.
const MOST_PUZZLES_IN_A_TURN: usize = 2048;
/// With more models than this, plans are dropped after each turn and compiled again.
const MOST_PLANS_KEPT: usize = 8;
/// Puzzles quicker than this are repeated with no time limit, whose clock would slow them.
const QUICK: Duration = Duration::from_micros(20);

pub(super) struct StrategyEntrant<'a> {
    strategy: &'a dyn Strategy,
    /// By model.
    plans: Vec<OnceCell<Box<dyn Plan>>>,
    models: Vec<ModelState>,
    is_warm: bool,
    /// The puzzle in hand, during the first pass.
    current: Option<usize>,
}

#[derive(Clone, PartialEq)]
enum ModelState {
    New,
    Compiled,
    Declined(String),
}

impl<'a> StrategyEntrant<'a> {
    pub fn new(strategy: &'a dyn Strategy, workload: &Workload) -> Self {
        let count = workload.model_count();
        let plans = std::iter::repeat_with(OnceCell::new).take(count).collect();
        Self {
            strategy,
            plans,
            models: vec![ModelState::New; count],
            is_warm: false,
            current: None,
        }
    }

    /// Runs one turn.
    fn guarded<T>(&mut self, turn: impl FnOnce(&mut Self) -> T) -> Result<T, String> {
        let result = catch_panic(|| turn(self));
        if self.plans.len() > MOST_PLANS_KEPT {
            self.plans.fill_with(OnceCell::new);
        }
        result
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
            if let ModelState::Declined(reason) = &self.models[model] {
                attempts.push(puzzle, Answer::Declined, Duration::ZERO);
                attempts.details.extend(refusal(workload, puzzle, reason));
                continue;
            }
            self.current = Some(puzzle);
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
            let (answer, time, mut detail) = match searcher {
                Ok(searcher) => {
                    if std::mem::replace(&mut self.models[model], ModelState::Compiled)
                        == ModelState::New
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
                Err(CompileError::OutOfTime) => (Answer::Timeout, setup, None),
                Err(reason) => {
                    self.models[model] = ModelState::Declined(reason.to_string());
                    track.declined(reason.to_string());
                    (
                        Answer::Declined,
                        Duration::ZERO,
                        refusal(workload, puzzle, &reason.to_string()),
                    )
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
            if let Some(detail) = detail.as_mut().filter(|_| workload.is_whole_model(puzzle)) {
                detail.setup_nanoseconds = Some(nanoseconds(setup));
            }
            attempts.details.extend(detail);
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

impl Entrant for StrategyEntrant<'_> {
    fn attempt(
        &mut self,
        puzzles: &[usize],
        budget: &mut Budget,
        track: &mut Track<'_>,
    ) -> Result<Attempts, String> {
        let (turn, load) =
            Load::of(|| self.guarded(|this| this.attempt_each(puzzles, budget, track)));
        let mut attempts = turn.map_err(|how| match self.current {
            Some(puzzle) => format!("{how} (on {})", track.workload.label(puzzle)),
            None => how,
        })?;
        attempts.turn_nanoseconds = nanoseconds(load.elapsed);
        attempts.waiting_nanoseconds = nanoseconds(load.waiting);
        Ok(attempts)
    }

    fn repeat(
        &mut self,
        puzzles: &[usize],
        expected: Duration,
        budget: &mut Budget,
        track: &mut Track<'_>,
    ) -> Result<(Vec<Answer>, Duration), String> {
        self.guarded(|this| this.repeat_each_model(puzzles, expected, budget, track))
    }
}

fn refusal(workload: &Workload, puzzle: usize, reason: &str) -> Option<Detail> {
    let incident = || Some(IncidentKind::Declined.with(reason));
    is_detailed(workload, puzzle).then(|| Detail {
        puzzle,
        incident: incident(),
        ..Detail::default()
    })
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
