//! Filters a [`CageSum`](super::CageSum): by bounds while much is open, and exactly towards the end.

use super::few_terms::{self, Term};
use super::{Cases, Combinations, Group, mask};
use arcwise_core::{Conflict, Propagator, Store, Var};
use std::ops::Range;

/// The work space is on the stack, and a sum that is longer is left to its rewrite.
pub(super) const MOST_TERMS: usize = 64;

/// Going through more sets of values than these seldom removes a candidate.
const MOST_SETS_FOR_A_GROUP: usize = 16;
const MOST_SETS_FOR_THE_LAST_GROUP: usize = 64;

/// `TERMS` is at least the number of cells. Clearing the work space would otherwise be much of
/// the time that a small sum takes.
pub(super) struct SumPropagator<const TERMS: usize> {
    groups: Box<[Group]>,
    total: i64,
    combinations: Option<&'static Combinations>,
    has_unit_weights: bool,
}

/// The cells of a sum that have more than one candidate.
struct Open<const TERMS: usize> {
    vars: [Var; TERMS],
    candidates: [u64; TERMS],
    groups: [OpenGroup; TERMS],
    cell_count: usize,
    group_count: usize,
    /// What they must add up to.
    total: i64,
}

#[derive(Clone, Copy, Default)]
struct OpenGroup {
    weight: i64,
    /// The values that its cells may take.
    values: u64,
    start: u32,
    end: u32,
}

impl OpenGroup {
    fn cells(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The smallest and the largest set of values that the cells of a group can hold.
#[derive(Clone, Copy, Default)]
struct Extremes {
    least_sum: i32,
    greatest_sum: i32,
    top_of_least: i32,
    bottom_of_greatest: i32,
}

impl Extremes {
    /// Each cell takes the first free value from its own bound on. The order does not matter.
    #[inline]
    fn of(cells: &[u64], values: u64) -> Result<Self, Conflict> {
        let (mut free_above, mut free_below) = (values, values);
        let mut extremes = Self { bottom_of_greatest: 63, ..Self::default() };
        for &mask in cells {
            let upwards = free_above & (mask | mask.wrapping_neg());
            let downwards = free_below & u64::MAX >> (mask | 1).leading_zeros();
            if upwards == 0 || downwards == 0 {
                return Err(Conflict);
            }
            let (low, high) = (mask::min(upwards) as i32, mask::max(downwards) as i32);
            (free_above, free_below) = (free_above ^ 1 << low, free_below ^ 1 << high);
            extremes.least_sum += low;
            extremes.greatest_sum += high;
            extremes.top_of_least = extremes.top_of_least.max(low);
            extremes.bottom_of_greatest = extremes.bottom_of_greatest.min(high);
        }
        Ok(extremes)
    }
}

impl<const TERMS: usize> Propagator for SumPropagator<TERMS> {
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let mut open = Open {
            vars: [Var::new(0); TERMS],
            candidates: [0; TERMS],
            groups: [OpenGroup::default(); TERMS],
            cell_count: 0,
            group_count: 0,
            total: self.total,
        };
        self.groups.iter().for_each(|group| open.gather(group, store));
        if self.has_unit_weights && (2..=3).contains(&open.cell_count) {
            return few_terms::filter(&open.few_terms(), open.total, store);
        }
        if let [group] = open.groups[..open.group_count]
            && self.has_unit_weights
            && let sum = open.total * group.weight
            && let Some(sets) = self.sets(&group, sum, sum, MOST_SETS_FOR_THE_LAST_GROUP)
        {
            return open.keep_sets(&group, sets, store);
        }
        self.filter_by_bounds(&open, store)
    }
}

impl<const TERMS: usize> SumPropagator<TERMS> {
    pub(super) fn new(groups: &[Group], total: i64, largest: i64) -> Self {
        let has_unit_weights = groups.iter().all(|group| group.weight.abs() == 1);
        let combinations = Combinations::up_to(largest);
        Self { groups: groups.into(), total, combinations, has_unit_weights }
    }

