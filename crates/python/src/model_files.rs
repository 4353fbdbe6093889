//! Files that each hold one model.

use crate::errors::{invalid, unread};
use crate::expr::Expr;
use crate::model::Model;
use crate::run::Run;
use arcwise::Var;
use arcwise::exact_cover::{ExactCover, ReadError};
use arcwise::flatzinc::Problem;
use pyo3::prelude::*;
use std::fs::File;
use std::path::{Path, PathBuf};

/// A name, the shape of its array, which is empty for one variable, and its variables.
type Named = (String, Vec<usize>, Vec<Expr>);

/// The model, what the file names, and any warnings.
type Contents = (Model, Vec<Named>, Vec<String>);

/// A file is read whole, so it may not be endless.
const MOST_BYTES: u64 = 1 << 30;

/// The text of a file, whatever its encoding and compression.
pub fn read_text(path: &Path) -> PyResult<String> {
    let read = |file| arcwise_sudoku_formats::read_text(file, MOST_BYTES);
    File::open(path).and_then(read).map_err(|error| unread(error, path))
}

#[pyfunction]
pub fn read_flatzinc(py: Python<'_>, run: Run, path: PathBuf) -> PyResult<Contents> {
    run.perform(py, || {
        let problem = Problem::parse(&read_text(&path)?).map_err(invalid)?;
        let shown = problem.shown().map(|(name, shape, variables)| {
            (name.to_owned(), shape, variables.iter().map(Expr::number).collect())
        });
        let shown = shown.collect();
        let warning = || "unbounded variables are searched only within 64 bits".to_owned();
        let warnings = Vec::from_iter(problem.has_unbounded_variables().then(warning));
        Ok((Model { inner: problem.into_model(), puzzle: None }, shown, warnings))
    })
}

#[pyfunction]
pub fn read_exact_cover(py: Python<'_>, run: Run, path: PathBuf) -> PyResult<Contents> {
    let located = |ReadError { line, cause, .. }: &ReadError| format!("line {line}: {cause}");
    run.perform(py, || {
        let problem = ExactCover::parse(&read_text(&path)?).map_err(|it| invalid(located(&it)))?;
        let options = (0..problem.option_count()).filter_map(|number| {
            let text = problem.option(number)?.to_owned();
            Some((text, Vec::new(), vec![Expr::number(Var::new(number))]))
        });
        let warnings = problem.warnings().iter().map(|it| located(it) + ", and is left out");
        Ok((Model { inner: problem.model(), puzzle: None }, options.collect(), warnings.collect()))
    })
}
