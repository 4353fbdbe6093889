//! `x - y` compared with a constant: precedences, equalities and disequalities.

use super::{Comparison, Condition};
use crate::bits::windows;
use crate::engine::{Builder, Cost, Memory, Precedence, RunStatus, StatefulPropagator, Wake};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Var};

/// Domains with a larger span are compared by their bounds alone.
pub(crate) const MOST_VALUES_COMPARED: u64 = 4096;

pub(super) fn post(
    builder: &mut Builder,
    [x, y]: [Var; 2],
    comparison: Comparison,
    offset: i64,
    condition: Condition,
) {
    let difference = Difference { x, y, offset, condition };
    let watches = |on_x, on_y| [(x, on_x), (y, on_y)].into_iter().chain(condition.watch());
    let directions = [(x, y, i128::from(offset)), (y, x, -i128::from(offset))];
    let implied = match comparison {
        Comparison::AtMost => &directions[..1],
        Comparison::Equal => &directions[..],
        Comparison::NotEqual => &[],
    };
    for &(earlier, later, slack) in implied {
        builder.precedences.push(Precedence { earlier, later, slack, condition: condition.0 });
    }
    match comparison {
        Comparison::AtMost => {
            builder.add(AtMost(difference), Cost::Low, watches(Wake::MinRises, Wake::MaxFalls))
        }
        Comparison::Equal => {
            builder.add(Equal(difference), Cost::Low, watches(Wake::AnyChange, Wake::AnyChange))
        }
        Comparison::NotEqual => {
            builder.add(NotEqual(difference), Cost::Low, watches(Wake::Fixed, Wake::Fixed))
        }
    }
}

/// `x` is compared with `y + offset`.
struct Difference {
    x: Var,
    y: Var,
    offset: i64,
    condition: Condition,
}

/// Whether `x > y + offset`, exactly.
#[inline]
fn exceeds(x: i64, y: i64, offset: i64) -> bool {
    i128::from(x) > i128::from(y) + i128::from(offset)
}

struct AtMost(Difference);

impl StatefulPropagator for AtMost {
    fn run(&self, store: &mut SearchStore, _: &mut Memory) -> Result<RunStatus, Conflict> {
        let Difference { x, y, offset, ref condition } = self.0;
        if exceeds(store.min(x), store.max(y), offset) {
            return condition.refute(store);
        }
        match condition.truth(store) {
            Some(false) => return Ok(RunStatus::Entailed),
            Some(true) => {
                // After the check above, a bound that saturates is one that removes nothing.
                let (high, low) =
                    (store.max(y).saturating_add(offset), store.min(x).saturating_sub(offset));
                store.set_max(x, high)?;
                store.set_min(y, low)?;
            }
            None => {}
        }
        let can_fail = exceeds(store.max(x), store.min(y), offset);
        Ok(if can_fail { RunStatus::Fixpoint } else { RunStatus::Entailed })
    }
}

struct Equal(Difference);

impl StatefulPropagator for Equal {
    fn run(&self, store: &mut SearchStore, _: &mut Memory) -> Result<RunStatus, Conflict> {
        let Difference { x, y, offset, ref condition } = self.0;
        match condition.truth(store) {
            Some(false) => Ok(RunStatus::Entailed),
            Some(true) => make_equal(store, x, y, offset),
            None if can_be_equal(store, x, y, offset) => Ok(RunStatus::Fixpoint),
            None => condition.refute(store),
        }
    }
}

struct NotEqual(Difference);

impl StatefulPropagator for NotEqual {
    fn run(&self, store: &mut SearchStore, _: &mut Memory) -> Result<RunStatus, Conflict> {
        let Difference { x, y, offset, ref condition } = self.0;
        let (other, forbidden) = match (store.value(x), store.value(y)) {
            (Some(value), _) => (y, value.checked_sub(offset)),
            (_, Some(value)) => (x, value.checked_add(offset)),
            (None, None) => return Ok(RunStatus::Fixpoint),
        };
        let Some(forbidden) = forbidden.filter(|&value| store.contains(other, value)) else {
            return Ok(RunStatus::Entailed);
        };
        match condition.truth(store) {
            Some(false) => Ok(RunStatus::Entailed),
            Some(true) => store.remove(other, forbidden).map(|()| RunStatus::Entailed),
            None if store.value(other).is_some() => condition.refute(store),
            None => Ok(RunStatus::Fixpoint),
        }
    }
}

/// The values of `x` that the bounds of both allow if `x == y + offset`.
#[inline]
fn overlap(store: &SearchStore, x: Var, y: Var, offset: i64) -> Option<(i64, i64)> {
    let low = i128::from(store.min(x)).max(i128::from(store.min(y)) + i128::from(offset));
    let high = i128::from(store.max(x)).min(i128::from(store.max(y)) + i128::from(offset));
    (low <= high).then_some((low as i64, high as i64))
}

/// Whether `x == y + offset` is possible. It may wrongly say yes of very wide domains.
#[inline]
pub(crate) fn can_be_equal(store: &SearchStore, x: Var, y: Var, offset: i64) -> bool {
    overlap(store, x, y, offset).is_some_and(|(low, high)| {
        high.abs_diff(low) >= MOST_VALUES_COMPARED
            || windows(low, high)
                .any(|start| store.window(x, start) & store.window(y, start - offset) != 0)
    })
}

/// Enforces `x == y + offset`.
pub(crate) fn make_equal(
    store: &mut SearchStore,
    x: Var,
    y: Var,
    offset: i64,
) -> Result<RunStatus, Conflict> {
    let (low, high) = overlap(store, x, y, offset).ok_or(Conflict)?;
    store.set_bounds(x, low, high)?;
    store.set_bounds(y, low - offset, high - offset)?;
    let span = high.abs_diff(low);
    if store.size(x).min(store.size(y)) <= span {
        if span >= MOST_VALUES_COMPARED {
            return Ok(RunStatus::NoFixpoint);
        }
        for start in windows(low, high) {
            let unshared = store.window(x, start) ^ store.window(y, start - offset);
            store.remove_window(x, start, unshared)?;
            store.remove_window(y, start - offset, unshared)?;
        }
    }
    Ok(if store.value(x).is_some() { RunStatus::Entailed } else { RunStatus::Fixpoint })
}
