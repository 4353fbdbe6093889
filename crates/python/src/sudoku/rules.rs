//! Rules to put on puzzles. The built-in ones are stated as rule files state them.

use crate::constraint::Constraint;
use crate::errors::invalid;
use crate::model_files::read_text;
use arcwise::sudoku::formats::{ReadError, ReadOptions, RuleFile};
use arcwise::sudoku::{self, Shape};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

#[pyclass(frozen, module = "arcwise._native")]
#[derive(Clone, Default)]
pub struct Rules {
    /// `None` suits a grid of any shape.
    pub shape: Option<Shape>,
    files: Vec<Arc<RuleFile>>,
    constraints: Vec<(String, Constraint)>,
}

/// The rows, the columns, the first value and the number of values.
pub type Layout = (usize, usize, i64, usize);

pub fn layout(shape: Shape) -> Layout {
    (shape.rows(), shape.columns(), shape.number(1), shape.size())
}

/// Without its line, which is in a text that the user has not seen.
fn cause(error: ReadError) -> PyErr {
    match error {
        ReadError::Invalid(problem) => invalid(problem),
        other => invalid(other),
    }
}

impl Rules {
    pub fn add_to(&self, rules: &mut sudoku::Rules) -> PyResult<()> {
        if let Some(shape) = self.shape.filter(|&shape| shape != rules.shape()) {
            let found = rules.shape();
            let boxes = if layout(found) == layout(shape) { " with other boxes" } else { "" };
            return Err(invalid(format_args!("the rules are for {shape}{boxes}, not {found}")));
        }
        self.files.iter().try_for_each(|file| file.apply(rules)).map_err(cause)?;
        let mut constraints = self.constraints.iter();
        constraints.try_for_each(|(name, it)| it.0.add_to_rules(rules, name)).map_err(invalid)
    }

    /// On their own grid, or else on the classic one.
    pub fn build(&self) -> PyResult<Arc<sudoku::Rules>> {
        let mut rules = sudoku::Rules::new(self.shape.unwrap_or(Shape::CLASSIC));
        self.add_to(&mut rules).map(|()| Arc::new(rules))
    }

    /// Has a reader put the built-in rules on each puzzle.
    pub fn read_options(&self, symbols: Option<&str>) -> PyResult<ReadOptions> {
        let options = self.shape.into_iter().fold(ReadOptions::default(), ReadOptions::with_boxes);
        let symbols = symbols.map(str::parse).transpose().map_err(invalid)?;
        let options = symbols.into_iter().fold(options, ReadOptions::with_symbols);
        let files = self.files.iter().map(|file| RuleFile::clone(file));
        Ok(files.fold(options, ReadOptions::with_rule_file))
    }
}

#[pymethods]
impl Rules {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// The text of a rule file, whatever its encoding. A fault is reported with its line.
    #[staticmethod]
    fn read_text(path: PathBuf) -> PyResult<String> {
        let text = read_text(&path)?;
        let located = |error| invalid(format_args!("{}: {error}", path.display()));
        RuleFile::parse(&text).map_err(located).map(|_| text)
    }

    #[getter]
    fn layout(&self) -> Option<Layout> {
        self.shape.map(layout)
    }

    #[getter]
    fn names(&self) -> PyResult<Vec<&'static str>> {
        Ok(self.build()?.added().iter().map(|rule| rule.kind().name()).collect())
    }

    /// These rules, and those of a rule file.
    fn with_text(&self, text: &str) -> PyResult<Self> {
        let file = RuleFile::parse(text).map_err(cause)?;
        let mut rules = Self { shape: self.shape.or(file.shape()), ..self.clone() };
        rules.files.push(Arc::new(file));
        Ok(rules)
    }

    fn with_constraints(&self, constraints: Vec<(String, Constraint)>) -> Self {
        Self { constraints, ..self.clone() }
    }

    /// Fails unless the rules fit their grid.
    fn validate(&self) -> PyResult<()> {
        self.build().map(drop)
    }
}
