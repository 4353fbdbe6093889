//! What to guess when the usual guesses lead nowhere.

use crate::branching::Guess;
use crate::digits::{self, Digits, EACH, in_all, in_several};
use crate::state::{BANDS, Band, State};

/// How much each topic, a digit in a band, has had to do with recent dead ends.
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
    pub(crate) fn dead_end(&mut self, guess: Guess) {
        let (band, digit) = (guess.band(), usize::from(digits::only(guess.digit)) - 1);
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

    /// The guess in a stuck state whose topic has the most blame for the choice that it leaves.
    pub(crate) fn guess(&self, state: &State<Digits>) -> Guess {
        let triads_of = |band| -> Band<_> { [0, 1, 2].map(|place| *state.triads(band, place)) };
        let (mut best, mut best_weight, mut best_choices) = ((0, 0), 0, 1);
        for (band, weights) in self.weights.iter().enumerate() {
            let (several, all) = (triads_of(band).map(in_several), triads_of(band).map(in_all));
            for (digit, &weight) in EACH.into_iter().zip(weights) {
                let spare_lines = several.iter().chain(&all).filter(|&set| set & digit != 0);
                let (weight, choices) = (u64::from(weight), spare_lines.count() as u64);
                if choices > 0 && weight * best_choices > best_weight * choices {
                    (best, best_weight, best_choices) = ((band, digit), weight, choices);
                }
            }
        }
        let ((band, digit), triads) = (best, triads_of(best.0));
        let count_lines =
            |place: usize| triads[place].iter().filter(|&set| set & digit != 0).count();
        let with_lines = |lines| (0..3).rfind(|&place| count_lines(place) == lines);
        let place = with_lines(2).or(with_lines(3)).unwrap_or(0);
        let line = usize::from(triads[place][0] & digit == 0);
        Guess { triad: (9 * band + 3 * place + line) as u16, digit }
    }
}
