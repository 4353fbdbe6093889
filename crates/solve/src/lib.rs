//! Solving many puzzles: in parallel, in input order, and in bounded memory.

mod job_size;
mod outlet;
mod solver;
mod stream;

pub use outlet::{Closed, Outlet};
pub use solver::{Answer, Solver};
pub use stream::{Source, stream};
