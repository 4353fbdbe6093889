//! The seeded choices that cases are made of.

use arcwise_core::Domain;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::ops::RangeInclusive;

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A seed for another generator.
    pub(crate) fn seed(&mut self) -> u64 {
        self.0.random()
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound)
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0.random_range(range)
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len().max(1)))
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// A member of `domain`. In a wide one, the ends and the values near zero are favoured.
    pub(crate) fn value(&mut self, domain: &Domain) -> Option<i64> {
        let (min, max) = (domain.min()?, domain.max()?);
        if domain.size() <= 256 {
            return domain.iter().nth(self.below(domain.size() as usize));
        }
        let bound = match self.below(4) {
            0 => min + self.within(0..=2),
            1 => max - self.within(0..=2),
            2 => self.within(-4..=4).min(max),
            _ => self.within(min..=max),
        };
        domain.at_least(bound)
    }

    /// Up to `count` members of `domain`.
    pub(crate) fn subset(&mut self, domain: &Domain, count: usize) -> Domain {
        (0..count).filter_map(|_| self.value(domain)).collect()
    }
}
