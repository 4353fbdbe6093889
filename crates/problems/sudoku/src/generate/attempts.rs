//! Makes attempts at a batch of puzzles, until each has one of the wanted difficulty.
//!
//! An attempt depends only on the seed, the puzzle's number and its own, and the first that
//! succeeds is the puzzle. So the way they are packed into waves never shows in the results.

use super::dig::{self, Dig};
use super::oracle::Oracle;
use super::{Difficulty, GenerateError, Generated, Generator};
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
            oracle.deadline = Deadline::after(self.options.time);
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
                slot.result = dig.and_then(|dig| judge(generator, dig, slot)).transpose();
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
    Ok(Dig::new(&generator.site, board, ceiling, &mut rng))
}

/// The puzzle of a finished dig, or `None` if another attempt is called for.
fn judge(
    generator: &Generator,
    dig: Dig<'_>,
    slot: &Slot,
) -> Result<Option<Generated>, GenerateError> {
    let (site, attempts) = (&generator.site, slot.attempts_made);
    let is_missed = |&wanted: &Difficulty| wanted != Difficulty::of_clues(&site.layout, &dig.clues);
    let make_first = || generator.puzzles(0..1).all(|made| made.is_ok());
    let is_within_reach = || slot.number > 0 && *generator.has_first_puzzle.get_or_init(make_first);
    match generator.options.difficulty.filter(is_missed) {
        None => Ok(Some(generator.finished(dig.clues, dig.give_ups > 0))),
        Some(_) if attempts < site.budget.attempts => Ok(None),
        Some(_) if attempts < PATIENCE * site.budget.attempts && is_within_reach() => Ok(None),
        Some(difficulty) => Err(GenerateError::OutOfReach { difficulty, attempts }),
    }
}
