//! Ways to pick a value of a domain, which is never empty here.

use crate::walk::Random;
use arcwise_core::{Domain, Literal};
use rand::RngExt;

/// In a domain up to this size, no value is taken to be nearer than another.
const LARGEST_UNORDERED: u64 = 16;

pub(super) fn bounds(domain: &Domain) -> (i64, i64) {
    (domain.min().unwrap_or(0), domain.max().unwrap_or(0))
}

/// The first value from `target` upwards, or failing that the largest.
#[inline]
pub(super) fn round_up(domain: &Domain, target: i128) -> i64 {
    let (low, high) = bounds(domain);
    domain.at_least(target.clamp(low.into(), high.into()) as i64).unwrap_or(high)
}

/// The first value from `target` downwards, or failing that the smallest.
pub(super) fn round_down(domain: &Domain, target: i128) -> i64 {
    let (low, high) = bounds(domain);
    let target = target.clamp(low.into(), high.into()) as i64;
    let run = domain.ranges().rfind(|run| *run.start() <= target);
    run.map_or(low, |run| target.min(*run.end()))
}

/// A value at random. One after a gap is likelier than the rest.
pub(super) fn any(domain: &Domain, random: &mut Random) -> i64 {
    let (low, high) = bounds(domain);
    round_up(domain, random.random_range(low..=high).into())
}

/// Another value than `value` if there is one. In a wide domain, all scales of distance are alike.
pub(super) fn other(domain: &Domain, value: i64, random: &mut Random) -> i64 {
    let (low, high) = bounds(domain);
    let size = domain.size();
    if size <= LARGEST_UNORDERED {
        let mut others = domain.iter().filter(|&other| other != value);
        return others.nth(random.random_range(0..(size as usize - 1).max(1))).unwrap_or(value);
    }
    let scale = random.random_range(0..=high.abs_diff(low).ilog2() + 1);
    let distance = random.random_range(1..=1_i128 << scale);
    match value == low || value != high && random.random() {
        true => round_up(domain, i128::from(value) + distance),
        false => round_down(domain, i128::from(value) - distance),
    }
}

/// For a variable with two values, the one for which `literal` holds if either does.
#[inline]
pub(super) fn satisfying(domain: &Domain, literal: Literal) -> i64 {
    let (low, high) = bounds(domain);
    if literal.holds(low) { low } else { high }
}

/// Whether `literal` holds for some values and not for others.
pub(super) fn is_open(domain: &Domain, literal: Literal) -> bool {
    domain.size() > 1 && domain.contains(literal.value())
}
