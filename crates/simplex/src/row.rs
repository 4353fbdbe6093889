//! The exact form of a constraint.

/// `low <= sum of coefficient * column <= high`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    /// Distinct columns, each with a coefficient that is not zero.
    pub terms: Vec<(usize, i64)>,
    /// The least that the sum may be, if it has such a limit.
    pub low: Option<i64>,
    /// The most that the sum may be, if it has such a limit. It is not below `low`.
    pub high: Option<i64>,
}

impl Row {
    /// The sum at `point`.
    pub(crate) fn activity(&self, point: &[f64]) -> f64 {
        self.terms.iter().map(|&(column, coefficient)| coefficient as f64 * point[column]).sum()
    }

    /// The limits, with infinities for those that it lacks.
    pub(crate) fn limits(&self) -> (f64, f64) {
        (
            self.low.map_or(f64::NEG_INFINITY, |low| low as f64),
            self.high.map_or(f64::INFINITY, |high| high as f64),
        )
    }
}

/// The Euclidean length of a vector.
pub(crate) fn norm(values: impl Iterator<Item = f64>) -> f64 {
    values.map(|value| value * value).sum::<f64>().sqrt()
}
