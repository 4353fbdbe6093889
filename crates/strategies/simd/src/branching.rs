//! What to guess when a lane is stuck.

use crate::board::{BANDS, Band, Board};
use crate::digits::{self, Digits, EACH};
use crate::sweep::in_several;
use std::hint::select_unpredictable;

/// A digit in a band: what a guess is about.
#[derive(Clone, Copy, Default)]
pub(crate) struct Topic {
    pub(crate) band: u8,
    pub(crate) digit: Digits,
}

/// That a digit lies in one triad of a box where it has a choice.
#[derive(Clone, Copy)]
pub(crate) struct Guess {
    pub(crate) topic: Topic,
    /// The place of the box in the band.
    pub(crate) place: usize,
    pub(crate) line: usize,
}

impl Guess {
    /// The usual guess, in a band that leaves a choice: a digit with few ways to lie there.
    pub(crate) fn in_band(board: &Board, lane: usize, band: usize) -> Self {
        let triads = board.band(lane, band);
        let (several, all) = (triads.map(in_several), triads.map(in_all));
        let undecided = several[0] | several[1] | several[2];
        let two_ways = undecided & !(all[0] | all[1] | all[2]);
        let two_ways_in_every_box = two_ways & several[0] & several[1] & several[2];
        let digits = or_else(two_ways_in_every_box, or_else(two_ways, undecided));
        Self::about(Topic { band: band as u8, digit: digits & digits.wrapping_neg() }, &triads)
    }

    /// Takes a box where the digit has two lines if there is one, since either answer settles it.
    fn about(topic: Topic, triads: &Band<Digits>) -> Self {
        let has_two_lines = |lines| in_several(lines) & !in_all(lines) & topic.digit != 0;
        let first_or_second = usize::from(has_two_lines(triads[1]));
        let place = select_unpredictable(has_two_lines(triads[2]), 2, first_or_second);
        // With no such box, any that leaves a choice will do.
        let has_choice = |place: &usize| in_several(triads[*place]) & topic.digit != 0;
        let place = [place, 1].into_iter().find(has_choice).unwrap_or(2);
        Self { topic, place, line: usize::from(triads[place][0] & topic.digit == 0) }
    }
}

fn in_all(lines: [Digits; 3]) -> Digits {
    lines[0] & lines[1] & lines[2]
}

fn or_else(preferred: Digits, fallback: Digits) -> Digits {
    select_unpredictable(preferred != 0, preferred, fallback)
}

/// How much each topic has had to do with recent dead ends.
///
/// A sparse grid can hide a small contradiction in a loose part, which the usual guesses reach last
/// and so refute again under every arrangement of the rest. Guessing by blame goes there first.
pub(crate) struct Blame {
    weights: [[u32; 9]; BANDS],
    /// Grows with each dead end, so that old ones fade.
    increment: u32,
}

impl Blame {
    const SMALLEST_INCREMENT: u32 = 1 << 8;
    const RESCALING: u32 = 1 << 10;

    pub(crate) fn new() -> Self {
        Self { weights: [[1; 9]; BANDS], increment: Self::SMALLEST_INCREMENT }
    }

    /// Blames a dead end on the topic of the last guess, and a little on its band and its digit.
    pub(crate) fn dead_end(&mut self, topic: Topic) {
        let (band, digit) = (usize::from(topic.band), usize::from(digits::only(topic.digit)) - 1);
        self.weights[band][digit] += 4 * self.increment;
        self.weights[band].iter_mut().for_each(|weight| *weight += self.increment);
        self.weights.iter_mut().for_each(|band| band[digit] += self.increment);
        self.increment += self.increment / 64;
        if self.increment >= Self::SMALLEST_INCREMENT * Self::RESCALING {
            self.increment /= Self::RESCALING;
            for weight in self.weights.as_flattened_mut() {
                *weight = weight.div_ceil(Self::RESCALING);
            }
        }
    }

    /// The guess in a stuck lane whose topic has the most blame for the choice that it leaves.
    pub(crate) fn guess(&self, board: &Board, lane: usize) -> Guess {
        let (mut best, mut best_weight, mut best_choices) = (Topic::default(), 0, 1);
        for (band, weights) in self.weights.iter().enumerate() {
            let triads = board.band(lane, band);
            let (several, all) = (triads.map(in_several), triads.map(in_all));
            for (digit, &weight) in EACH.into_iter().zip(weights) {
                let spare_lines = several.iter().chain(&all).filter(|&set| set & digit != 0);
                let (weight, choices) = (u64::from(weight), spare_lines.count() as u64);
                if choices > 0 && weight * best_choices > best_weight * choices {
                    best = Topic { band: band as u8, digit };
                    (best_weight, best_choices) = (weight, choices);
                }
            }
        }
        Guess::about(best, &board.band(lane, best.band.into()))
    }
}
