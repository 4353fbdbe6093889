//! Puts together the halves of an item that a model states apart.

use super::{Bit, Cardinality};
use arcwise_core::{CompileError, Deadline};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// Gives sums of the same bits one pair of bounds, and makes "exactly one" of a clause whose bits
/// exclude each other in pairs. Drops the sums that then say nothing.
pub(super) fn merge(sums: &mut Vec<Cardinality>, deadline: Deadline) -> Result<(), CompileError> {
    if sums.iter().any(|sum| sum.least > 0 && sum.least < sum.most) {
        merge_twins(sums, deadline)?;
        merge_pairs(sums, deadline)?;
    }
    sums.retain(|sum| sum.least > 0 || sum.most < sum.bits.len());
    Ok(())
}

fn loosen(sum: &mut Cardinality) {
    (sum.least, sum.most) = (0, sum.bits.len());
}

fn merge_twins(sums: &mut [Cardinality], deadline: Deadline) -> Result<(), CompileError> {
    let (mut firsts, mut twins) = (FxHashMap::default(), Vec::new());
    for (place, sum) in sums.iter().enumerate() {
        deadline.check()?;
        match firsts.entry(&sum.bits[..]) {
            Entry::Occupied(first) => twins.push((*first.get(), place)),
            Entry::Vacant(entry) => _ = entry.insert(place),
        }
    }
    for (first, twin) in twins {
        sums[first].least = sums[first].least.max(sums[twin].least);
        sums[first].most = sums[first].most.min(sums[twin].most);
        loosen(&mut sums[twin]);
    }
    Ok(())
}

fn merge_pairs(sums: &mut [Cardinality], deadline: Deadline) -> Result<(), CompileError> {
    let as_pair = |(place, sum): (usize, &Cardinality)| match sum.bits[..] {
        [a, b] if sum.is_at_most_one() => Some(((a, b), place)),
        _ => None,
    };
    let pairs: FxHashMap<(Bit, Bit), usize> = sums.iter().enumerate().filter_map(as_pair).collect();
    for place in 0..sums.len() {
        deadline.check()?;
        if !sums[place].is_clause() {
            continue;
        }
        let bits = &sums[place].bits;
        let within = (1..bits.len()).flat_map(|b| bits[..b].iter().map(move |&a| (a, bits[b])));
        let found: Option<Vec<_>> = within.map(|pair| pairs.get(&pair).copied()).collect();
        if let Some(found) = found {
            sums[place].most = 1;
            found.into_iter().for_each(|pair| loosen(&mut sums[pair]));
        }
    }
    Ok(())
}
