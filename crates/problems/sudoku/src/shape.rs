//! The size of a grid and of its boxes, and its values.

use crate::Cell;
use arcwise_core::Var;
use std::fmt;
use std::ops::RangeInclusive;

/// A grid cut into boxes, and its values. Boxes of one row or one column add nothing to the rules,
/// which is all that a prime size allows.
///
/// Cells, pencilmarks and the variables of a model hold a value as its place from 1, so that 0 can
/// be a blank. That is the value itself unless the values start at 0: see [`number`](Self::number).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: usize,
    box_columns: usize,
    rows: usize,
    columns: usize,
    size: usize,
    starts_at_zero: bool,
    has_lines: bool,
}

/// A size, boxes or values that no grid has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ShapeError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("a grid has {min} to {max} rows, not {0}", min = Shape::MIN_SIZE, max = Shape::MAX_SIZE)]
    Size(usize),
    #[error("a grid has 1 to {max} rows and columns, not {0}x{1}", max = Shape::MAX_SIZE)]
    Sides(usize, usize),
    #[error("values run from 1 to at most {max}, or from 0 to at most {LARGEST_FROM_ZERO}", max = Shape::MAX_SIZE)]
    Values,
    #[error("{0} values are too few for {1} cells that differ")]
    FewValues(usize, usize),
    #[error("{0}x{1} boxes do not tile the grid")]
    Boxes(usize, usize),
}

/// Values from 0 are always written as one character each.
const LARGEST_FROM_ZERO: i64 = 35;

impl Shape {
    /// The fewest rows that [`new`](Self::new) takes.
    pub const MIN_SIZE: usize = 4;
    /// The most rows, columns and values that a grid may have.
    pub const MAX_SIZE: usize = 49;
    /// 9x9, with 3x3 boxes.
    pub const CLASSIC: Self = Self::square(3, 3);

    /// A grid of `size` rows with the squarest boxes that are no taller than wide.
    pub fn new(size: usize) -> Result<Self, ShapeError> {
        let mut heights = (1..=size.min(Self::MAX_SIZE).isqrt()).rev();
        let rows = heights.find(|&rows| size.is_multiple_of(rows));
        let rows = rows.ok_or(ShapeError(Fault::Size(size)))?;
        Self::with_boxes(rows, size / rows)
    }

    /// The square grid whose boxes have these many rows and columns.
    pub fn with_boxes(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        match box_rows.saturating_mul(box_columns) {
            Self::MIN_SIZE..=Self::MAX_SIZE => Ok(Self::square(box_rows, box_columns)),
            size => Err(ShapeError(Fault::Size(size))),
        }
    }

