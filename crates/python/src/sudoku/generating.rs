//! New puzzles.

use super::batch::for_rows;
use super::rules::Rules;
use super::solving::unrated;
use crate::errors::{invalid, timed_out, uncompiled};
use crate::run::Search;
use arcwise::sudoku::{
    Difficulty, GenerateError, GenerateOptions, Generated, Generator, Method, Score, Symmetry,
    with_rating,
};
use numpy::PyReadwriteArray2;
use pyo3::prelude::*;
use std::ops::Bound::{Included, Unbounded};
use std::sync::atomic::{AtomicUsize, Ordering};

/// The fields of `arcwise.sudoku._generating._Wishes`.
#[derive(FromPyObject)]
pub struct Wishes {
    seed: u64,
    full: bool,
    method: String,
    symmetry: String,
    difficulty: Option<String>,
    clues: (Option<usize>, Option<usize>),
    rating: (Option<f64>, Option<f64>),
}

fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        invalid(format_args!("there is no {what} {name:?}; there are: {}", names.join(", ")))
    })
}

fn unmade(error: GenerateError) -> PyErr {
    match error {
        GenerateError::OutOfTime => timed_out(),
        GenerateError::Compile(error) => uncompiled(error),
        GenerateError::WrongAnswer(broken) => {
            uncompiled(arcwise::CompileError::WrongAnswer(broken))
        }
        other => invalid(other),
    }
}

impl Wishes {
    fn generator(&self, search: &Search, rules: &Rules) -> PyResult<Generator> {
        let difficulty =
            self.difficulty.as_ref().map(|it| choose("difficulty", it, Difficulty::NAMES));
        let bound = |count: Option<usize>| count.map_or(Unbounded, Included);
        let options = GenerateOptions::default()
            .with_seed(self.seed)
            .with_method(choose("method", &self.method, Method::NAMES)?)
            .with_symmetry(choose("symmetry", &self.symmetry, Symmetry::NAMES)?)
            .with_difficulty(difficulty.transpose()?)
            .with_clues((bound(self.clues.0), bound(self.clues.1)))
            .with_time(search.time())
            .with_cancel(search.run.token);
        let generator = Generator::new(rules.build()?, &*search.strategy()?, options);
        let generator = generator.map_err(unmade)?;
        if self.rating == (None, None) {
            return Ok(generator);
        }
        let score = |end: Option<f64>, open: Score| {
            end.map_or(Ok(open), |score| score.to_string().parse().map_err(invalid))
        };
        let scores = score(self.rating.0, Score::default())?..=score(self.rating.1, Score::MAX)?;
        with_rating(generator, scores).map_err(unrated)
    }
}

/// Fills each row of `output` with a puzzle and then its solution. Gives how many may not be minimal.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    search: Search,
    rules: &Rules,
    wishes: Wishes,
    mut output: PyReadwriteArray2<'_, u8>,
) -> PyResult<usize> {
    let width = output.as_array().ncols();
    let output = output.as_slice_mut()?;
    search.run.perform(py, || {
        let (generator, stopped_short) = (wishes.generator(&search, rules)?, AtomicUsize::new(0));
        for_rows(&search, output, width, |job| {
            let grids: Box<dyn Iterator<Item = Result<Generated, GenerateError>>> =
                match wishes.full {
                    true => Box::new(generator.boards(job.rows)),
                    false => Box::new(generator.puzzles(job.rows)),
                };
            for (row, grid) in job.output.chunks_exact_mut(width).zip(grids) {
                let grid = grid.map_err(unmade)?;
                row.copy_from_slice(&[grid.puzzle.cells(), grid.solution.cells()].concat());
                stopped_short.fetch_add(grid.stopped_short.into(), Ordering::Relaxed);
            }
            Ok(())
        })?;
        Ok(stopped_short.into_inner())
    })
}
