//! A place in the grid, and its name.

use std::fmt;
use std::str::FromStr;

/// A cell, counted from 0. It is written from 1, as in `r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub column: usize,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "r{}c{}", self.row.saturating_add(1), self.column.saturating_add(1))
    }
}

/// Text that does not name a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a cell name such as r1c1")]
pub struct CellError(String);

impl FromStr for Cell {
    type Err = CellError;

    fn from_str(name: &str) -> Result<Self, CellError> {
        let index = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
        let cell = || {
            let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            Some(Self::new(index(row)?, index(column)?))
        };
        cell().ok_or_else(|| CellError(name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_count_from_one() {
        assert_eq!("R12c3".parse(), Ok(Cell::new(11, 2)));
        assert_eq!(Cell::new(11, 2).to_string(), "r12c3");
        assert!("r0c1".parse::<Cell>().is_err());
    }
}
