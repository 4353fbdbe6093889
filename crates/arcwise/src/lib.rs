//! A constraint solver with pluggable strategies, and a very fast batch sudoku solver.

mod auto;
mod registry;
pub mod sudoku;

pub use arcwise_batch::{Answer, Solver};
pub use arcwise_core::*;
pub use auto::Auto;
pub use registry::BuiltIn;

pub use arcwise_backtrack::Backtrack;
