//! A bounded dual simplex for use inside a propagator. Internal to Arcwise.
//!
//! It minimises or maximises one column, subject to integer [`Row`]s and a finite range for each
//! column. Ranges may change in either direction between calls, and each call starts from the last
//! basis. Effort is counted in [work](Simplex::work), so results never depend on the clock.
//!
//! Floating point only suggests. A conclusion comes from [`Simplex::certificate`], which rounds the
//! duals, or the Farkas ray, to integers and sums the rows exactly: the [`Inequality`] follows from
//! the rows whatever the rounding did.
//!
//! ```text
//! pool of rows --violated--> A x + s = 0 --dual simplex--> a row of the inverse --> Inequality
//!              <---slack----  (scaled)
//! ```
//!
//! Every column is boxed, so any basis is made dual feasible by putting each nonbasic column at the
//! right end of its range, and there is no first phase.

mod certificate;
mod cuts;
mod dual;
mod etas;
mod factors;
mod pool;
mod ratio_test;
mod rounding;
mod row;
mod scaling;
mod tableau;
#[cfg(test)]
mod tests;

pub use certificate::Inequality;
pub use dual::Status;
pub use row::Row;

use certificate::Summation;
use cuts::Separator;
use pool::Pool;
use rounding::Program;
use tableau::Tableau;

/// The column to optimise.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// Make it small.
    Minimize(usize),
    /// Make it large.
    Maximize(usize),
}

/// A linear program and its last basis.
#[derive(Clone)]
pub struct Simplex {
    pool: Pool,
    tableau: Tableau,
    summation: Summation,
    ranges: Vec<(i64, i64)>,
    /// What one unit of each scaled column is worth.
    scales: Vec<f64>,
}

impl Simplex {
    /// A program over columns with the given inclusive ranges, which `goal` and `rows` index.
    pub fn new(ranges: &[(i64, i64)], rows: Vec<Row>, goal: Goal) -> Self {
        let scales = scaling::column_scales(ranges.len(), &rows);
        let (objective, sign) = match goal {
            Goal::Minimize(column) => (column, 1.0),
            Goal::Maximize(column) => (column, -1.0),
        };
        let scaled = ranges
            .iter()
            .zip(&scales)
            .map(|(&(low, high), scale)| (low as f64 / scale, high as f64 / scale));
        let tableau = Tableau::new(scaled, objective, sign, 1.0 / scales[objective]);
        Self {
            pool: Pool::new(rows),
            tableau,
            summation: Summation::new(ranges.len()),
            ranges: ranges.to_vec(),
            scales,
        }
    }

    /// Gives `column` a new range, which must not be empty.
    pub fn set_range(&mut self, column: usize, low: i64, high: i64) {
        if std::mem::replace(&mut self.ranges[column], (low, high)) == (low, high) {
            return;
        }
        let scale = self.scales[column];
        self.tableau.set_range(column, low as f64 / scale, high as f64 / scale);
    }

    /// Adds a row. Like the others, it joins the basis only once a solution violates it.
    pub fn add_row(&mut self, row: Row) {
        self.pool.add(row);
    }

    /// After an optimal solve, adds up to `count` rows that its solution violates, and that every
    /// solution in integers within the present ranges satisfies. Returns them. It looks
    /// no further once about `budget` work is spent.
    pub fn add_cuts(&mut self, count: usize, budget: u64) -> &[Row] {
        let point: Vec<_> = (0..self.ranges.len()).map(|column| self.value(column)).collect();
        let fraction = |column: usize| (point[column] - point[column].round()).abs();
        let mut fractional: Vec<_> =
            (0..point.len()).filter(|&column| fraction(column) > 0.02).collect();
        fractional.sort_by(|&a, &b| fraction(b).total_cmp(&fraction(a)));
        fractional.truncate(2 * count);

        let sums: Vec<_> = fractional
            .into_iter()
            .filter_map(|column| self.multipliers(column, self.scales[column]))
            .collect();
        let mut separator = Separator::new(
            Program { rows: self.pool.rows(), ranges: &self.ranges, point: &point },
            budget,
        );
        self.pool.tight(&self.tableau).for_each(|row| separator.round_row(row));
        sums.iter().for_each(|multipliers| separator.round_tableau_row(multipliers));
        let cuts = separator.select(count);
        self.tableau.work += separator.work + 4 * point.len() as u64;
        let first = self.pool.rows().len();
        cuts.into_iter().for_each(|cut| self.add_row(cut));
        &self.pool.rows()[first..]
    }

    /// Pivots until it is done, the objective is worse than `cutoff`, or about `budget` work is spent.
    pub fn solve(&mut self, cutoff: Option<f64>, budget: u64) -> Status {
        let limit = self.work().saturating_add(budget);
        let cutoff = cutoff.map(|value| value / self.scales[self.tableau.objective]);
        loop {
            let status = dual::optimize(&mut self.tableau, cutoff, limit);
            if status != Status::Optimal || !self.pool.exchange(&mut self.tableau, &self.scales) {
                return status;
            }
        }
    }

    /// The value of `column` in the last basic solution, which is feasible only if it was optimal.
    pub fn value(&self, column: usize) -> f64 {
        self.tableau.values[column] * self.scales[column]
    }

    /// A consequence of the rows that shows what the last [`solve`](Self::solve) found, unless
    /// rounding spoilt it: that the ranges cannot be met, or else a bound on the objective, in which
    /// the other coefficients are the reduced costs.
    pub fn certificate(&mut self) -> Option<Inequality> {
        let (variable, sign) =
            self.tableau.blocked.unwrap_or((self.tableau.objective, self.tableau.sign));
        let multipliers = self.multipliers(variable, -sign)?;
        self.summation.sum(&multipliers, self.pool.rows(), &mut self.tableau.work)
    }

    /// The work done so far. A unit is about one multiplication and addition on a sparse entry.
    pub fn work(&self) -> u64 {
        self.tableau.work
    }

    /// The rows of the pool, and their weights, that sum to `factor` times a basic variable's row of
    /// the tableau.
    fn multipliers(&mut self, variable: usize, factor: f64) -> Option<Vec<(usize, f64)>> {
        let weights = self.tableau.inverse_row(variable)?;
        Some(self.pool.unscale(weights, factor))
    }
}
