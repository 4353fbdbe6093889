//! Turns the model's hints into decisions.

use super::activity::Activity;
use arcwise_core::engine::{Atom, SearchStore};
use arcwise_core::{SearchHint, ValueOrder, Var, VariableOrder};
use rand::{Rng, RngExt};
use std::cmp::Reverse;

/// Every hinted variable before this point is fixed.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    hint: usize,
    position: usize,
}

impl Cursor {
    /// The first hint that has an open variable, with its variables from that one on.
    pub fn advance<'a>(
        &mut self,
        hints: &'a [SearchHint],
        store: &SearchStore,
    ) -> Option<(&'a SearchHint, &'a [Var])> {
        loop {
            let hint = hints.get(self.hint)?;
            let rest = &hint.variables()[self.position..];
            if let Some(fixed) = rest.iter().position(|&var| store.value(var).is_none()) {
                self.position += fixed;
                return Some((hint, &rest[fixed..]));
            }
            *self = Self { hint: self.hint + 1, position: 0 };
        }
    }
}

/// The first of `variables` is open.
pub(super) fn choose_variable(
    order: VariableOrder,
    variables: &[Var],
    store: &SearchStore,
    activity: &Activity<'_>,
) -> Var {
    let open = variables.iter().copied().filter(|&var| store.value(var).is_none());
    let chosen = match order {
        VariableOrder::FewestValues => fewest_values(open, store),
        VariableOrder::MostValues => open.min_by_key(|&var| Reverse(store.size(var))),
        VariableOrder::SmallestMin => open.min_by_key(|&var| store.min(var)),
        VariableOrder::LargestMax => open.min_by_key(|&var| Reverse(store.max(var))),
        VariableOrder::MostConstraints => open.min_by_key(|&var| Reverse(activity.degree(var))),
        VariableOrder::MostConstrained => {
            open.min_by_key(|&var| (store.size(var), Reverse(activity.degree(var))))
        }
        VariableOrder::MaxRegret => open.min_by_key(|&var| {
            let min = store.min(var);
            Reverse(store.at_least(var, min + 1).map(|second| second.abs_diff(min)))
        }),
        // The bits of a float that is not negative rise with its value.
        VariableOrder::ConflictWeighted => open
            .min_by_key(|&var| Reverse((activity.weight(var) / store.size(var) as f32).to_bits())),
        _ => None,
    };
    chosen.unwrap_or(variables[0])
}

/// Stops at the first variable with two values, since none has fewer.
fn fewest_values(open: impl Iterator<Item = Var>, store: &SearchStore) -> Option<Var> {
    let (mut best, mut fewest) = (None, u64::MAX);
    for var in open {
        let size = store.size(var);
        if size < fewest {
            (best, fewest) = (Some(var), size);
            if size == 2 {
                break;
            }
        }
    }
    best
}

/// `var` is open.
pub(super) fn choose_value(
    order: ValueOrder,
    var: Var,
    store: &SearchStore,
    random: &mut impl Rng,
) -> Atom {
    let (min, max) = (store.min(var), store.max(var));
    let mean = min + (max.abs_diff(min) / 2) as i64;
    let value = match order {
        ValueOrder::LowerHalf => return Atom::at_most(var, mean),
        ValueOrder::UpperHalf => return Atom::at_least(var, mean + 1),
        ValueOrder::Max => max,
        ValueOrder::Median => nth_value(store, var, (store.size(var) - 1) / 2),
        ValueOrder::Random => nth_value(store, var, random.random_range(0..store.size(var))),
        ValueOrder::Middle => {
            let rank = rank_of(store, var, mean + 1);
            let (below, above) = (nth_value(store, var, rank - 1), nth_value(store, var, rank));
            // The one further from its own bound is nearer to the mean.
            if below.abs_diff(min) >= above.abs_diff(max) { below } else { above }
        }
        _ => min,
    };
    Atom::equals(var, value)
}

/// How many values of `var` are below `bound`.
fn rank_of(store: &SearchStore, var: Var, bound: i64) -> u64 {
    let runs = store.runs(var).take_while(|run| run.0 < bound);
    runs.map(|(low, high)| high.min(bound - 1).abs_diff(low) + 1).sum()
}

/// The value that has `rank` smaller ones.
fn nth_value(store: &SearchStore, var: Var, mut rank: u64) -> i64 {
    for (low, high) in store.runs(var) {
        if rank <= high.abs_diff(low) {
            return low.wrapping_add_unsigned(rank);
        }
        rank -= high.abs_diff(low) + 1;
    }
    store.max(var)
}
