//! What to guess when a lane is stuck, worked out for all lanes at once.

use crate::board::Row;
use crate::digits::{Digits, in_all, in_several};
use crate::lanes::{COUNT_UNIT, Lanes, Strip};
use crate::state::{BANDS, Band, State};

/// How many more choices a band seems to have if it has no free digit.
const PENALTY: u16 = 8 * COUNT_UNIT;

/// That a digit lies in one triad of a box where it has a choice.
#[derive(Clone, Copy, Default)]
pub(crate) struct Guess {
    /// The place of the triad in a [`State`].
    pub(crate) triad: u16,
    pub(crate) digit: Digits,
}

impl Guess {
    pub(crate) fn band(self) -> usize {
        usize::from(self.triad) / 9
    }

    /// The other two triads that run the same way in the box.
    pub(crate) fn rivals(self) -> [usize; 2] {
        static RIVALS: [[u8; 2]; 9 * BANDS] = {
            let (mut table, mut triad) = ([[0; 2]; _], 0);
            while triad < 9 * BANDS as u8 {
                let first = triad - triad % 3;
                table[triad as usize] = [first + (triad + 1) % 3, first + (triad + 2) % 3];
                triad += 1;
            }
            table
        };
        RIVALS[usize::from(self.triad)].map(usize::from)
    }
}

/// A [`Guess`] for each lane.
pub(crate) struct Guesses {
    triad: Row,
    digit: Row,
}

impl Guesses {
    pub(crate) const NONE: Self = Self { triad: Row::BLANK, digit: Row::BLANK };

    #[inline]
    pub(crate) fn of(&self, lane: usize) -> Guess {
        Guess { triad: self.triad.0[lane], digit: self.digit.0[lane] }
    }
}

/// What is still open in each lane.
pub(crate) struct Choices<V> {
    /// For each band and each of its boxes, the digits with several lines.
    undecided: [[V; 3]; BANDS],
    /// How many those are in each band.
    counts: [V; BANDS],
}

impl<V: Lanes> Choices<V> {
    #[inline(always)]
    pub(crate) fn new(strip: Strip<V>, state: &State<Row>) -> Self {
        let mut choices = Self { undecided: [[V::splat(0); 3]; _], counts: [V::splat(0); _] };
        for band in 0..BANDS {
            for place in 0..3 {
                choices.undecided[band][place] =
                    in_several(strip.load_three(state.triads(band, place)));
            }
            choices.counts[band] = V::count(choices.undecided[band]);
        }
        choices
    }

    #[inline(always)]
    pub(crate) fn total(&self) -> V {
        let mut total = V::splat(0);
        for count in self.counts {
            total = total.wrapping_add(count);
        }
        total
    }

    /// Sets the guess of each lane that has a choice: in the band with the fewest, about a digit that is
    /// *free*, and that has only two ways to lie there. A digit is free if, in each box where it has
    /// a choice of lines, it has a choice the other way too.
    #[inline(always)]
    pub(crate) fn guess(&self, strip: Strip<V>, state: &State<Row>, guesses: &mut Guesses) {
        let nothing = V::splat(0);
        let (mut tightest, mut free) = (V::splat(u16::MAX), [nothing; BANDS]);
        for (band, free) in free.iter_mut().enumerate() {
            let (mut undecided, mut tied) = (nothing, nothing);
            for (place, &digits) in self.undecided[band].iter().enumerate() {
                let crossing = if band < 3 { 3 + place } else { place };
                undecided = undecided | digits;
                tied = tied | digits.without(self.undecided[crossing][band % 3]);
            }
            *free = undecided.without(tied);
            let penalty = (V::splat(PENALTY) & free.equals(nothing)).only_if(undecided);
            // One less, tagged with the band: a band with no choice wraps round to the largest.
            let less_one_and_tag = V::splat((band as u16).wrapping_sub(COUNT_UNIT));
            let rank = self.counts[band].wrapping_add(penalty).wrapping_add(less_one_and_tag);
            tightest = tightest.min(rank);
        }

        let tag = tightest & V::splat(COUNT_UNIT - 1);
        let (mut triads, mut free_there, mut first_triad) = ([[nothing; 3]; 3], nothing, nothing);
        for (band, &free) in free.iter().enumerate() {
            let is_chosen =
                if band == 0 { V::splat(u16::MAX) } else { tag.equals(V::splat(band as u16)) };
            for (place, lines) in triads.iter_mut().enumerate() {
                *lines = select(is_chosen, strip.load_three(state.triads(band, place)), *lines);
            }
            free_there = is_chosen.select(free, free_there);
            first_triad = is_chosen.select(V::splat(9 * band as u16), first_triad);
        }
        let (triad, digit) = guess_in_band(&triads, free_there);
        strip.store(&mut guesses.triad, first_triad.wrapping_add(triad));
        strip.store(&mut guesses.digit, digit);
    }
}

/// Gives a triad's place in the band, and a digit. Takes a box where the digit has two lines if there
/// is one, since either answer settles it.
#[inline(always)]
fn guess_in_band<V: Lanes>(triads: &Band<V>, free: V) -> (V, V) {
    let nothing = V::splat(0);
    let several = [in_several(triads[0]), in_several(triads[1]), in_several(triads[2])];
    let all = [in_all(triads[0]), in_all(triads[1]), in_all(triads[2])];
    let undecided = several[0] | several[1] | several[2];
    let digits = undecided.avoiding(undecided.without(free)).avoiding(all[0] | all[1] | all[2]);
    let digit = digits.without(digits.wrapping_add(V::splat(u16::MAX)));

    let mut two_lines = nothing;
    for place in 0..3 {
        two_lines = two_lines | several[place].without(all[place]);
    }
    let (mut lines, mut offset) = (triads[0], nothing);
    for place in 1..3 {
        let is_fit = (several[place].without(all[place] & two_lines) & digit).equals(digit);
        lines = select(is_fit, triads[place], lines);
        offset = is_fit.select(V::splat(3 * place as u16), offset);
    }
    // The line with the most candidates is the likeliest to lead to a solution soon.
    let mut roomiest = nothing;
    for (line, triad) in (0..).zip(lines) {
        let rank = V::count([triad]).wrapping_add(V::splat(line)).only_if(triad & digit);
        roomiest = roomiest.max(rank);
    }
    let line = roomiest & V::splat(COUNT_UNIT - 1);
    (offset.wrapping_add(line), digit)
}

#[inline(always)]
fn select<V: Lanes>(mask: V, chosen: [V; 3], other: [V; 3]) -> [V; 3] {
    [
        mask.select(chosen[0], other[0]),
        mask.select(chosen[1], other[1]),
        mask.select(chosen[2], other[2]),
    ]
}
