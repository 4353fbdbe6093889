//! Another program as an entrant.
//!
//! A program that buffers its output looks just like one that is stuck. So it gets one puzzle,
//! then ever larger batches sized by its pace. If it stays silent too long it is killed and starts
//! again from one puzzle, and only a puzzle that it had to itself can count as a time-out.

use super::budget::Budget;
use super::entrant::{Entrant, TURN, Track};
use super::execution::{self, Ending, Execution, Patience};
use crate::answer::Answer;
use crate::machine::nanoseconds;
use crate::process::{last_words, quote};
use crate::record::{Attempts, Solver};
use arcwise_core::{BatchSink, Givens, Model, Outcome, Status};
use std::time::Duration;

const BATCH_GROWTH: usize = 4;
const LARGEST_BATCH: usize = 1 << 16;

/// How puzzles and solutions are written for an [`External`] solver, one on a line.
pub trait LineFormat {
    /// Appends the puzzle, and a newline, to `line`.
    fn write_puzzle(&self, model: &Model, givens: Givens<'_>, line: &mut Vec<u8>);

    /// A value for each variable of the model, or `None` if `line` is not a solution in form.
    fn read_solution(&self, model: &Model, line: &str) -> Option<Vec<i64>>;
}

/// A program to race.
///
/// It prints a line for each puzzle: at a limit of 1, a solution or `unsolvable`; otherwise the
/// number of solutions, which may end in `+`. It may also print `timeout` or `invalid`.
#[derive(Clone, Debug)]
pub struct External {
    name: String,
    program: String,
    arguments: Vec<String>,
}

impl External {
    /// The solver `name`, which is `program` run without a shell. An argument `{}` becomes the
    /// path of a file of puzzles; without one they come on standard input.
    pub fn new(
        name: impl Into<String>,
        program: impl Into<String>,
        arguments: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { name: name.into(), program: program.into(), arguments }
    }

    pub(super) fn describe(&self) -> Solver {
        let words = std::iter::once(&self.program).chain(&self.arguments);
        Solver { name: self.name.clone(), command: Some(words.cloned().collect()), minizinc: None }
    }
}

pub(super) struct ExternalEntrant<'a> {
    external: External,
    format: &'a dyn LineFormat,
    start_up: Option<Duration>,
    batch_size: usize,
    /// The time for one puzzle in the last batch, start-up aside.
    pace: Duration,
}

impl<'a> ExternalEntrant<'a> {
    pub fn new(external: External, format: &'a dyn LineFormat) -> Self {
        Self { external, format, start_up: None, batch_size: 1, pace: Duration::ZERO }
    }

    fn execute(
        &self,
        puzzles: &[usize],
        silence: Duration,
        total: Duration,
        track: &Track<'_>,
    ) -> Result<Execution, String> {
        let mut input = Vec::new();
        for &puzzle in puzzles {
            let (model, givens) = (track.workload.model(puzzle), track.workload.givens(puzzle));
            self.format.write_puzzle(model, givens, &mut input);
        }
        // Room for any 64-bit count, and for every value of a solution, many times over.
        let values = puzzles.iter().map(|&puzzle| track.workload.model(puzzle).domains().len() + 1);
        let output_bytes = 4096 + 32 * values.sum::<usize>() as u64;
        let patience = Patience { silence, total, output_bytes, should_stop: &track.should_stop };
        let External { program, arguments, .. } = &self.external;
        execution::execute(program, arguments, &input, &patience)
            .map_err(|error| format!("{program} could not be run: {error}"))
    }

    /// The time that the program takes on no puzzles. The first try is also its warm-up.
    fn time_start_up(&self, budget: &Budget, track: &Track<'_>) -> Result<Duration, String> {
        let allowed = track.timeout.min(budget.left() / 8);
        let mut quickest = Duration::MAX;
        for _ in 0..2 {
            match self.execute(&[], allowed, allowed, track)? {
                Execution { ending: Ending::Exited(_), time, .. } => quickest = quickest.min(time),
                _ => return Ok(Duration::ZERO),
            }
        }
        Ok(quickest)
    }

    /// An answer for each of `puzzles`, or for the first few if the program was killed.
    fn answers(
        &self,
        puzzles: &[usize],
        execution: &Execution,
        track: &mut Track<'_>,
    ) -> Result<Vec<Answer>, String> {
        let output = &execution.output;
        let whole_lines = match execution.ending {
            Ending::Killed => output.rsplit_once('\n').unwrap_or_default().0,
            _ => output,
        };
        let lines: Vec<_> = whole_lines.trim_end().lines().map(str::trim).collect();
        let (printed, asked) = (lines.len(), puzzles.len());
        match execution.ending {
            Ending::Flooded => return Err("it printed far more than its answers".to_owned()),
            // A solver may well use its exit code to say that a puzzle has no solution.
            Ending::Exited(status)
                if status.code().is_none() || !status.success() && printed < asked =>
            {
                return Err(last_words(status, &execution.errors));
            }
            Ending::Exited(_) if printed != asked => {
                let first = lines.first().map(|line| format!(", beginning {}", quote(line)));
                let first = first.unwrap_or_default();
                return Err(format!("it printed {printed} lines in place of {asked}{first}"));
            }
            _ => {}
        }
        let answer = |(&puzzle, line): (&usize, &str)| {
            self.read_answer(puzzle, line, track).ok_or_else(|| {
                let expected = match track.limit {
                    0 => "a count".to_owned(),
                    1 => "a solution".to_owned(),
                    limit => format!("a count up to {limit}"),
                };
                let label = track.workload.label(puzzle);
                format!("for {label} it printed {}, which is not {expected}", quote(line))
            })
        };
        puzzles.iter().zip(lines).map(answer).collect()
    }

