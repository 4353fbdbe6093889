//! Chooses decisions from the relaxation's solution, by pseudo-costs.

use super::program::Column;
use crate::engine::Engine;
use crate::fact::Fact;
use arcwise_simplex::Simplex;

/// A value this near to an integer counts as one.
pub(super) const INTEGRAL: f64 = 1e-5;

#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, sample: f64) {
        (self.total, self.count) = (self.total + sample, self.count + 1.0);
    }

    /// The mean, with `prior` as a weak first sample.
    fn with(self, prior: f64) -> f64 {
        (self.total + 0.1 * prior) / (self.count + 0.1)
    }
}

/// A decision whose effect on the bound is yet to be seen.
struct Trial {
    column: usize,
    is_up: bool,
    distance: f64,
    bound: f64,
    level: usize,
}

pub(super) struct Guide {
    /// By column: the rise of the bound for each unit that it was pushed down, and up.
    gains: Vec<[Mean; 2]>,
    overall: Mean,
    trial: Option<Trial>,
}

impl Guide {
    pub fn new(columns: usize) -> Self {
        Self { gains: vec![Default::default(); columns], overall: Mean::default(), trial: None }
    }

    /// The relaxation has given `bound` at `level`. If that is not the level of the last decision,
    /// it led to a conflict, which counts as a rise to `cutoff`.
    pub fn observe(&mut self, level: usize, bound: f64, cutoff: f64) {
        let Some(trial) = self.trial.take() else { return };
        let reached = if level == trial.level { bound.min(cutoff) } else { cutoff };
        let gain = (reached - trial.bound).max(0.0) / trial.distance.max(0.05);
        if gain.is_finite() {
            self.gains[trial.column][usize::from(trial.is_up)].add(gain);
            self.overall.add(gain);
        }
    }

    /// Rounds the fractional column that promises most. If there is none, moves one to its value.
    pub fn decide(
        &mut self,
        simplex: &Simplex,
        columns: &[Column],
        bound: f64,
        engine: &mut Engine,
    ) -> Option<Fact> {
        engine.work += 3 * columns.len() as u64;
        let (trail, prior) = (&engine.trail, self.overall.with(1.0));
        let (mut best, mut best_score, mut settled) = (None, -1.0, None);
        for (index, column) in columns.iter().enumerate().skip(1) {
            let Some(term) = column.term else { continue };
            let (low, high) = (trail.least(term), trail.most(term));
            if low == high {
                continue;
            }
            let value = simplex.value(index).clamp(low as f64, high as f64);
            let below = (value as i64 - i64::from(value < 0.0)).clamp(low, high - 1);
            let fraction = value - below as f64;
            if !(INTEGRAL..=1.0 - INTEGRAL).contains(&fraction) {
                let value = below + i64::from(fraction > 0.5);
                // Raising a column tends to settle more of the others than lowering it.
                if value > low && settled.is_none_or(|(is_raise, _): (bool, _)| !is_raise) {
                    settled = Some((true, term.at_least(value)));
                } else if settled.is_none() {
                    settled = Some((false, term.at_most(value)));
                }
                continue;
            }
            let [down, up] = self.gains[index].map(|gain| gain.with(prior) / prior);
            let score = (down * fraction + 1e-3) * (up * (1.0 - fraction) + 1e-3);
            if score > best_score {
                (best, best_score) = (Some((index, term, below, fraction)), score);
            }
        }
        let Some((column, term, below, fraction)) = best else { return settled.map(|it| it.1) };
        let is_up = fraction >= 0.5;
        let distance = if is_up { 1.0 - fraction } else { fraction };
        self.trial = Some(Trial { column, is_up, distance, bound, level: trail.level() + 1 });
        Some(if is_up { term.at_least(below + 1) } else { term.at_most(below) })
    }
}
