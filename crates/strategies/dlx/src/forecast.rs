//! Guesses the size of a subtree from those seen before, to tell whether it repays a set-up.

/// Counts of options that agree in this many leading bits share a forecast.
const PRECISION: u32 = 2;

/// The weight of each new observation is one in this many.
const MEMORY: usize = 16;

/// High enough that the first subtrees are set up, and so measured cheaply.
const FIRST_GUESS: usize = 64;

/// The mean steps under a branch, by how many options were live above it.
pub(crate) struct Forecast {
    /// Each is `MEMORY` times the mean.
    totals: [usize; 32 << PRECISION],
}

impl Forecast {
    pub(crate) fn new() -> Self {
        Self { totals: [FIRST_GUESS * MEMORY; _] }
    }

    #[inline]
    fn place(options: u32) -> usize {
        let shift = (options | 1).ilog2().saturating_sub(PRECISION);
        ((shift << PRECISION) + (options >> shift)) as usize
    }

    #[inline]
    pub(crate) fn steps(&self, options: u32) -> usize {
        self.totals[Self::place(options)] / MEMORY
    }

    #[inline]
    pub(crate) fn observe(&mut self, options: u32, steps: usize) {
        let total = &mut self.totals[Self::place(options)];
        *total = (*total - *total / MEMORY).saturating_add(steps);
    }
}