    #[inline]
    fn filter_by_bounds(&self, open: &Open<TERMS>, store: &mut Store) -> Result<(), Conflict> {
        let groups = &open.groups[..open.group_count];
        let mut extremes = [Extremes::default(); TERMS];
        // How far the sum may rise above its least, and fall below its greatest.
        let (mut rise, mut fall, mut widest) = (open.total, -open.total, 0);
        for (group, extremes) in groups.iter().zip(&mut extremes) {
            *extremes = Extremes::of(&open.candidates[group.cells()], group.values)?;
            let [a, b] = [extremes.least_sum, extremes.greatest_sum]
                .map(|sum| group.weight * i64::from(sum));
            (rise, fall) = (rise - a.min(b), fall + a.max(b));
            widest = widest.max((a - b).abs());
        }
        if rise.min(fall) < 0 {
            return Err(Conflict);
        }
        if rise.min(fall) >= widest {
            return Ok(());
        }
        for (group, extremes) in groups.iter().zip(&extremes) {
            let (rise, fall) = match group.weight {
                1 => (rise, fall),
                -1 => (fall, rise),
                weight @ 0.. => (rise / weight, fall / weight),
                weight => (fall / -weight, rise / -weight),
            };
            let [least, greatest] = [extremes.least_sum, extremes.greatest_sum].map(i64::from);
            let (low, high) = (least.max(greatest - fall), greatest.min(least + rise));
            if (low, high) != (least, greatest)
                && let Some(sets) = self.sets(group, low, high, MOST_SETS_FOR_A_GROUP)
            {
                open.keep_sets(group, sets, store)?;
            } else {
                let low = i64::from(extremes.bottom_of_greatest) - fall;
                let values = mask::range(low, i64::from(extremes.top_of_least) + rise);
                if group.values & !values != 0 {
                    open.vars[group.cells()]
                        .iter()
                        .try_for_each(|&var| store.retain_mask(var, values))?;
                }
            }
        }
        Ok(())
    }

    /// The sets of values for `group` with a sum from `low` to `high`, if there are few enough.
    #[inline]
    fn sets(&self, group: &OpenGroup, low: i64, high: i64, most: usize) -> Option<&'static [u32]> {
        let size = group.cells().len();
        let sets = self.combinations.filter(|_| size > 1)?.with_sums(size, low, high);
        (sets.len() <= most).then_some(sets)
    }
}

impl<const TERMS: usize> Open<TERMS> {
    #[inline]
    fn gather(&mut self, group: &Group, store: &Store) {
        let start = self.cell_count;
        let (mut end, mut values, mut placed, mut placed_sum) = (start, 0, 0, 0);
        // Which cells are open is too random for a branch.
        for &var in &group.vars {
            let mask = store.mask(var);
            let single = u64::from(mask::is_single(mask)).wrapping_neg();
            (self.vars[end % TERMS], self.candidates[end % TERMS]) = (var, mask);
            end += usize::from(single == 0);
            values |= mask;
            placed |= mask & single;
            placed_sum += mask::min(mask) & single as i64;
        }
        self.total -= group.weight * placed_sum;
        self.groups[self.group_count % TERMS] = OpenGroup {
            weight: group.weight,
            values: values & !placed,
            start: start as u32,
            end: end as u32,
        };
        self.group_count += usize::from(end > start);
        self.cell_count = end;
    }

    #[inline]
    fn few_terms(&self) -> [Term; 3] {
        let (mut terms, mut group) = ([Term::zero(); 3], 0);
        for (at, term) in terms.iter_mut().enumerate().take(self.cell_count) {
            group += u32::from(at as u32 == self.groups[group as usize].end);
            let OpenGroup { weight, values, .. } = self.groups[group as usize];
            let candidates = self.candidates[at] & values;
            *term = Term { var: self.vars[at], candidates, is_subtracted: weight < 0, group };
        }
        terms
    }

    /// The cells of `group` hold one of `sets`.
    fn keep_sets(
        &self,
        group: &OpenGroup,
        sets: &[u32],
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let mut cases = Cases::new(&self.vars[group.cells()], store);
        for set in sets.iter().map(|&set| u64::from(set)).filter(|set| set & !group.values == 0) {
            cases.admit(set, |_| set);
        }
        cases.apply_with_required(store)
    }
}
