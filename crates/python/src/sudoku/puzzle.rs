//! One puzzle.

use super::rules::{Layout, Rules, layout};
use super::solving::unrated;
use crate::errors::invalid;
use crate::model::{Model, Values};
use crate::run::{Run, Search};
use arcwise::sudoku::formats::{Format, Record};
use arcwise::sudoku::{self, Cell, Rater};
use arcwise_sudoku_formats::parse_puzzle_with;
use pyo3::prelude::*;
use std::sync::Arc;

#[pyclass(frozen, eq, from_py_object, module = "arcwise._native")]
#[derive(Clone, PartialEq)]
pub struct Puzzle(pub sudoku::Puzzle);

/// A row, a column and a value.
type Candidate = (usize, usize, i64);

/// The technique, the score, what is placed, what is removed, and the reason.
type Step = (&'static str, f64, Vec<Candidate>, Vec<Candidate>, String);

/// The same givens and pencilmarks, under other `rules` for the same grid.
pub fn under(puzzle: &sudoku::Puzzle, rules: Arc<sudoku::Rules>) -> PyResult<sudoku::Puzzle> {
    let shape = rules.shape();
    let mut moved = sudoku::Puzzle::new(rules, puzzle.cells().to_vec()).map_err(invalid)?;
    for (var, values) in puzzle.givens().domains() {
        moved.restrict(shape.cell(*var), values.clone()).map_err(invalid)?;
    }
    Ok(moved.with_about(puzzle.about().clone()))
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(cells: Vec<u8>, rules: &Rules) -> PyResult<Self> {
        sudoku::Puzzle::new(rules.build()?, cells).map(Self).map_err(invalid)
    }

    #[staticmethod]
    fn parse(text: &str, rules: &Rules) -> PyResult<Self> {
        parse_puzzle_with(text, rules.read_options(None)?).map(Self).map_err(invalid)
    }

    #[getter]
    fn layout(&self) -> Layout {
        layout(self.0.rules().shape())
    }

    #[getter]
    fn cells(&self) -> &[u8] {
        self.0.cells()
    }

    #[getter]
    fn title(&self) -> &str {
        &self.0.about().title
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    /// The grid that a solution of its [model](Self::model) fills.
    fn filled(&self, solution: &Values) -> PyResult<Self> {
        let cells = solution.all.iter().take(self.0.cells().len()).map(|&value| value as u8);
        let filled = sudoku::Puzzle::new(Arc::clone(self.0.rules()), cells.collect());
        Ok(Self(filled.map_err(invalid)?.with_about(self.0.about().clone())))
    }

    fn write(
        &self,
        py: Python<'_>,
        run: Run,
        format: &str,
        solution: Option<&Values>,
    ) -> PyResult<String> {
        let format: Format = format.parse().map_err(invalid)?;
        let solution: Option<Vec<_>> =
            solution.map(|values| values.all.iter().map(|&value| value as u8).collect());
        let record = solution.as_deref().into_iter().fold(Record::of(&self.0), Record::solved);
        let mut text = Vec::new();
        format.header(&mut text);
        // Some formats list what a constraint allows.
        run.perform(py, || format.write(&mut text, &record).map_err(invalid))?;
        String::from_utf8(text).map_err(invalid)
    }

    fn model(&self) -> Model {
        Model { inner: self.0.rules().model(), puzzle: Some(self.0.clone()) }
    }

    /// Every step to the solution, or only the first.
    fn steps(&self, py: Python<'_>, search: Search, only_first: bool) -> PyResult<Vec<Step>> {
        let (rater, limits) = (Rater::sharing(search.complete_strategy()?), search.limits());
        let steps = search.run.perform(py, || {
            let steps = match only_first {
                true => rater.hint(&self.0, &limits).map(Vec::from_iter),
                false => rater.steps(&self.0, &limits),
            };
            steps.map_err(unrated)
        })?;
        let shape = self.0.rules().shape();
        let candidates = |list: Vec<(Cell, u8)>| {
            let plain =
                |(cell, held): (Cell, u8)| (cell.row, cell.column, shape.number(held.into()));
            list.into_iter().map(plain).collect()
        };
        let plain = |step: sudoku::Step| {
            let (placed, removed) = (candidates(step.placed), candidates(step.removed));
            (step.technique, step.score.into(), placed, removed, step.reason)
        };
        Ok(steps.into_iter().map(plain).collect())
    }
}