    fn read_answer(&self, puzzle: usize, line: &str, track: &mut Track<'_>) -> Option<Answer> {
        match (line, track.limit) {
            ("timeout", _) => Some(Answer::Timeout),
            ("invalid", _) => {
                track.declined("it printed \"invalid\"".to_owned());
                Some(Answer::Declined)
            }
            ("unsolvable", 1) => Some(Answer::Count(0)),
            (_, 1) => {
                let solution = self.format.read_solution(track.workload.model(puzzle), line)?;
                track.referee.watch(&[puzzle], |referee| {
                    let _ = referee.solution(0, &solution);
                    referee.finish(0, Outcome::new(Status::Stopped, 1));
                });
                track.answers().pop()
            }
            (_, limit) => read_count(line, limit).map(Answer::Count),
        }
    }
}

impl Entrant for ExternalEntrant<'_> {
    fn attempt(
        &mut self,
        puzzles: &[usize],
        budget: &mut Budget,
        track: &mut Track<'_>,
    ) -> Result<Attempts, String> {
        let mut attempts = Attempts::default();
        let Some(start_up) = self.start_up else {
            let start_up = *self.start_up.insert(self.time_start_up(budget, track)?);
            attempts.setup_nanoseconds = nanoseconds(start_up);
            return Ok(attempts);
        };
        let seconds = TURN.max(start_up * 4).as_secs_f64().min(budget.room());
        let affordable = (seconds / self.pace.as_secs_f64()) as usize;
        let batch = &puzzles[..self.batch_size.min(affordable).clamp(1, puzzles.len())];
        let is_alone = batch.len() == 1;
        let silence = track.timeout.saturating_add(self.pace * 2 * (batch.len() as u32 - 1));
        let total = budget.allow(track.timeout.saturating_mul(batch.len() as u32));
        let execution = self.execute(batch, silence, total, track)?;
        let mut answers = self.answers(batch, &execution, track)?;
        let was_killed = matches!(execution.ending, Ending::Killed);
        let mut time = if was_killed { execution.last_output } else { execution.time };
        if is_alone && (answers.is_empty() || time > total) {
            if total < track.timeout || (track.should_stop)() {
                budget.close_first_pass();
                return Ok(attempts);
            }
            (answers, time) = (vec![Answer::Timeout], execution.time);
        }
        let count = answers.len().max(1) as u32;
        self.pace = time.saturating_sub(start_up) / count;
        let growth = if was_killed { 0 } else { BATCH_GROWTH };
        self.batch_size = (batch.len() * growth).clamp(1, LARGEST_BATCH);
        for (&puzzle, answer) in batch.iter().zip(answers) {
            budget.reserve(1, if answer.is_given() { self.pace } else { Duration::ZERO });
            attempts.push(puzzle, answer, time / count);
        }
        Ok(attempts)
    }

    fn repeat(
        &mut self,
        puzzles: &[usize],
        expected: Duration,
        budget: &mut Budget,
        track: &mut Track<'_>,
    ) -> Result<(Vec<Answer>, Duration), String> {
        let allowed = expected.saturating_add(track.timeout).saturating_mul(2).min(budget.left());
        let execution = self.execute(puzzles, allowed, allowed, track)?;
        let answers = match execution.ending {
            Ending::Killed => vec![Answer::Timeout; puzzles.len()],
            _ => self.answers(puzzles, &execution, track)?,
        };
        Ok((answers, execution.time))
    }
}

/// A count, cut to `limit`. One that ends in `+` is no answer unless it has reached the limit.
fn read_count(line: &str, limit: u64) -> Option<u64> {
    let limit = if limit == 0 { u64::MAX } else { limit };
    let count: u64 = line.strip_suffix('+').unwrap_or(line).parse().ok()?;
    (count >= limit || !line.ends_with('+')).then_some(count.min(limit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_cut_to_the_limit_and_may_not_stop_short_of_it() {
        let cases = [("1", 2, Some(1)), ("2+", 2, Some(2)), ("7", 2, Some(2)), ("7", 0, Some(7))];
        let rubbish = [("2+", 5, None), ("2+", 0, None), ("-1", 2, None), ("", 2, None)];
        for (line, limit, count) in cases.into_iter().chain(rubbish) {
            assert_eq!(read_count(line, limit), count, "{line:?} at a limit of {limit}");
        }
    }
}
