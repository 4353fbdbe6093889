//! A constraint solver with pluggable strategies, and a very fast batch sudoku solver.

mod auto;
mod large_grid;
mod registry;
mod relay;
pub mod sudoku;
mod sudoku_solving;
#[cfg(feature = "testkit")]
pub mod testkit;

pub use arcwise_batch::{Answer, Solver};
pub use arcwise_chess as chess;
pub use arcwise_core::*;
#[cfg(feature = "flatzinc")]
pub use arcwise_flatzinc as flatzinc;
#[cfg(feature = "lab")]
pub use arcwise_lab as lab;
pub use arcwise_pair_difference as pair_difference;
pub use auto::Auto;
pub use registry::BuiltIn;

pub use arcwise_backtrack::Backtrack;
pub use arcwise_dlx::Dlx;
pub use arcwise_propagate::{Brancher, Decision, Propagate};
pub use arcwise_sat::{DimacsError, Sat, write_dimacs};
pub use arcwise_sudoku_simd::Simd;
