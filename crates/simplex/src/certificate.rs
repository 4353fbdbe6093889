//! Exact sums of rows.

use crate::row::Row;
use crate::scaling::power_of_two;

/// The multipliers are scaled until a coefficient of the sum could be this large.
const LARGEST: f64 = (1u64 << 58) as f64;

/// `sum of coefficient * column <= bound`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inequality {
    /// Distinct columns, each with a coefficient that is not zero.
    pub terms: Vec<(usize, i64)>,
    /// The most that the sum may be.
    pub bound: i128,
}

/// Room to sum rows in.
#[derive(Clone)]
pub(crate) struct Summation {
    /// By column, and all zero between sums.
    coefficients: Vec<i128>,
}

impl Summation {
    pub(crate) fn new(columns: usize) -> Self {
        Self { coefficients: vec![0; columns] }
    }

    /// The sum of `rows` with integer weights nearly in proportion to `multipliers`. A positive
    /// weight takes a row's upper limit, and a negative one its lower; a row without it is left out.
    pub(crate) fn sum(
        &mut self,
        multipliers: &[(usize, f64)],
        rows: &[Row],
        work: &mut u64,
    ) -> Option<Inequality> {
        let largest = |row: &Row| {
            row.terms.iter().map(|term| term.1.unsigned_abs()).max().unwrap_or(1) as f64
        };
        let total: f64 =
            multipliers.iter().map(|&(row, weight)| weight.abs() * largest(&rows[row])).sum();
        let scale = LARGEST / total;
        if !scale.is_normal() {
            return None;
        }
        // The weights times the largest coefficients sum to under 2^60, so nothing overflows.
        let scale = power_of_two(scale);
        let (mut bound, mut touched) = (0, Vec::new());
        for &(row, weight) in multipliers {
            let (row, weight) = (&rows[row], i128::from((weight * scale).round() as i64));
            let Some(limit) = (if weight > 0 { row.high } else { row.low }) else { continue };
            bound += weight * i128::from(limit);
            for &(column, coefficient) in &row.terms {
                if self.coefficients[column] == 0 {
                    touched.push(column);
                }
                self.coefficients[column] += weight * i128::from(coefficient);
            }
            *work += 5 * row.terms.len() as u64 + 10;
        }
        let taken = touched
            .into_iter()
            .map(|column| (column, std::mem::take(&mut self.coefficients[column]) as i64));
        Some(Inequality { terms: taken.filter(|term| term.1 != 0).collect(), bound })
    }
}
