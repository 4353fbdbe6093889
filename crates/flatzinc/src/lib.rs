//! FlatZinc, the language in which MiniZinc hands a model to a solver.
//!
//! [`Problem::parse`] turns the text into a [`Model`](arcwise_core::Model), [`Problem::solve`]
//! searches it with any strategy and writes what MiniZinc expects, and [`install`] registers an
//! executable with MiniZinc.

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
#[cfg(test)]
mod tests;
mod unbounded;

pub use error::{ParseError, SolveError};
pub use install::install;
pub use problem::Problem;
pub use solve::{Options, Verdict};
