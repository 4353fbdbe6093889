//! Filters a [`Sum`](super::Sum): by bounds while much is open, and exactly towards the end.

use super::{Cases, Combinations, Group, mask};
use arcwise_core::{Conflict, Propagator, Store, Var};
use smallvec::SmallVec;

/// Going through more sets of values than this seldom removes a candidate.
const MOST_SETS_TO_TRY: usize = 64;

pub(super) struct SumPropagator {
    groups: Vec<Group>,
    total: i64,
    combinations: Option<&'static Combinations>,
    has_unit_weights: bool,
}

/// What is still undecided in one group.
#[derive(Clone, Copy)]
struct Open<'a> {
    group: &'a Group,
    count: usize,
    /// The values that its open cells may take.
    values: u64,
}

/// The smallest and the largest set of values that the open cells of a group can hold.
#[derive(Clone, Copy)]
struct Extremes {
    least_sum: i64,
    greatest_sum: i64,
    top_of_least: i64,
    bottom_of_greatest: i64,
}

impl SumPropagator {
    pub(super) fn new(groups: Vec<Group>, total: i64, largest: i64) -> Self {
        let has_unit_weights = groups.iter().all(|group| group.weight.abs() == 1);
        Self { groups, total, combinations: Combinations::up_to(largest), has_unit_weights }
    }

    fn filter_by_bounds(
        &self,
        groups: &[Open<'_>],
        total: i64,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let mut extremes = SmallVec::<[Extremes; 8]>::new();
        // How far the sum may rise above its least, and fall below its greatest.
        let (mut rise, mut fall) = (total, -total);
        for open in groups {
            let (found, weight) = (open.extremes(store)?, open.group.weight);
            let (a, b) = (weight * found.least_sum, weight * found.greatest_sum);
            (rise, fall) = (rise - a.min(b), fall + a.max(b));
            extremes.push(found);
        }
        if rise < 0 || fall < 0 {
            return Err(Conflict);
        }
        for (open, extremes) in groups.iter().zip(&extremes) {
            let (rise, fall) = match open.group.weight {
                1 => (rise, fall),
                -1 => (fall, rise),
                weight @ 0.. => (rise / weight, fall / weight),
                weight => (fall / -weight, rise / -weight),
            };
            let Extremes { least_sum, greatest_sum, .. } = *extremes;
            let (low, high) = (greatest_sum - fall, least_sum + rise);
            if low <= least_sum && high >= greatest_sum {
                continue;
            }
            match self.sets(open.count, low.max(least_sum), high.min(greatest_sum)) {
                Some(sets) => open.keep_sets(sets, store)?,
                None => {
                    let (low, high) =
                        (extremes.bottom_of_greatest - fall, extremes.top_of_least + rise);
                    open.keep_values(mask::range(low, high) & open.values, store)?;
                }
            }
        }
        Ok(())
    }

    fn sets(&self, size: usize, low: i64, high: i64) -> Option<&'static [u32]> {
        let sets = self.combinations.filter(|_| size > 1)?.with_sums(size, low, high);
        (sets.len() <= MOST_SETS_TO_TRY).then_some(sets)
    }
}

impl Propagator for SumPropagator {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let mut groups = SmallVec::<[Open<'_>; 8]>::new();
        let (mut total, mut open_cells) = (self.total, 0);
        for group in &self.groups {
            let (mut count, mut values, mut placed) = (0, 0, 0);
            for mask in group.vars.iter().map(|&var| store.mask(var)) {
                if mask::is_single(mask) {
                    placed |= mask;
                    total -= group.weight * mask::min(mask);
                } else {
                    count += 1;
                    values |= mask;
                }
            }
            if count > 0 {
                groups.push(Open { group, count, values: values & !placed });
                open_cells += count;
            }
        }
        if let [open] = groups[..]
            && self.has_unit_weights
            && let sum = total * open.group.weight
            && let Some(sets) = self.sets(open.count, sum, sum)
        {
            open.keep_sets(sets, store)
        } else if self.has_unit_weights && (2..=3).contains(&open_cells) {
            filter_few(&groups, total, store)
        } else {
            self.filter_by_bounds(&groups, total, store)
        }
    }
}

