//! The little statistics that a report needs. Every list here has at least one value.

pub(super) fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

/// The least of `ascending` that `percent` in a hundred of them do not exceed.
pub(super) fn percentile(ascending: &[f64], percent: usize) -> f64 {
    ascending[(ascending.len() * percent).div_ceil(100).max(1) - 1]
}

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sample variance, which one value does not have.
fn variance(values: &[f64]) -> Option<f64> {
    let mean = mean(values);
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (values.len() > 1).then(|| squares / (values.len() - 1) as f64)
}

/// The standard deviation as a share of the mean.
pub(super) fn spread(values: &[f64]) -> Option<f64> {
    Some(variance(values)?.sqrt() / mean(values))
}

/// Half the width of Welch's 95% interval for the difference between the two means.
pub(super) fn margin_of_difference(left: &[f64], right: &[f64]) -> Option<f64> {
    /// Student's t at 97.5%, from one degree of freedom. The last stands for all beyond it.
    const CRITICAL: [f64; 12] =
        [12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23, 2.20, 2.18];
    let (left_count, right_count) = (left.len() as f64, right.len() as f64);
    let (left, right) = (variance(left)? / left_count, variance(right)? / right_count);
    let freedom = (left + right).powi(2)
        / (left.powi(2) / (left_count - 1.0) + right.powi(2) / (right_count - 1.0));
    Some(CRITICAL[(freedom as usize).clamp(1, CRITICAL.len()) - 1] * (left + right).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_match_those_worked_by_hand() {
        assert_eq!(median(&[9.0, 1.0, 2.0]), 2.0);
        assert_eq!(median(&[9.0, 1.0, 2.0, 4.0]), 3.0);
        let ascending = Vec::from_iter((1..=200).map(f64::from));
        assert_eq!([50, 99, 100].map(|each| percentile(&ascending, each)), [100.0, 198.0, 200.0]);
        assert_eq!(spread(&[9.0, 10.0, 11.0]), Some(0.1));
        assert_eq!(spread(&[9.0]), None);
        // Variances of 1 and 4 over three values each make 2.9 degrees of freedom.
        let margin = margin_of_difference(&[9.0, 10.0, 11.0], &[18.0, 20.0, 22.0]).unwrap();
        assert!((margin - 4.30 * (5.0_f64 / 3.0).sqrt()).abs() < 1e-9);
    }
}
