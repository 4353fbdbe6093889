//! What the orders of a [`SearchHint`](crate::SearchHint) mean, wherever the domains are kept.

use super::{Atom, Domains, SearchStore};
use crate::{ValueOrder, Var, VariableOrder};
use std::cmp::Reverse;

/// Domains that a hint can choose from.
pub trait Branchable: Domains {
    /// How many values `var` has, saturating at `u64::MAX`.
    fn size(&self, var: Var) -> u64;

    /// The values of `var` as runs, ascending and inclusive. One may touch the next.
    fn runs(&self, var: Var) -> impl Iterator<Item = (i64, i64)>;

    /// The smallest value of `var` that is not below `bound`.
    fn at_least(&self, var: Var, bound: i64) -> Option<i64>;

    /// The size of `var`, unless it is fixed.
    #[inline]
    fn open_size(&self, var: Var) -> Option<u64> {
        self.value(var).is_none().then(|| self.size(var))
    }
}

impl Branchable for SearchStore {
    #[inline]
    fn size(&self, var: Var) -> u64 {
        super::Store::size(self, var)
    }

    #[inline]
    fn runs(&self, var: Var) -> impl Iterator<Item = (i64, i64)> {
        Self::runs(self, var)
    }

    #[inline]
    fn at_least(&self, var: Var, bound: i64) -> Option<i64> {
        Self::at_least(self, var, bound)
    }
}

/// The next of `variables` to decide. The first of them is open. `degree` is the number of a
/// variable's constraints, and `weight` their part in conflicts.
pub fn choose_variable(
    order: VariableOrder,
    variables: &[Var],
    store: &impl Branchable,
    degree: impl Fn(Var) -> u32,
    weight: impl Fn(Var) -> f32,
) -> Var {
    let open = variables.iter().copied().filter(|&var| store.value(var).is_none());
    let chosen = match order {
        VariableOrder::Listed => None,
        VariableOrder::FewestValues => fewest_values(variables, store),
        VariableOrder::MostValues => open.min_by_key(|&var| Reverse(store.size(var))),
        VariableOrder::SmallestMin => open.min_by_key(|&var| store.min(var)),
        VariableOrder::LargestMax => open.min_by_key(|&var| Reverse(store.max(var))),
        VariableOrder::MostConstraints => open.min_by_key(|&var| Reverse(degree(var))),
        VariableOrder::MostConstrained => {
            open.min_by_key(|&var| (store.size(var), Reverse(degree(var))))
        }
        VariableOrder::MaxRegret => open.min_by_key(|&var| {
            let min = store.min(var);
            Reverse(store.at_least(var, min + 1).map(|second| second.abs_diff(min)))
        }),
        // The bits of a float that is not negative rise with its value.
        VariableOrder::ConflictWeighted => {
            open.min_by_key(|&var| Reverse((weight(var) / store.size(var) as f32).to_bits()))
        }
    };
    chosen.unwrap_or(variables[0])
}

/// Stops at the first variable with two values, since none has fewer.
fn fewest_values(variables: &[Var], store: &impl Branchable) -> Option<Var> {
    let (mut best, mut fewest) = (None, u64::MAX);
    for &var in variables {
        if let Some(size) = store.open_size(var).filter(|&size| size < fewest) {
            (best, fewest) = (Some(var), size);
            if size == 2 {
                break;
            }
        }
    }
    best
}

/// What to try first for `var`, which is open. `random_below` draws a number under its argument.
pub fn choose_value(
    order: ValueOrder,
    var: Var,
    store: &impl Branchable,
    random_below: impl FnOnce(u64) -> u64,
) -> Atom {
    let (min, max) = (store.min(var), store.max(var));
    let mean = min + (max.abs_diff(min) / 2) as i64;
    let value = match order {
        ValueOrder::LowerHalf => return Atom::at_most(var, mean),
        ValueOrder::UpperHalf => return Atom::at_least(var, mean + 1),
        ValueOrder::Min => min,
        ValueOrder::Max => max,
        ValueOrder::Median => nth_value(store, var, (store.size(var) - 1) / 2),
        ValueOrder::Random => nth_value(store, var, random_below(store.size(var))),
        ValueOrder::Middle => {
            let rank = rank_of(store, var, mean + 1);
            let (below, above) = (nth_value(store, var, rank - 1), nth_value(store, var, rank));
            // The one further from its own bound is nearer to the mean.
            if below.abs_diff(min) >= above.abs_diff(max) { below } else { above }
        }
    };
    Atom::equals(var, value)
}

/// How many values of `var` are below `bound`.
fn rank_of(store: &impl Branchable, var: Var, bound: i64) -> u64 {
    let runs = store.runs(var).take_while(|run| run.0 < bound);
    runs.map(|(low, high)| high.min(bound - 1).abs_diff(low) + 1).sum()
}

/// The value that has `rank` smaller ones.
fn nth_value(store: &impl Branchable, var: Var, mut rank: u64) -> i64 {
    for (low, high) in store.runs(var) {
        if rank <= high.abs_diff(low) {
            return low.wrapping_add_unsigned(rank);
        }
        rank -= high.abs_diff(low) + 1;
    }
    store.max(var)
}