    /// A grid with any sides. The longer says how many values there are, and how many cells a box
    /// has, if such boxes tile the grid.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self, ShapeError> {
        if ![rows, columns].iter().all(|side| (1..=Self::MAX_SIZE).contains(side)) {
            return Err(ShapeError(Fault::Sides(rows, columns)));
        }
        let size = rows.max(columns);
        Self { rows, columns, size, ..Self::CLASSIC }.with_box_of(size)
    }

    /// The same grid with other values, which start at 0 or 1. A row need not hold them all.
    pub fn with_values(self, values: RangeInclusive<i64>) -> Result<Self, ShapeError> {
        const MOST: i64 = Shape::MAX_SIZE as i64;
        let (size, starts_at_zero) = match values.into_inner() {
            (0, last @ 0..=LARGEST_FROM_ZERO) => (last as usize + 1, true),
            (1, last @ 1..=MOST) => (last as usize, false),
            _ => return Err(ShapeError(Fault::Values)),
        };
        Self { size, starts_at_zero, ..self }.with_enough_values()
    }

    /// The same grid with other boxes.
    pub fn with_box(self, rows: usize, columns: usize) -> Result<Self, ShapeError> {
        if !self.rows.is_multiple_of(rows) || !self.columns.is_multiple_of(columns) {
            return Err(ShapeError(Fault::Boxes(rows, columns)));
        }
        Self { box_rows: rows, box_columns: columns, ..self }.with_enough_values()
    }

    /// The same grid with the squarest boxes of `area` cells, or with none if none tile it.
    #[doc(hidden)]
    pub fn with_box_of(self, area: usize) -> Result<Self, ShapeError> {
        let shorter = (2..=area.min(self.cell_count()).isqrt()).rev();
        let shorter = shorter.filter(|&side| area.is_multiple_of(side));
        let mut boxes = shorter.flat_map(|side| [(side, area / side), (area / side, side)]);
        let tiles = |it: &(usize, usize)| {
            self.rows.is_multiple_of(it.0) && self.columns.is_multiple_of(it.1)
        };
        let (rows, columns) = boxes.find(tiles).unwrap_or((1, self.columns));
        self.with_box(rows, columns)
    }

    /// The same grid with no boxes, and with rows and columns that may repeat values.
    pub fn without_lines(self) -> Self {
        Self { has_lines: false, box_rows: 1, box_columns: self.columns, ..self }
    }

    const fn square(box_rows: usize, box_columns: usize) -> Self {
        let size = box_rows * box_columns;
        let (rows, columns) = (size, size);
        Self { box_rows, box_columns, rows, columns, size, starts_at_zero: false, has_lines: true }
    }

    fn with_enough_values(self) -> Result<Self, ShapeError> {
        let line = if self.has_lines { self.rows.max(self.columns) } else { 1 };
        match line.max(if self.has_boxes() { self.box_rows * self.box_columns } else { 1 }) {
            needed if needed > self.size => Err(ShapeError(Fault::FewValues(self.size, needed))),
            _ => Ok(self),
        }
    }

    /// The number of values. In a [standard](Self::is_standard) grid, that of rows and columns too.
    #[inline]
    pub fn size(self) -> usize {
        self.size
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn columns(self) -> usize {
        self.columns
    }

    /// Whether the cells of each row, and of each column, differ.
    pub fn has_lines(self) -> bool {
        self.has_lines
    }

    /// Whether [`with_boxes`](Self::with_boxes) could have made it.
    pub fn is_standard(self) -> bool {
        Self::with_boxes(self.box_rows, self.box_columns) == Ok(self)
    }

    /// Whether each row and each column holds every value.
    pub(crate) fn is_latin(self) -> bool {
        self.has_lines && [self.rows, self.columns] == [self.size; 2]
    }

    pub(crate) fn has_boxes(self) -> bool {
        self.box_rows.min(self.box_columns) > 1
    }

    /// The value that a cell or a variable stands for when it holds `held`.
    #[inline]
    pub fn number(self, held: i64) -> i64 {
        held.saturating_sub(self.starts_at_zero.into())
    }

    /// What a cell or a variable holds for the value `number`.
    #[inline]
    pub fn held(self, number: i64) -> i64 {
        number.saturating_add(self.starts_at_zero.into())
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
        self.rows * self.columns
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(move |index| self.cell(Var::new(index)))
    }

    /// Whether `cell` is inside the grid.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// The variable of a cell inside the grid.
    pub fn var(self, cell: Cell) -> Var {
        Var::new(cell.row.saturating_mul(self.columns).saturating_add(cell.column))
    }

    /// The cell of a variable.
    pub fn cell(self, var: Var) -> Cell {
        Cell::new(var.index() / self.columns, var.index() % self.columns)
    }

    /// The number of the box that holds `cell`, row by row from 0.
    pub fn box_of(self, cell: Cell) -> usize {
        cell.row / self.box_rows * (self.columns / self.box_columns)
            + cell.column / self.box_columns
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

    /// The cells of each 2x2 square, in reading order.
    pub(crate) fn squares(self) -> impl Iterator<Item = [Cell; 4]> {
        let corners = self.cells().filter(move |&corner| self.step(corner, (1, 1)).is_some());
        corners.map(|it| [0, 1, 2, 3].map(|at| Cell::new(it.row + at / 2, it.column + at % 2)))
    }

    /// The cells in sets, by the number that `set_of` gives each. The last cell is in the last set.
    pub(crate) fn partition(self, set_of: impl Fn(Cell) -> usize) -> Vec<Vec<Cell>> {
        let count = set_of(Cell::new(self.rows - 1, self.columns - 1)) + 1;
        let mut sets: Vec<_> = (0..count).map(|_| Vec::with_capacity(self.size)).collect();
        self.cells().for_each(|cell| sets[set_of(cell)].push(cell));
        sets
    }
}

/// As in `9x9`, or `6x6 of 0-9` where the sides do not give the values.
impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.rows, self.columns)?;
        if self.starts_at_zero || self.size != self.rows.max(self.columns) {
            write!(formatter, " of {}-{}", self.number(1), self.number(self.size as i64))?;
        }
        Ok(())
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
            assert_eq!(Shape::new(size), Err(ShapeError(Fault::Size(size))));
        }
    }

    #[test]
    fn a_rectangle_has_boxes_as_large_as_its_longer_side_if_they_tile_it() {
        assert!((4..=49).all(|size| Shape::rectangle(size, size) == Shape::new(size)));
        for (sides, boxes) in
            [((6, 8), (2, 4)), ((6, 4), (3, 2)), ((4, 7), (1, 7)), ((2, 2), (1, 2))]
        {
            let shape = Shape::rectangle(sides.0, sides.1).unwrap();
            assert_eq!((shape.box_rows(), shape.box_columns()), boxes);
            assert!(!shape.is_standard());
        }
        assert!(Shape::CLASSIC.with_values(0..=7).is_err());
        assert!(Shape::CLASSIC.with_values(2..=10).is_err());
        assert!(Shape::CLASSIC.with_box(0, 3).is_err() && Shape::CLASSIC.with_box(9, 3).is_err());
        assert_eq!(
            Shape::CLASSIC.without_lines().with_values(0..=1).unwrap().to_string(),
            "9x9 of 0-1"
        );
    }
}
