//! All the rows, of which the tableau holds only those that have mattered lately.

use crate::etas::TINY;
use crate::row::{Row, norm};
use crate::scaling::row_scale;
use crate::tableau::{Tableau, retain_from};

/// A row leaves the tableau after being slack at this many optima in a row.
const MAX_IDLE: u32 = 40;
/// The violation, of a row with integer coefficients, that brings it into the tableau.
const VIOLATION: f64 = 1e-5;
/// This many violated rows may enter at once, or as many as the tableau has.
const BATCH: usize = 200;

#[derive(Clone)]
struct Active {
    row: usize,
    scale: f64,
    idle: u32,
}

#[derive(Clone)]
pub(crate) struct Pool {
    rows: Vec<Row>,
    /// In the order of the tableau's rows.
    active: Vec<Active>,
    waiting: Vec<usize>,
    /// The solution, unscaled.
    point: Vec<f64>,
}

impl Pool {
    pub(crate) fn new(rows: Vec<Row>) -> Self {
        Self { waiting: (0..rows.len()).collect(), rows, active: Vec::new(), point: Vec::new() }
    }

    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The rows of the tableau that are at a limit.
    pub(crate) fn tight(&self, tableau: &Tableau) -> impl Iterator<Item = usize> {
        self.active
            .iter()
            .enumerate()
            .filter(|&(row, _)| !tableau.has_basic_slack(row))
            .map(|(_, active)| active.row)
    }

    pub(crate) fn add(&mut self, row: Row) {
        self.waiting.push(self.rows.len());
        self.rows.push(row);
    }

    /// Turns weights of the tableau's rows into `factor` times those of the exact rows.
    pub(crate) fn unscale(&self, weights: Vec<f64>, factor: f64) -> Vec<(usize, f64)> {
        let used = self.active.iter().zip(weights).filter(|(_, weight)| weight.abs() > 10.0 * TINY);
        used.map(|(active, weight)| (active.row, factor * weight * active.scale)).collect()
    }

    /// At an optimum of `tableau`, gives it the most violated rows and takes back the idle ones.
    /// Returns whether any was violated.
    pub(crate) fn exchange(&mut self, tableau: &mut Tableau, scales: &[f64]) -> bool {
        let mut violated = self.violated(tableau, scales);
        if violated.is_empty() {
            self.retire(tableau);
            return false;
        }
        violated.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        violated.truncate(BATCH.max(self.active.len()));
        violated.sort_unstable_by_key(|&(place, _)| std::cmp::Reverse(place));
        for (place, _) in violated {
            let index = self.waiting.swap_remove(place);
            let row = &self.rows[index];
            let (scale, (low, high)) = (row_scale(row, scales), row.limits());
            let scaled = |&(column, coefficient): &(usize, i64)| {
                (column as u32, coefficient as f64 * scales[column] * scale)
            };
            tableau.add_row(row.terms.iter().map(scaled).collect(), (low * scale, high * scale));
            self.active.push(Active { row: index, scale, idle: 0 });
        }
        true
    }

    /// The places in `waiting` of the rows that the solution violates, and its distance from each.
    fn violated(&mut self, tableau: &mut Tableau, scales: &[f64]) -> Vec<(usize, f64)> {
        self.point.clear();
        self.point.extend(tableau.values.iter().zip(scales).map(|(value, scale)| value * scale));
        tableau.work += self.point.len() as u64;
        let mut violated = Vec::new();
        for (place, &index) in self.waiting.iter().enumerate() {
            let row = &self.rows[index];
            let sum = row.activity(&self.point);
            let (low, high) = row.limits();
            let violation = (low - sum).max(sum - high);
            tableau.work += row.terms.len() as u64 + 6;
            if violation > VIOLATION {
                let scaled = row
                    .terms
                    .iter()
                    .map(|&(column, coefficient)| coefficient as f64 * scales[column]);
                violated.push((place, violation / norm(scaled)));
            }
        }
        violated
    }

    fn retire(&mut self, tableau: &mut Tableau) {
        for (row, active) in self.active.iter_mut().enumerate() {
            active.idle = if tableau.has_basic_slack(row) { active.idle + 1 } else { 0 };
        }
        tableau.work += 2 * self.active.len() as u64;
        // Dropping rows costs a factorisation, so they go in bulk.
        let idle = self.active.iter().filter(|active| active.idle >= MAX_IDLE);
        if idle.clone().count() > 10 + self.active.len() / 4 {
            self.waiting.extend(idle.map(|active| active.row));
            let kept: Vec<_> = self.active.iter().map(|active| active.idle < MAX_IDLE).collect();
            retain_from(&mut self.active, 0, &kept);
            tableau.retain_rows(&kept);
        }
    }
}
