//! The size of a grid and of its boxes.

use crate::Cell;
use arcwise_core::Var;

/// A square grid cut into boxes. Boxes of one row or one column add nothing to the rules, which is
/// all that a prime size allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: usize,
    box_columns: usize,
}

/// A size that no grid has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a grid has {min} to {max} rows, not {0}", min = Shape::MIN_SIZE, max = Shape::MAX_SIZE)]
pub struct ShapeError(usize);

impl Shape {
    /// The fewest rows that a grid may have.
    pub const MIN_SIZE: usize = 4;
    /// The most rows that a grid may have.
    pub const MAX_SIZE: usize = 49;
    /// 9x9, with 3x3 boxes.
    pub const CLASSIC: Self = Self { box_rows: 3, box_columns: 3 };

    /// A grid of `size` rows with the squarest boxes that are no taller than wide.
    pub fn new(size: usize) -> Result<Self, ShapeError> {
        let mut heights = (1..=size.min(Self::MAX_SIZE).isqrt()).rev();
        let rows = heights.find(|&rows| size.is_multiple_of(rows)).ok_or(ShapeError(size))?;
        Self::with_boxes(rows, size / rows)
    }

    /// The grid whose boxes have these many rows and columns.
    pub fn with_boxes(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        match box_rows.saturating_mul(box_columns) {
            Self::MIN_SIZE..=Self::MAX_SIZE => Ok(Self { box_rows, box_columns }),
            size => Err(ShapeError(size)),
        }
    }

    /// The number of rows, of columns and of values.
    #[inline]
    pub fn size(self) -> usize {
        self.box_rows * self.box_columns
    }

    /// The height of a box.
    pub fn box_rows(self) -> usize {
        self.box_rows
    }

    /// The width of a box.
    pub fn box_columns(self) -> usize {
        self.box_columns
    }

    /// The number of cells.
    #[inline]
    pub fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(move |index| self.cell(Var::new(index)))
    }

    /// Whether `cell` is inside the grid.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.size() && cell.column < self.size()
    }

    /// The variable of a cell inside the grid.
    pub fn var(self, cell: Cell) -> Var {
        Var::new(cell.row.saturating_mul(self.size()).saturating_add(cell.column))
    }

    /// The cell of a variable.
    pub fn cell(self, var: Var) -> Cell {
        Cell::new(var.index() / self.size(), var.index() % self.size())
    }

    /// The number of the box that holds `cell`, row by row from 0.
    pub fn box_of(self, cell: Cell) -> usize {
        cell.row / self.box_rows * self.box_rows + cell.column / self.box_columns
    }

    /// The cell that lies some rows down and some columns right of `cell`, if the grid has it.
    pub fn step(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (row, column) =
            (cell.row.checked_add_signed(down), cell.column.checked_add_signed(right));
        Some(Cell::new(row?, column?)).filter(|&next| self.contains(next))
    }

    /// The cells that share a side with `cell`.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// Each cell with each cell that is one of `steps` away.
    pub(crate) fn pairs(self, steps: &[(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
        self.cells().flat_map(move |cell| {
            steps.iter().filter_map(move |&step| Some([cell, self.step(cell, step)?]))
        })
    }

    /// Each two cells that share a side, in reading order.
    pub(crate) fn neighbour_pairs(self) -> impl Iterator<Item = [Cell; 2]> {
        self.pairs(&[(0, 1), (1, 0)])
    }

    /// The cells in `size` sets, by the number that `set_of` gives each.
    pub(crate) fn partition(self, set_of: impl Fn(Cell) -> usize) -> Vec<Vec<Cell>> {
        let mut sets: Vec<_> = (0..self.size()).map(|_| Vec::with_capacity(self.size())).collect();
        self.cells().for_each(|cell| sets[set_of(cell)].push(cell));
        sets
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_boxes_are_the_squarest_and_lie_flat() {
        for (size, rows, columns) in [(4, 2, 2), (6, 2, 3), (7, 1, 7), (12, 3, 4), (49, 7, 7)] {
            assert_eq!(Shape::new(size), Shape::with_boxes(rows, columns));
        }
        for size in [0, 3, 50, usize::MAX] {
            assert_eq!(Shape::new(size), Err(ShapeError(size)));
        }
    }
}
