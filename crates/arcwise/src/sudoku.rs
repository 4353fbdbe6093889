//! Sudoku of any size from 4x4 to 49x49, and its variants.

pub use crate::sudoku_solving::{count_batch, solve, solve_batch};
pub use arcwise_sudoku::*;
#[cfg(feature = "formats")]
pub use arcwise_sudoku_formats as formats;
