//! The pair-difference problem, which users know as `arcwise::pair_difference`.

mod model;
mod problem;

pub use problem::PairDifference;
