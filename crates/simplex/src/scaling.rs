//! Geometric scaling, by powers of two so that it rounds nothing.

use crate::row::Row;

const PASSES: usize = 3;

/// The greatest power of two that is at most `value`, which is positive and normal.
pub(crate) fn power_of_two(value: f64) -> f64 {
    f64::from_bits(value.to_bits() & f64::INFINITY.to_bits())
}

/// The factor that centres the magnitudes of a row's scaled coefficients on one.
pub(crate) fn row_scale(row: &Row, scales: &[f64]) -> f64 {
    let sizes =
        row.terms.iter().map(|&(column, coefficient)| (coefficient as f64).abs() * scales[column]);
    centre(sizes.fold(NO_SIZES, widen))
}

/// A factor for each column that brings the coefficients near one.
pub(crate) fn column_scales(columns: usize, rows: &[Row]) -> Vec<f64> {
    let mut scales = vec![1.0; columns];
    for _ in 0..PASSES {
        let mut spans = vec![NO_SIZES; columns];
        for row in rows {
            let scale = row_scale(row, &scales);
            for &(column, coefficient) in &row.terms {
                spans[column] = widen(spans[column], (coefficient as f64).abs() * scale);
            }
        }
        scales = spans.into_iter().map(centre).collect();
    }
    scales
}

const NO_SIZES: (f64, f64) = (f64::INFINITY, 0.0);

fn widen((least, most): (f64, f64), size: f64) -> (f64, f64) {
    (least.min(size), most.max(size))
}

fn centre((least, most): (f64, f64)) -> f64 {
    if most == 0.0 { 1.0 } else { power_of_two(std::f64::consts::SQRT_2 / (least * most).sqrt()) }
}