impl Open<'_> {
    /// The open cells, with their candidates.
    #[inline]
    fn cells(&self, store: &Store) -> impl Iterator<Item = (Var, u64)> {
        let cells = self.group.vars.iter().map(|&var| (var, store.mask(var)));
        cells.filter(|cell| !mask::is_single(cell.1)).map(|(var, mask)| (var, mask & self.values))
    }

    /// Each cell takes the first free value from its own bound on. The order does not matter.
    #[inline]
    fn extremes(&self, store: &Store) -> Result<Extremes, Conflict> {
        let (mut least, mut greatest) = (0, 0);
        let (mut least_sum, mut greatest_sum) = (0, 0);
        for (_, mask) in self.cells(store) {
            let upwards = self.values & !least & (mask | mask.wrapping_neg());
            let downwards = self.values & !greatest & u64::MAX >> (mask | 1).leading_zeros();
            if upwards == 0 || downwards == 0 {
                return Err(Conflict);
            }
            let (low, high) = (mask::min(upwards), mask::max(downwards));
            (least, least_sum) = (least | 1 << low, least_sum + low);
            (greatest, greatest_sum) = (greatest | 1 << high, greatest_sum + high);
        }
        let (top_of_least, bottom_of_greatest) = (mask::max(least), mask::min(greatest));
        Ok(Extremes { least_sum, greatest_sum, top_of_least, bottom_of_greatest })
    }

    #[inline]
    fn keep_values(&self, values: u64, store: &mut Store) -> Result<(), Conflict> {
        for &var in &self.group.vars {
            if !mask::is_single(store.mask(var)) {
                store.retain_mask(var, values)?;
            }
        }
        Ok(())
    }

    /// The open cells hold one of `sets`.
    fn keep_sets(&self, sets: &[u32], store: &mut Store) -> Result<(), Conflict> {
        let vars: SmallVec<[Var; 16]> = self.cells(store).map(|cell| cell.0).collect();
        let mut cases = Cases::new(&vars, store);
        for set in sets.iter().map(|&set| u64::from(set)).filter(|set| set & !self.values == 0) {
            cases.admit(set, |_| set);
        }
        cases.apply_with_required(store)
    }
}

/// Keeps exactly the candidates that some solution uses, for two or three cells of weight 1 or -1.
///
/// A cell of weight -1 is mirrored: bit `63 - v` stands for its value `v`, so all of them add.
fn filter_few(groups: &[Open<'_>], mut total: i64, store: &mut Store) -> Result<(), Conflict> {
    let mirror = |mask: u64, weight: i64| if weight < 0 { mask.reverse_bits() } else { mask };
    // With only two cells, the third is a 0 that belongs to no group.
    let (mut vars, mut masks, mut owners) = ([Var::new(0); 3], [1; 3], [usize::MAX; 3]);
    let mut count = 0;
    for (owner, open) in groups.iter().enumerate() {
        for (var, mask) in open.cells(store) {
            (vars[count], masks[count], owners[count]) =
                (var, mirror(mask, open.group.weight), owner);
            total += if open.group.weight < 0 { 63 } else { 0 };
            count += 1;
        }
    }
    let unless_grouped =
        |a: usize, b: usize, bit: u64| if owners[a] == owners[b] { !bit } else { !0 };
    // The values that make `sum` together with one of `mask`.
    let partners = |mask: u64, sum: i64| match sum {
        0..=63 => mask.reverse_bits() >> (63 - sum),
        64..=126 => mask.reverse_bits() << (sum - 63),
        _ => 0,
    };
    let mut supported = [0; 3];
    for third in mask::values(masks[2]) {
        let (bit, sum) = (1 << third, total - third as i64);
        let half = if sum % 2 == 0 { mask::range(sum / 2, sum / 2) } else { 0 };
        let firsts = masks[0]
            & unless_grouped(0, 2, bit)
            & unless_grouped(0, 1, half)
            & partners(masks[1] & unless_grouped(1, 2, bit), sum);
        if firsts != 0 {
            supported[0] |= firsts;
            supported[1] |= partners(firsts, sum);
            supported[2] |= bit;
        }
    }
    (0..count).try_for_each(|at| {
        store.retain_mask(vars[at], mirror(supported[at], groups[owners[at]].group.weight))
    })
}
