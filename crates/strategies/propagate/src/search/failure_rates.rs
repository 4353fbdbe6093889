//! How soon each placement tends to end in a conflict.
//!
//! Counting conflicts alone would favour whatever the search has happened to try most, and keep it
//! there. So they are set against the times that the placement was made at all.

/// Each conflict counts this much more than the one before, so old ones fade.
const GROWTH: f32 = 1.0005;

/// The counts are scaled down by this before they can overflow.
const LARGEST_UNIT: f32 = 1e12;

/// A placement starts as if it had been made this often, so that its first conflict does not
/// dominate its failure rate.
const PRIOR_TRIALS: f32 = 10.0;

/// A placement that never fails is still worth this many conflicts.
const LEAST_BLAME: f32 = 0.3;

#[derive(Clone, Copy)]
struct Record {
    blame: f32,
    trials: f32,
}

impl Record {
    /// The outer root makes a sum of weights prefer answers that all fail soon to one that fails
    /// at once. Unlike other powers, roots round alike on every platform.
    #[inline]
    fn weight(self, unit: f32) -> f32 {
        ((self.blame + LEAST_BLAME * unit) / self.trials.sqrt()).sqrt()
    }
}

pub(super) struct FailureRates {
    records: Vec<Record>,
    weights: Vec<f32>,
    /// What one conflict or trial counts at present.
    unit: f32,
}

impl FailureRates {
    /// Each placement starts with some `blame`.
    pub fn new(blame: Vec<f32>) -> Self {
        let trials = PRIOR_TRIALS;
        let records: Vec<_> = blame.into_iter().map(|blame| Record { blame, trials }).collect();
        let weights = records.iter().map(|record| record.weight(1.0)).collect();
        Self { records, weights, unit: 1.0 }
    }

    /// A positive number for each placement. Higher fails sooner.
    #[inline]
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// Notes that `placement` was made, and took `blame` for a conflict, or none.
    #[inline]
    pub fn note(&mut self, placement: usize, blame: f32) {
        let record = &mut self.records[placement];
        record.blame += blame * self.unit;
        record.trials += self.unit;
        self.weights[placement] = record.weight(self.unit);
    }

    /// Moves on to the next conflict.
    #[inline]
    pub fn age(&mut self) {
        self.unit *= GROWTH;
        if self.unit > LARGEST_UNIT {
            self.unit /= LARGEST_UNIT;
            for (record, weight) in self.records.iter_mut().zip(&mut self.weights) {
                // The floor keeps clear of denormal numbers, which are slow.
                record.blame = (record.blame / LARGEST_UNIT).max(1e-12);
                record.trials = (record.trials / LARGEST_UNIT).max(PRIOR_TRIALS);
                *weight = record.weight(self.unit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_conflicts_in_fewer_trials_weigh_more_however_long_the_search() {
        let mut rates = FailureRates::new(vec![0.0; 3]);
        for _ in 0..200_000 {
            [(0, 1.0), (1, 1.0), (1, 0.0)]
                .into_iter()
                .for_each(|(at, blame)| rates.note(at, blame));
            rates.age();
            assert!(rates.weights()[0] > rates.weights()[1]);
            assert!(rates.weights().iter().all(|weight| weight.is_normal()));
        }
    }
}
