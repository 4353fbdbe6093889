//! `arcwise._native`, the private half of the Python package.
//!
//! It converts values and calls the library. The names, defaults and docstrings that users see are
//! in `python/arcwise/`, and `_native.pyi` there states this module's types.

#![cfg(feature = "extension")]

mod callbacks;
mod constraint;
mod errors;
mod expr;
mod model;
mod model_files;
mod race;
mod run;
mod sudoku;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        constraint::Constraint,
        errors::{DeclinedError, WrongAnswerError},
        expr::Expr,
        model::{Answer, Model, Values, strategies},
        model_files::{read_exact_cover, read_flatzinc},
        race::Workload,
        run::{Run, validate_strategy},
        sudoku::{
            Puzzle, Puzzles, Rules, candidates, canonical, count, generate, pack, pack_lines, rate,
            solve,
        },
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
