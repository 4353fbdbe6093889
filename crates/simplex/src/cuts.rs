//! Chooses the sums of rows to round: tight rows alone, and the tableau's rows (Gomory's cuts).

use crate::rounding::{Equation, Program};
use crate::row::{Row, norm};

/// What one in a row of the tableau becomes. Its many factors make simple fractions exact.
const UNIT: i128 = 720_720 << 12;
/// The most divisors tried on one row.
const DIVISORS: usize = 4;
/// Of two cuts whose normals have a larger cosine, only the deeper is kept.
const PARALLEL: f64 = 0.9;

/// The cuts found for one solution.
pub(crate) struct Separator<'a> {
    program: Program<'a>,
    cuts: Vec<(Row, f64)>,
    pub(crate) work: u64,
    budget: u64,
}

impl<'a> Separator<'a> {
    pub(crate) fn new(program: Program<'a>, budget: u64) -> Self {
        Self { program, cuts: Vec::new(), work: 0, budget }
    }

    pub(crate) fn round_row(&mut self, row: usize) {
        let terms = &self.program.rows[row].terms;
        self.work += terms.len() as u64;
        if terms.iter().any(|term| term.1.unsigned_abs() > 1)
            && let Some(equation) = self.equation(&[(row, 1)])
        {
            let mut divisors: Vec<_> = equation.divisors().collect();
            divisors.sort_unstable_by(|a, b| b.cmp(a));
            divisors.dedup();
            divisors.truncate(DIVISORS);
            self.round(&equation, &divisors);
        }
    }

    /// `multipliers` sum the rows to one in which a fractional column has the coefficient one.
    pub(crate) fn round_tableau_row(&mut self, multipliers: &[(usize, f64)]) {
        let weights: Vec<_> = multipliers
            .iter()
            .map(|&(row, weight)| (row, (weight * UNIT as f64).round() as i64))
            .collect();
        if let Some(equation) = self.equation(&weights) {
            self.round(&equation, &[UNIT]);
        }
    }

    fn equation(&mut self, weights: &[(usize, i64)]) -> Option<Equation> {
        if self.work > self.budget {
            return None;
        }
        self.work += weights
            .iter()
            .map(|&(row, _)| 30 * self.program.rows[row].terms.len() as u64)
            .sum::<u64>();
        Equation::new(weights, self.program)
    }

    fn round(&mut self, equation: &Equation, divisors: &[i128]) {
        self.work += 80 * (equation.len() * divisors.len()) as u64;
        let Some(cut) = equation.best_cut(divisors, self.program) else { return };
        let depth = (cut.activity(self.program.point) - cut.limits().1) / length(&cut);
        // A dense row would slow every later pivot.
        if depth > 1e-3 && cut.terms.len() <= 100 + self.program.point.len() / 10 {
            self.cuts.push((cut, depth));
        }
    }

    /// At most `count` deep cuts that point different ways.
    pub(crate) fn select(&mut self, count: usize) -> Vec<Row> {
        self.cuts.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut chosen: Vec<(Row, f64)> = Vec::new();
        let mut normal = vec![0.0; self.program.point.len()];
        for (cut, _) in self.cuts.drain(..) {
            if chosen.len() == count {
                break;
            }
            let size = length(&cut);
            cut.terms
                .iter()
                .for_each(|&(column, coefficient)| normal[column] = coefficient as f64 / size);
            let is_new = chosen.iter().all(|(other, size)| {
                self.work += other.terms.len() as u64;
                other.activity(&normal) < PARALLEL * size
            });
            cut.terms.iter().for_each(|&(column, _)| normal[column] = 0.0);
            if is_new {
                chosen.push((cut, size));
            }
        }
        chosen.into_iter().map(|(cut, _)| cut).collect()
    }
}

fn length(row: &Row) -> f64 {
    norm(row.terms.iter().map(|term| term.1 as f64))
}
