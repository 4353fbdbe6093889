//! All-different: singles always, and Hall sets once the search turns out to need them.

mod backoff;
mod bounds;
mod locked;
mod matching;
mod wide;
mod word;

use super::exclusion::Exclusions;
use crate::bits::windows;
use crate::engine::{Builder, Cost, Wake};
use arcwise_core::{AllDifferent, Conflict, Constraint, Var};
use backoff::Backoff;

/// Hidden singles are sought in a permutation whose values are no further apart than this.
const WIDEST_PERMUTATION: u64 = 1024;

/// A variable and what is added to it. The lowering promises that the sum does not overflow.
#[derive(Clone, Copy)]
struct Entry {
    var: Var,
    offset: i64,
}

/// A variable and its value that stands for bit 0 of a word shared with the other entries.
#[derive(Clone, Copy)]
struct Aligned {
    var: Var,
    start: i64,
}

/// One that `is_on_board` gets only what the board lacks.
pub(super) fn post(
    builder: &mut Builder,
    exclusions: &mut Exclusions,
    constraint: &AllDifferent,
    is_on_board: bool,
) -> Result<(), Conflict> {
    let (scope, offsets) = (constraint.scope(), constraint.offsets());
    let is_unshifted = offsets.iter().all(|&offset| offset == offsets[0]);
    if is_unshifted && scope.len() <= 64 {
        builder.store.add_all_different(scope);
    }
    let is_pair = scope.len() == 2 && is_unshifted;
    if scope.len() < 2 || is_pair && (is_on_board || exclusions.add(scope[0], scope[1], 0)) {
        return Ok(());
    }
    let store = &builder.store;
    let entries: Box<[Entry]> = scope
        .iter()
        .zip(constraint.offsets())
        .map(|(&var, &offset)| Entry { var, offset })
        .collect();
    let (low, high) = entries.iter().fold((i64::MAX, i64::MIN), |(low, high), entry| {
        (
            low.min(store.min(entry.var) + entry.offset),
            high.max(store.max(entry.var) + entry.offset),
        )
    });
    let watches = |wake| scope.iter().map(move |&var| (var, wake));
    let words = align(&entries, low, high).unwrap_or_default();
    let taken =
        |word: &[Aligned]| word.iter().fold(0, |all, at| all | store.window(at.var, at.start));
    let values: usize = words.iter().map(|word| taken(word).count_ones() as usize).sum();
    if !words.is_empty() && values < scope.len() {
        return Err(Conflict);
    }
    let is_permutation = values == scope.len();
    if let [aligned] = &words[..] {
        if !is_on_board {
            word::post(builder, &entries, is_permutation);
        }
        if is_permutation && is_unshifted {
            builder.permutations.push(scope.into());
        }
        if is_permutation && is_unshifted && !is_on_board {
            let propagator = locked::LockedValues::new(builder, scope);
            let propagator = Backoff::new(&mut builder.memory, propagator);
            builder.add(propagator, Cost::Optional, watches(Wake::AnyChange));
        }
        if scope.len() > 2 && (!is_on_board || is_permutation) {
            let propagator = matching::Matching::new(&mut builder.memory, aligned.clone());
            let propagator = Backoff::new(&mut builder.memory, propagator);
            builder.add(propagator, Cost::Optional, watches(Wake::AnyChange));
        }
        return Ok(());
    }
    let propagator = wide::NakedSingles::new(&mut builder.memory, entries.clone());
    builder.add(propagator, Cost::Low, watches(Wake::Fixed));
    if is_permutation {
        builder.add(wide::HiddenSingles { words, values }, Cost::High, watches(Wake::AnyChange));
    }
    let propagator = bounds::HallIntervals::new(&mut builder.memory, entries);
    let propagator = Backoff::new(&mut builder.memory, propagator);
    builder.add(propagator, Cost::Optional, watches(Wake::BoundMoves));
    Ok(())
}

/// The entries, aligned with each word that the values `low..=high` need, unless they need many.
fn align(entries: &[Entry], low: i64, high: i64) -> Option<Vec<Box<[Aligned]>>> {
    if high.abs_diff(low) >= WIDEST_PERMUTATION {
        return None;
    }
    let aligned = |start: i64, entry: &Entry| {
        Some(Aligned { var: entry.var, start: start.checked_sub(entry.offset)? })
    };
    windows(low, high)
        .map(|start| entries.iter().map(|entry| aligned(start, entry)).collect())
        .collect()
}
