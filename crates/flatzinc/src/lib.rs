//! The FlatZinc front end, which users know as `arcwise::flatzinc`.

mod build;
mod builtins;
mod dfa;
mod draft;
mod error;
mod install;
mod output;
mod problem;
mod read;
mod rule;
mod solve;
mod sources;
#[cfg(test)]
mod tests;
mod unbounded;

pub use error::{ParseError, SolveError};
pub use install::install;
pub use problem::Problem;
pub use solve::{Options, Verdict};
