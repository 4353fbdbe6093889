//! Sudoku. Cells cross to Python as the grid holds them: a value's place from 1, and 0 for a blank.

mod batch;
mod generating;
mod packing;
mod puzzle;
mod puzzles;
mod rules;
mod solving;

pub use batch::Input;
pub use generating::generate;
pub use packing::{pack, pack_lines};
pub use puzzle::Puzzle;
pub use puzzles::Puzzles;
pub use rules::Rules;
pub use solving::{candidates, canonical, count, rate, solve};
