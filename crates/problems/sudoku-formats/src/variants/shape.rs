//! The shape and the regions of a grid, for the formats that always spell them out.

use super::draft::Draft;
use arcwise_sudoku::{Cell, Shape};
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

impl Draft {
    /// Makes `regions` the only ones, unless they are the boxes that the grid has.
    pub(super) fn set_regions(&mut self, mut regions: Vec<Vec<Cell>>) -> Result<(), String> {
        regions.iter_mut().for_each(|cells| cells.sort_unstable());
        regions.sort_unstable();
        if regions == self.rules.regions() { Ok(()) } else { self.add_layout(&regions) }
    }

    /// Says that these kinds of drawing, if there are any, were not read.
    pub(super) fn warn_of_drawings(&mut self, kinds: &[&str]) {
        if !kinds.is_empty() {
            let kinds = kinds.join(", ");
            self.warnings
                .push(format!("drawings ({kinds}) were left out, and may stand for a rule"));
        }
    }
}
