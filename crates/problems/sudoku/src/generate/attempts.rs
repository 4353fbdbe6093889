//! Makes attempts at a batch of puzzles, until each has one that is as wanted.
//!
//! An attempt depends only on the seed, the puzzle's number and its own, and the first that
//! succeeds is the puzzle. So the way they are packed into waves never shows in the results.

use super::dig::{self, Dig};
use super::oracle::Oracle;
use super::{Difficulty, GenerateError, Generated, Generator, judge};
use arcwise_core::Deadline;
use std::ops::Range;

/// A difficulty that is known to be within reach gets this many times the usual attempts, so that
/// a long run does not end on one unlucky puzzle.
const PATIENCE: u64 = 50;

/// The search for one puzzle.
struct Slot {
    number: usize,
    attempts_made: u64,
    result: Option<Result<Generated, GenerateError>>,
}

impl Generator {
    /// The puzzles that have these numbers, up to the first error. Many are made at once, so a
    /// long range is faster than many short ones.
    pub fn puzzles(
        &self,
        mut numbers: Range<usize>,
    ) -> impl Iterator<Item = Result<Generated, GenerateError>> {
        let mut oracle = self.oracle();
        let batches = std::iter::from_fn(move || {
            oracle.deadline = self.options.deadline();
            let batch = numbers.by_ref().take(self.site.budget.lockstep);
            let results = make_puzzles(self, batch, &mut oracle);
            if results.iter().any(Result::is_err) {
                numbers = 0..0;
            }
            (!results.is_empty()).then_some(results)
        });
        batches.flatten()
    }
}

/// The puzzles that have `numbers`, up to and including the first error.
fn make_puzzles(
    generator: &Generator,
    numbers: impl Iterator<Item = usize>,
    oracle: &mut Oracle<'_>,
) -> Vec<Result<Generated, GenerateError>> {
    let mut slots: Vec<_> =
        numbers.map(|number| Slot { number, attempts_made: 0, result: None }).collect();
    while slots.iter().any(|slot| slot.result.is_none()) {
        let mut wave = Vec::new();
        for (index, attempt) in plan_wave(&slots).take(generator.site.budget.lockstep) {
            wave.push((index, start(generator, slots[index].number, attempt, oracle)));
            if matches!(wave.last(), Some((_, Err(_)))) {
                break;
            }
        }
        let finished = dig::finish(wave.iter_mut().flat_map(|entry| &mut entry.1), oracle);
        for (index, dig) in wave {
            if let Some(slot @ Slot { result: None, .. }) = slots.get_mut(index) {
                slot.attempts_made += 1;
                let dig = finished.clone().and(dig);
                slot.result =
                    dig.and_then(|dig| conclude(generator, dig, slot, oracle.deadline)).transpose();
                if matches!(slot.result, Some(Err(_))) {
                    slots.truncate(index + 1);
                }
            }
        }
    }
    slots.into_iter().filter_map(|slot| slot.result).collect()
}

/// Each open slot with its next attempts. A slot gets more at once the more have failed, and early
/// slots go first, so that a difficulty which is out of reach soon ends the batch.
fn plan_wave(slots: &[Slot]) -> impl Iterator<Item = (usize, u64)> {
    let open = slots.iter().enumerate().filter(|(_, slot)| slot.result.is_none());
    open.flat_map(|(index, slot)| {
        (slot.attempts_made..=slot.attempts_made * 5 / 4).map(move |attempt| (index, attempt))
    })
}

fn start<'a>(
    generator: &'a Generator,
    number: usize,
    attempt: u64,
    oracle: &mut Oracle<'_>,
) -> Result<Dig<'a>, GenerateError> {
    let mut rng = generator.rng(number, attempt);
    let board = generator.board(oracle, &mut rng)?;
    let may_keep_clues = attempt >= generator.site.budget.minimal_attempts;
    let ceiling =
        generator.options.difficulty.filter(|&level| may_keep_clues && level < Difficulty::Extreme);
    let fewest_clues = generator.options.clues.target(board.len(), &mut rng);
    Ok(Dig::new(&generator.site, board, ceiling, fewest_clues, &mut rng))
}

/// The puzzle of a finished dig, or `None` if another attempt is called for.
fn conclude(
    generator: &Generator,
    dig: Dig<'_>,
    slot: &Slot,
    deadline: Deadline,
) -> Result<Option<Generated>, GenerateError> {
    let (site, options, attempts) = (&generator.site, generator.options, slot.attempts_made);
    let clues = match generator.judge.as_deref() {
        _ if !options.clues.admits(&dig.clues) => None,
        Some(judge) => {
            judge::accepted(judge, &dig, attempts > site.budget.minimal_attempts, deadline)?
        }
        None => Some(dig.clues),
    };
    let is_wanted = |clues: &Vec<u8>| {
        let has_grade = |wanted| wanted == Difficulty::of_clues(&site.layout, clues);
        options.clues.admits(clues) && options.difficulty.is_none_or(has_grade)
    };
    let make_first = || generator.puzzles(0..1).all(|made| made.is_ok());
    let is_within_reach = || slot.number > 0 && *generator.has_first_puzzle.get_or_init(make_first);
    match clues.filter(is_wanted) {
        Some(clues) => Ok(Some(generator.finished(clues, dig.board, dig.give_ups > 0))),
        None if attempts < site.budget.attempts => Ok(None),
        None if attempts < PATIENCE * site.budget.attempts && is_within_reach() => Ok(None),
        None => Err(out_of_reach(generator, attempts)),
    }
}

fn out_of_reach(Generator { options, judge, .. }: &Generator, attempts: u64) -> GenerateError {
    let clues = (!options.clues.is_any()).then(|| options.clues.to_string());
    let mut wanted: Vec<_> = judge.iter().map(ToString::to_string).chain(clues).collect();
    match options.difficulty {
        Some(difficulty) if wanted.is_empty() => GenerateError::OutOfReach { difficulty, attempts },
        difficulty => {
            wanted.extend(difficulty.map(|difficulty| format!("the grade {difficulty}")));
            GenerateError::NotFound { wanted: wanted.join(" and "), attempts }
        }
    }
}
