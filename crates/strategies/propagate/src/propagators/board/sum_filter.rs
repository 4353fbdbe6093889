//! Filters an equation that knows which of its cells differ: by bounds while much is open, and
//! exactly towards the end.

use super::few_terms::{self, Term};
use super::sums::{Entry, MOST_TERMS, Part, Sum, Tally};
use super::{Fixpoint, combinations};
use crate::bits::bits;
use crate::engine::MOST_VALUES;
use arcwise_core::Conflict;

/// Going through more sets of values than these seldom removes a candidate.
const MOST_SETS_FOR_A_PART: usize = 16;
const MOST_SETS_FOR_A_CAGE: usize = 64;

/// The open cells of a part.
struct Open {
    cells: [u8; MOST_VALUES],
    candidates: [u16; MOST_VALUES],
    count: usize,
    /// The values of the others, and their sum.
    placed: u16,
    placed_sum: i64,
}

/// The smallest and the largest set of values that the cells of a part can hold.
#[derive(Clone, Copy, Default)]
struct Extremes {
    least_sum: i16,
    greatest_sum: i16,
    /// The greatest value of the first and the least of the second, but for those that are placed.
    top_of_least: i16,
    bottom_of_greatest: i16,
}

impl<const W: usize> Fixpoint<'_, W> {
    /// Every fixed cell has been placed.
    #[inline(always)]
    pub(super) fn filter(&mut self, sum: &Sum<W>) -> Result<(), Conflict> {
        if sum.is_cage()
            && self.keep_sets(&sum.parts[0], [sum.total; 2], MOST_SETS_FOR_A_CAGE, sum.cage)?
        {
            return Ok(());
        }
        let (tallies, mut tally) = (&self.board.tables.tallies, Tally(0));
        for four in &sum.entries {
            for entry in four {
                let own = tallies[usize::from(self.candidates(entry.cell))];
                tally.0 += own[usize::from(entry.is_subtracted)].0 * u64::from(entry.size);
            }
        }
        let [least, greatest, open] = tally.fields();
        let slack = (sum.mirrored_total - least).min(greatest - sum.mirrored_total);
        if slack < 0 {
            Err(Conflict)
        } else if open == 0 || open > 3 && slack >= sum.ample_slack {
            Ok(())
        } else if open <= 3 && sum.has_unit_weights {
            self.filter_few_terms(sum, least);
            Ok(())
        } else {
            self.filter_by_bounds(sum)
        }
    }

    /// `least` is the sum of the least values, as mirrored.
    #[inline(never)]
    fn filter_few_terms(&mut self, sum: &Sum<W>, least: i64) {
        let (mut open, mut count) = ([Entry::default(); 4], 0);
        for &entry in sum.entries.as_flattened() {
            let candidates = self.candidates(entry.cell);
            open[count % 4] = entry;
            count +=
                usize::from(candidates & candidates.wrapping_sub(1) != 0) & usize::from(entry.size);
        }
        let term = |at: usize| {
            let Entry { cell, part, is_subtracted, .. } = open[at];
            let forms = self.board.tables.forms[usize::from(self.candidates(cell))];
            let [candidates, mirrored] =
                [is_subtracted, !is_subtracted].map(|it| forms[usize::from(it)]);
            if at < count {
                Term { candidates, mirrored, part }
            } else {
                Term { part: u8::MAX - at as u8, ..Term::ZERO }
            }
        };
        let terms = [term(0), term(1), term(2)];
        let own_least: u32 = terms.iter().map(|term| term.candidates.trailing_zeros()).sum();
        let supported =
            few_terms::support(terms, sum.mirrored_total - least + i64::from(own_least));
        if supported[0] == terms[0].candidates
            && supported[1] == terms[1].mirrored
            && supported[2] == terms[2].candidates
        {
            return;
        }
        for (at, entry) in open.iter().enumerate().take(count.min(3)) {
            let is_backwards = entry.is_subtracted != (at == 1);
            self.keep(
                entry.cell,
                if is_backwards { supported[at].reverse_bits() } else { supported[at] },
            );
        }
    }

    #[inline(never)]
    fn filter_by_bounds(&mut self, sum: &Sum<W>) -> Result<(), Conflict> {
        let mut extremes = [Extremes::default(); MOST_TERMS];
        // How far the sum may rise above its least, and fall below its greatest.
        let (mut rise, mut fall, mut widest) = (sum.total, -sum.total, 0);
        for (part, extremes) in sum.parts.iter().zip(&mut extremes) {
            *extremes = self.extremes(part)?;
            let [a, b] =
                [extremes.least_sum, extremes.greatest_sum].map(|sum| part.weight * i64::from(sum));
            (rise, fall) = (rise - a.min(b), fall + a.max(b));
            widest = widest.max((a - b).abs());
        }
        if rise.min(fall) < 0 {
            return Err(Conflict);
        }
        if rise.min(fall) >= widest {
            return Ok(());
        }
        for (part, extremes) in sum.parts.iter().zip(&extremes) {
            let (rise, fall) = match part.weight {
                1 => (rise, fall),
                -1 => (fall, rise),
                weight @ 0.. => (rise / weight, fall / weight),
                weight => (fall / -weight, rise / -weight),
            };
            let [least, greatest] = [extremes.least_sum, extremes.greatest_sum].map(i64::from);
            let sums = [least.max(greatest - fall), greatest.min(least + rise)];
            if sums == [least, greatest]
                || part.cells.len() > 1 && self.keep_sets(part, sums, MOST_SETS_FOR_A_PART, None)?
            {
                continue;
            }
            let low = (i64::from(extremes.bottom_of_greatest) - fall).clamp(0, 16);
            let high = (i64::from(extremes.top_of_least) + rise).clamp(0, 15);
            let values = (u32::MAX << low & !(u32::MAX << 1 << high)) as u16;
            for &cell in &part.cells {
                let candidates = self.candidates(cell);
                self.keep(cell, if candidates.is_power_of_two() { candidates } else { values });
            }
        }
        Ok(())
    }

    /// Each cell takes the first free value from its own bound on. The order does not matter.
    #[inline(always)]
    fn extremes(&self, part: &Part<W>) -> Result<Extremes, Conflict> {
        let (mut placed, mut values) = (0, 0);
        for candidates in part.cells.iter().map(|&cell| u32::from(self.candidates(cell))) {
            placed |= if candidates & candidates.wrapping_sub(1) == 0 { candidates } else { 0 };
            values |= candidates;
        }
        let (mut free_above, mut free_below) = (values & !placed, values & !placed);
        let mut extremes = Extremes::default();
        for candidates in part.cells.iter().map(|&cell| u32::from(self.candidates(cell))) {
            let own = candidates & placed;
            let upwards = (free_above & (candidates | candidates.wrapping_neg())) | own;
            let downwards = (free_below & u32::MAX >> (candidates | 1).leading_zeros()) | own;
            if upwards == 0 || downwards == 0 {
                return Err(Conflict);
            }
            let (low, high) = (upwards.trailing_zeros(), downwards.ilog2());
            (free_above, free_below) = (free_above & !(1 << low), free_below & !(1 << high));
            extremes.least_sum += low as i16;
            extremes.greatest_sum += high as i16;
        }
        extremes.top_of_least = (values & !placed & !free_above | 1).ilog2() as i16;
        extremes.bottom_of_greatest = (values & !placed & !free_below).trailing_zeros() as i16;
        Ok(extremes)
    }

    #[inline(always)]
    fn open(&self, part: &Part<W>) -> Open {
        let mut open =
            Open { cells: [0; _], candidates: [0; _], count: 0, placed: 0, placed_sum: 0 };
        // Which cells are open is too random for a branch.
        for &cell in &part.cells {
            let candidates = self.candidates(cell);
            let single = u16::from(candidates & candidates.wrapping_sub(1) == 0).wrapping_neg();
            open.cells[open.count % MOST_VALUES] = cell;
            open.candidates[open.count % MOST_VALUES] = candidates;
            open.count += usize::from(single == 0);
            open.placed |= candidates & single;
            open.placed_sum += i64::from(candidates.trailing_zeros() as u16 & single);
        }
        open
    }

    /// Keeps the candidates of `part` that a set with one of the `sums` uses, unless there are more
    /// sets than `most`. Says whether it has.
    #[inline(never)]
    fn keep_sets(
        &mut self,
        part: &Part<W>,
        sums: [i64; 2],
        most: usize,
        cage: Option<u8>,
    ) -> Result<bool, Conflict> {
        let open = self.open(part);
        self.steps += 1;
        let [low, high] = sums.map(|sum| sum - open.placed_sum + open.count as i64);
        if open.count == 0 {
            return if (low..=high).contains(&0) { Ok(true) } else { Err(Conflict) };
        }
        let Some(all) = self.board.tables.combinations else { return Ok(false) };
        let (sets, count) = all.padded(open.count, low, high);
        if count > most {
            return Ok(false);
        }
        let required = cage.map_or(0, |cage| self.required(cage)) & !open.placed;
        let support = combinations::support(&open.candidates[..open.count], sets, count, required);
        if support.candidates[0] == 0 {
            return Err(Conflict);
        }
        for (&cell, &kept) in open.cells.iter().zip(&support.candidates).take(open.count) {
            self.keep(cell, kept);
        }
        match cage {
            Some(cage) => self.require(cage, support.shared),
            None => bits(support.shared.into())
                .try_for_each(|value| self.confine(value, part.set).map(drop))?,
        }
        Ok(true)
    }
}
