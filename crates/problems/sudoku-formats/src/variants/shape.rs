//! The shape of a grid, for the formats that always spell it out.

use arcwise_sudoku::Shape;
use std::ops::RangeInclusive;

/// `has_lines` says whether no row or column repeats a value.
pub(super) fn shape_of(
    rows: usize,
    columns: usize,
    values: RangeInclusive<i64>,
    has_lines: bool,
) -> Result<Shape, String> {
    let is_standard = has_lines && rows == columns && values == (1..=rows as i64);
    let other = || {
        let shape = Shape::rectangle(rows, columns)?;
        if has_lines { shape } else { shape.without_lines() }.with_values(values)
    };
    let standard = Shape::new(rows).ok().filter(|_| is_standard);
    standard.map_or_else(other, Ok).map_err(|error| error.to_string())
}
