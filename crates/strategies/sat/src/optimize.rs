//! Branch and bound on one solver, which keeps what it has learnt as the bound tightens.
//!
//! Asking only for something better can take a call for each value. So the stride doubles with
//! each success. A stride above one is an assumption, and its failure proves a bound.

use crate::circuit::Bit;
use crate::integers::bounds;
use crate::puzzle::Puzzle;
use arcwise_core::{Domain, Objective, Status, Tracker};

/// A stride covers at most one part in this many of the gap, because a call that asks for too much
/// can be as hard as the final proof, and gives no solution.
const PARTS_OF_THE_GAP: i128 = 8;

/// It works on costs, which are the objective's values with the sign that makes less better.
pub(crate) struct Descent {
    objective: Objective,
    sign: i128,
    /// No solution costs less.
    floor: i128,
}

impl Descent {
    /// `domain` is that of the objective's variable.
    pub(crate) fn new(objective: Objective, domain: &Domain) -> Self {
        let sign = if matches!(objective, Objective::Minimize(_)) { 1 } else { -1 };
        let [low, high] = bounds(domain);
        Self { objective, sign, floor: (sign * low).min(sign * high) }
    }

    /// A value that no solution beats.
    pub(crate) fn bound(&self) -> i64 {
        (self.sign * self.floor) as i64
    }

    /// Reports ever better solutions, until the last is known to be the best.
    pub(crate) fn run(
        &mut self,
        puzzle: &mut Puzzle<'_>,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<(), Status> {
        let var = self.objective.var();
        let (mut best, mut stride) = (0, 1);
        loop {
            let found = match stride {
                1 => puzzle.solve(tracker)?,
                _ => puzzle.solve_within(var, &self.up_to(best - stride), tracker)?,
            };
            match found {
                Some(values) => {
                    best = self.sign * i128::from(values[var.index()]);
                    stride *= 2;
                    tracker.solution(&values)?;
                }
                None if stride == 1 => return Ok(()),
                None => self.floor = best - stride + 1,
            }
            if best == self.floor {
                return Ok(());
            }
            puzzle.confine(var, &self.up_to(best - 1), Bit::TRUE)?;
            stride = stride.min((best - self.floor) / PARTS_OF_THE_GAP).max(1);
        }
    }

    /// The values that cost from the floor up to `cost`, which is not below it.
    fn up_to(&self, cost: i128) -> Domain {
        let [a, b] = [self.floor, cost].map(|end| (self.sign * end) as i64);
        (a.min(b)..=a.max(b)).into()
    }
}
