//! The entrants of a suite. A turn is one instance, and whatever befalls a solver there, it goes
//! on to the next.

mod objective;
mod solver;
mod strategy;
mod transcript;

pub(super) use solver::MiniZincRunner;
pub(super) use strategy::{Latest, StrategyRunner};

use super::budget::Budget;
use super::entrant::{Entrant, Track};
use super::in_process::StrategyEntrant;
use crate::answer::Answer;
use crate::detail::{Detail, Incident, IncidentKind};
use crate::machine::{Load, nanoseconds};
use crate::record::Attempts;
use crate::suite::{Instance, Suite};
use std::time::Duration;

/// How long a solver may take to stop, once its time is up.
const GRACE: Duration = Duration::from_secs(1);

/// What one solver made of one instance.
pub(super) struct Trial {
    answer: Answer,
    /// From reading the FlatZinc to the answer.
    time: Duration,
    load: Load,
    detail: Detail,
}

impl From<Incident> for Trial {
    fn from(incident: Incident) -> Self {
        let detail = Detail { incident: Some(incident), ..Detail::default() };
        Self { answer: Answer::Declined, time: Duration::ZERO, load: Load::default(), detail }
    }
}

impl Trial {
    /// Keeps what was found before the crash.
    fn crashed(&mut self, how: impl ToString) {
        if self.answer == Answer::Timeout && self.detail.first_nanoseconds.is_none() {
            self.answer = Answer::Declined;
        }
        self.detail.incident = Some(IncidentKind::Crashed.with(how));
    }
}

/// Runs one solver on the instances that are FlatZinc or MiniZinc.
pub(super) trait Runner {
    /// Makes FlatZinc of instance number `puzzle`, which is not timed, and solves it.
    fn trial(&self, puzzle: usize, allowed: Duration, track: &mut Track<'_>) -> Trial;
}

pub(super) struct SuiteEntrant<'a> {
    pub suite: &'a Suite,
    pub runner: Box<dyn Runner + 'a>,
    /// For the instances that are not FlatZinc, if it is a strategy.
    pub in_process: Option<StrategyEntrant<'a>>,
}

impl<'a> SuiteEntrant<'a> {
    fn in_process_for(&mut self, puzzle: usize) -> Option<&mut StrategyEntrant<'a>> {
        let is_other = matches!(self.suite.instances[puzzle], Instance::Other(_));
        self.in_process.as_mut().filter(|_| is_other)
    }
}

impl Entrant for SuiteEntrant<'_> {
    fn attempt(
        &mut self,
        puzzles: &[usize],
        budget: &mut Budget,
        track: &mut Track<'_>,
    ) -> Result<Attempts, String> {
        let (puzzle, allowed) = (puzzles[0], budget.allow(track.timeout));
        let trial = match self.in_process_for(puzzle) {
            Some(entrant) => match entrant.attempt(&[puzzle], budget, track) {
                Ok(attempts) => return Ok(attempts),
                Err(how) => IncidentKind::Crashed.with(how).into(),
            },
            None => self.runner.trial(puzzle, allowed, track),
        };
        let Trial { answer, time, load, detail } = trial;
        let mut attempts = Attempts::default();
        let is_cut_short = answer == Answer::Timeout && allowed < track.timeout;
        if is_cut_short || (track.should_stop)() && !answer.is_given() {
            budget.close_first_pass();
            return Ok(attempts);
        }
        budget.settle_turn(time);
        budget.reserve(1, if answer.is_given() { time } else { Duration::ZERO });
        attempts.push(puzzle, answer, time);
        attempts.turn_nanoseconds = nanoseconds(load.elapsed);
        attempts.waiting_nanoseconds = nanoseconds(load.waiting);
        detail.counters.iter().for_each(|(name, &amount)| attempts.count(name, amount));
        attempts.details.push(Detail { puzzle, ..detail });
        Ok(attempts)
    }

    fn repeat(
        &mut self,
        puzzles: &[usize],
        expected: Duration,
        budget: &mut Budget,
        track: &mut Track<'_>,
    ) -> Result<(Vec<Answer>, Duration), String> {
        let (mut answers, mut time) = (Vec::new(), Duration::ZERO);
        for &puzzle in puzzles {
            let (answer, own_time) = match self.in_process_for(puzzle) {
                Some(entrant) => entrant.repeat(&[puzzle], expected, budget, track)?,
                None => {
                    let allowed = track.timeout.saturating_mul(2).min(budget.left());
                    let trial = self.runner.trial(puzzle, allowed, track);
                    (vec![trial.answer], trial.time)
                }
            };
            answers.extend(answer);
            time += own_time;
        }
        budget.settle_turn(time);
        Ok((answers, time))
    }
}
