//! The order encoding: a literal for "at least `v`", for each value `v`.

use crate::circuit::{Bit, Circuit};

/// An integer in the order encoding.
pub(crate) struct Ladder {
    /// Ascending, and not empty.
    values: Vec<i128>,
    /// For each value, whether it is reached; then false.
    rungs: Vec<Bit>,
}

impl Ladder {
    /// `values` ascend, and there is at least one.
    pub(crate) fn new(values: Vec<i128>, circuit: &mut Circuit) -> Self {
        let open: Vec<_> = (1..values.len()).map(|_| circuit.fresh()).collect();
        open.array_windows().for_each(|&[lower, higher]| circuit.clause([!higher, lower]));
        Self::with_rungs(values, open)
    }

    /// The ladder of a variable that has a literal for each value, of which exactly one is true.
    pub(crate) fn over(values: Vec<i128>, equals: &[Bit], circuit: &mut Circuit) -> Self {
        if let [_, higher] = *equals {
            return Self::with_rungs(values, vec![higher]);
        }
        let ladder = Self::new(values, circuit);
        for (&is_equal, &[reached, passed]) in equals.iter().zip(ladder.rungs.array_windows()) {
            circuit.clause([!is_equal, reached]);
            circuit.clause([!is_equal, !passed]);
            circuit.clause([is_equal, !reached, passed]);
        }
        ladder
    }

    fn with_rungs(values: Vec<i128>, open: Vec<Bit>) -> Self {
        Self { values, rungs: [&[Bit::TRUE], &open[..], &[Bit::FALSE]].concat() }
    }

    /// The integer times `scale`, which is not 0.
    pub(crate) fn times(&self, scale: i128) -> View<'_> {
        View { ladder: self, scale }
    }

    /// The bits of the integer's distance from its least value, lowest first.
    pub(crate) fn in_binary(&self, circuit: &mut Circuit) -> Vec<Bit> {
        let distance = |at: usize| self.values[at] - self.values[0];
        let width = i128::BITS - distance(self.values.len() - 1).leading_zeros();
        let bit_at = |place: u32| {
            let is_set = |at: usize| distance(at) >> place & 1 == 1;
            let flips = (1..self.values.len()).filter(|&at| is_set(at) != is_set(at - 1));
            let flips: Vec<_> = flips.map(|at| self.rungs[at]).collect();
            if flips.len() <= 1 {
                return flips.first().copied().unwrap_or(Bit::FALSE);
            }
            // Between two flips the bit is constant, so a clause for each run says it all.
            let bit = circuit.fresh();
            let ends = [&[Bit::TRUE], &flips[..], &[Bit::FALSE]].concat();
            for (run, &[reached, passed]) in ends.array_windows().enumerate() {
                circuit.clause([!reached, passed, bit.is(run % 2 == 1)]);
            }
            bit
        };
        (0..width).map(bit_at).collect()
    }

    /// The value in a solution.
    pub(crate) fn read(&self, holds: impl Fn(Bit) -> bool) -> i128 {
        self.values[self.rungs[1..].partition_point(|&rung| holds(rung))]
    }
}

/// A multiple of a ladder, which needs no literals of its own. Its places ascend by value.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    ladder: &'a Ladder,
    scale: i128,
}

impl View<'_> {
    pub(crate) fn negated(self) -> Self {
        Self { scale: -self.scale, ..self }
    }

    /// The number of values.
    pub(crate) fn len(self) -> usize {
        self.ladder.values.len()
    }

    pub(crate) fn value(self, place: usize) -> i128 {
        self.scale * self.ladder.values[if self.scale > 0 { place } else { self.len() - 1 - place }]
    }

    /// Whether the value at `place` is reached. One past the last place, it is not.
    pub(crate) fn rung(self, place: usize) -> Bit {
        let rungs = &self.ladder.rungs;
        if self.scale > 0 { rungs[place] } else { !rungs[self.len() - place] }
    }

    /// The number of values below `bound`.
    pub(crate) fn place_of(self, bound: i128) -> usize {
        let values = &self.ladder.values;
        match self.scale > 0 {
            true => values.partition_point(|value| self.scale * value < bound),
            false => values.len() - values.partition_point(|value| self.scale * value >= bound),
        }
    }

    pub(crate) fn at_least(self, bound: i128) -> Bit {
        self.rung(self.place_of(bound))
    }

    /// Two bits, one of which is true unless it is `value`.
    pub(crate) fn differs_from(self, value: i128) -> [Bit; 2] {
        match [self.place_of(value), self.place_of(value + 1)] {
            [place, next] if place < next => [!self.rung(place), self.rung(next)],
            _ => [Bit::TRUE; 2],
        }
    }
}
