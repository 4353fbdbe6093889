//! Hall intervals: a range that `n` entries fill has no room for any other.

use super::Entry;
use crate::engine::{LENGTHY_SCOPE, Memory, RunStatus, StatefulPropagator, UntrailedArray};
use arcwise_core::Conflict;
use arcwise_core::engine::SearchStore;

/// Takes the entries by rising upper bound, and gives each the first free value from its lower
/// bound. A run of taken values that ends at an upper bound is then a Hall interval.
pub(super) struct HallIntervals {
    entries: Box<[Entry]>,
    /// The numbers of the entries, as each of the two passes last sorted them.
    orders: UntrailedArray,
}

/// Disjoint ranges that do not touch, ascending.
#[derive(Default)]
struct Runs(Vec<(i128, i128)>);

impl Runs {
    /// The first value from `value` upwards that is in no run, and the number of runs below it.
    fn skip(&self, value: i128) -> (i128, usize) {
        let index = self.0.partition_point(|run| run.0 <= value);
        (index.checked_sub(1).map_or(value, |last| value.max(self.0[last].1 + 1)), index)
    }

    /// Adds the first free value from `low` upwards, and returns it with its run.
    fn take(&mut self, low: i128) -> (i128, (i128, i128)) {
        let (value, mut index) = self.skip(low);
        let mut run = (value, value);
        if self.0.get(index).is_some_and(|next| next.0 == value + 1) {
            run.1 = self.0.remove(index).1;
        }
        if index > 0 && self.0[index - 1].1 + 1 == value {
            index -= 1;
            self.0[index].1 = run.1;
        } else {
            self.0.insert(index, run);
        }
        (value, self.0[index])
    }

    /// Adds a run that ends no earlier than any other, and contains those that it meets.
    fn push(&mut self, run: (i128, i128)) {
        self.0.truncate(self.0.partition_point(|other| other.0 < run.0));
        self.0.push(run);
    }
}

impl HallIntervals {
    pub fn new(memory: &mut Memory, entries: Box<[Entry]>) -> Self {
        let numbers = 0..entries.len() as u32;
        Self { orders: memory.new_untrailed(numbers.clone().chain(numbers)), entries }
    }

    /// Raises lower bounds or, with every value negated, lowers upper bounds.
    fn sweep<const NEGATED: bool>(
        &self,
        order: &mut [u32],
        store: &mut SearchStore,
    ) -> Result<(), Conflict> {
        let bounds = |store: &SearchStore, number: u32| {
            let Entry { var, offset } = self.entries[number as usize];
            let (min, max) =
                (i128::from(store.min(var) + offset), i128::from(store.max(var) + offset));
            if NEGATED { (-max, -min) } else { (min, max) }
        };
        order.sort_by_key(|&number| bounds(store, number).1);
        let (mut taken, mut full) = (Runs(Vec::with_capacity(order.len())), Runs::default());
        for (done, &number) in order.iter().enumerate() {
            // Inserting runs is quadratic at worst.
            if done % LENGTHY_SCOPE == LENGTHY_SCOPE - 1 && store.deadline().has_passed() {
                break;
            }
            let (low, high) = bounds(store, number);
            let (value, run) = taken.take(low);
            if value > high {
                return Err(Conflict);
            }
            let (raised, _) = full.skip(low);
            if raised > low {
                let Entry { var, offset } = self.entries[number as usize];
                if NEGATED {
                    store.set_max(var, (-raised) as i64 - offset)?;
                } else {
                    store.set_min(var, raised as i64 - offset)?;
                }
            }
            if run.1 == high {
                full.push(run);
            }
        }
        Ok(())
    }
}

impl StatefulPropagator for HallIntervals {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let count = self.entries.len();
        let (upwards, downwards) = memory.untrailed[self.orders].split_at_mut(count);
        self.sweep::<false>(upwards, store)?;
        self.sweep::<true>(downwards, store)?;
        Ok(RunStatus::NoFixpoint)
    }
}
