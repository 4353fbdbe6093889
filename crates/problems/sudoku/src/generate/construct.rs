//! A full board from a formula.

use crate::{Cell, Shape};
use arcwise_core::{Givens, Model};

/// A board that satisfies `model`, if one of the formulas gives one. They cover classic rules on
/// every shape, and diagonal rules where the boxes are square or the size is prime.
pub(super) fn construct(shape: Shape, model: &Model) -> Option<Vec<u8>> {
    [sheared_digits, sheared_rows, shifted_rows].into_iter().find_map(|formula| {
        let values: Vec<i64> = shape.cells().map(|cell| formula(shape, cell) as i64 + 1).collect();
        model.check(Givens::NONE, &values).ok()?;
        Some(values.into_iter().map(|value| value as u8).collect())
    })
}

/// Row, column and value are each two digits to the base of the box's side, and the value is
/// `row + M * column` with `M = [[-1, 1], [1, 0]]`. Rows, boxes and the two diagonals hold every
/// value because `M`, its top right entry, `I + M` and `I - M` are invertible in any base.
fn sheared_digits(shape: Shape, Cell { row, column }: Cell) -> usize {
    let base = shape.box_columns();
    let high = (row / base + column % base + (base - 1) * (column / base)) % base;
    high * base + (row + column / base) % base
}

/// Without boxes, steps of 1, 2 and 3 all pass through every value of a prime size.
fn sheared_rows(shape: Shape, Cell { row, column }: Cell) -> usize {
    (2 * row + column) % shape.size()
}

/// Each row is the one above moved by the width of a box, and each band moves by one.
fn shifted_rows(shape: Shape, Cell { row, column }: Cell) -> usize {
    let (band, row_in_band) = (row / shape.box_rows(), row % shape.box_rows());
    (column + row_in_band * shape.box_columns() + band) % shape.size()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn every_shape_has_a_classic_board() {
        for (rows, columns) in (1..=24).flat_map(|rows| (1..=24).map(move |each| (rows, each))) {
            if let Ok(shape) = Shape::with_boxes(rows, columns) {
                assert!(construct(shape, &Rules::new(shape).model()).is_some(), "{shape:?}");
            }
        }
    }

    #[test]
    fn square_and_prime_sizes_have_a_diagonal_board() {
        for size in [4, 5, 7, 9, 11, 16, 25, 36, 47, 49] {
            let mut rules = Rules::new(Shape::new(size).unwrap());
            rules.add_named("diagonal").unwrap();
            assert!(construct(rules.shape(), &rules.model()).is_some(), "{size}");
        }
    }
}
