//! Sudoku of any size from 4x4 to 49x49, and its variants, as core models.
//!
//! The model of a grid has one variable for each cell, row by row, over `1..=size`, and no others.

mod cell;
mod puzzle;
mod rules;
mod shape;

pub use cell::{Cell, CellError};
pub use puzzle::{Puzzle, PuzzleError};
pub use rules::{RuleError, Rules};
pub use shape::{Shape, ShapeError};
