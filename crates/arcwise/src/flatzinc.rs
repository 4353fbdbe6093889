//! FlatZinc, the language in which MiniZinc hands a model to a solver.
//!
//! [`Problem::parse`] turns the text into a [`Model`](crate::Model), [`Problem::solve`]
//! searches it with any strategy and writes what MiniZinc expects, and [`install`] registers an
//! executable with MiniZinc.

pub use arcwise_flatzinc::{Options, ParseError, Problem, SolveError, Verdict, install};
