//! The lanes of the board that one vector holds.

use super::Lanes;
use crate::board::{LANES, Row};
use crate::lane_set::LaneSet;
use std::marker::PhantomData;

/// A run of as many lanes as `V` has.
#[derive(Clone, Copy)]
pub(crate) struct Strip<V> {
    index: usize,
    vector: PhantomData<V>,
}

impl<V: Lanes> Strip<V> {
    const COUNT: usize = LANES / V::WIDTH;

    #[inline(always)]
    pub(crate) fn each() -> impl Iterator<Item = Self> {
        // Unrolled, a loop over them overflows the processor's cache of decoded instructions.
        let count = if Self::COUNT == 1 { 1 } else { std::hint::black_box(Self::COUNT) };
        (0..count).map(|index| Self { index, vector: PhantomData })
    }

    /// Its lowest lane. The `%` spares each access a check of its bounds.
    #[inline(always)]
    pub(crate) fn start(self) -> usize {
        self.index % Self::COUNT * V::WIDTH
    }

    #[inline(always)]
    pub(crate) fn lanes(self) -> LaneSet {
        LaneSet(LaneSet::first(V::WIDTH).0 << self.start())
    }

    #[inline(always)]
    pub(crate) fn load(self, row: &Row) -> V {
        V::load(&row.0[self.start()..])
    }

    #[inline(always)]
    pub(crate) fn store(self, row: &mut Row, vector: V) {
        vector.store(&mut row.0[self.start()..]);
    }

    #[inline(always)]
    pub(crate) fn load_three(self, rows: &[Row; 3]) -> [V; 3] {
        [self.load(&rows[0]), self.load(&rows[1]), self.load(&rows[2])]
    }

    #[inline(always)]
    pub(crate) fn store_three(self, rows: &mut [Row; 3], vectors: [V; 3]) {
        self.store(&mut rows[0], vectors[0]);
        self.store(&mut rows[1], vectors[1]);
        self.store(&mut rows[2], vectors[2]);
    }

    /// Its lanes in which `vector` is zero.
    #[inline(always)]
    pub(crate) fn zeros(self, vector: V) -> LaneSet {
        LaneSet(vector.zeros() << self.start())
    }
}
