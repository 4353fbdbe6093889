//! A list of puzzles that each have their own rules, and reading one.

use super::batch::{are_same, for_rows};
use super::puzzle::{Puzzle, under};
use super::rules::{Layout, Rules, layout};
use crate::errors::{invalid, invalid_row, unread};
use crate::run::{Run, Search};
use arcwise::sudoku;
use arcwise::sudoku::formats::{Entry, Problem, ReadError, Reader};
use arcwise_sudoku_formats::parse_puzzle_with;
use numpy::PyReadwriteArray2;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

/// Records to read between two looks at the token.
const RECORDS_IN_A_CHUNK: usize = 4096;

#[pyclass(frozen, module = "arcwise._native")]
pub struct Puzzles(pub Vec<sudoku::Puzzle>);

#[derive(FromPyObject)]
enum File {
    Content(pyo3::pybacked::PyBackedBytes),
    Path(PathBuf),
}

/// A line, what is said of it, and whether a record was lost there.
type Remark = (u64, String, bool);

#[pymethods]
impl Puzzles {
    #[new]
    fn new(puzzles: Vec<Puzzle>) -> Self {
        Self(puzzles.into_iter().map(|puzzle| puzzle.0).collect())
    }

    #[staticmethod]
    fn joined(lists: Vec<PyRef<'_, Self>>) -> Self {
        Self(lists.iter().flat_map(|list| &list.0).cloned().collect())
    }

    /// A puzzle from each of `texts`.
    #[staticmethod]
    fn parse(py: Python<'_>, search: Search, texts: Vec<String>, rules: &Rules) -> PyResult<Self> {
        let options = rules.read_options(None)?;
        search.run.perform(py, || {
            let mut puzzles = vec![None; texts.len()];
            for_rows(&search, &mut puzzles, 1, |job| {
                for (row, slot) in job.rows.zip(job.output) {
                    let parsed = parse_puzzle_with(&texts[row], options.clone());
                    *slot = Some(parsed.map_err(|error| invalid_row(row, error))?);
                }
                Ok(())
            })?;
            Ok(Self(puzzles.into_iter().flatten().collect()))
        })
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        run: Run,
        file: File,
        rules: &Rules,
        symbols: Option<&str>,
    ) -> PyResult<(Self, Vec<Remark>)> {
        let options = rules.read_options(symbols)?;
        let failed = |error| match (error, &file) {
            (ReadError::Io(error), File::Path(path)) => unread(error, path),
            (other, _) => invalid(other),
        };
        let remark = |problem: Problem, is_lost| (problem.line(), problem.to_string(), is_lost);
        run.perform(py, || {
            let mut reader = match &file {
                File::Content(bytes) => Reader::new(Cursor::new(bytes.to_vec()), options),
                File::Path(path) => Reader::open(path, options).map_err(|it| unread(it, path))?,
            };
            let (mut puzzles, mut remarks) = (Vec::new(), Vec::new());
            while !run.token.is_cancelled()
                && let Some(chunk) = reader.next_chunk(RECORDS_IN_A_CHUNK).map_err(failed)?
            {
                for entry in chunk.parse() {
                    match entry {
                        Entry::Puzzles(block) => {
                            puzzles.extend((0..block.len()).map(|index| block.puzzle(index)));
                        }
                        Entry::Invalid(problem) => remarks.push(remark(problem, true)),
                        Entry::Warning(problem) => remarks.push(remark(problem, false)),
                    }
                }
            }
            Ok((Self(puzzles), remarks))
        })
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn get(&self, row: usize) -> PyResult<Puzzle> {
        self.0.get(row).cloned().map(Puzzle).ok_or_else(|| PyIndexError::new_err(row))
    }

    fn take(&self, rows: Vec<usize>) -> PyResult<Self> {
        rows.into_iter().map(|row| Ok(self.get(row)?.0)).collect::<PyResult<_>>().map(Self)
    }

    /// The same puzzles, with `rules` on top of their own.
    fn under(&self, rules: &Rules) -> PyResult<Self> {
        let mut puzzles = Vec::with_capacity(self.0.len());
        for alike in self.0.chunk_by(|a, b| are_same(a.rules(), b.rules())) {
            let mut combined = sudoku::Rules::clone(alike[0].rules());
            let added = rules.add_to(&mut combined);
            added.map_err(|error| {
                Python::attach(|py| invalid_row(puzzles.len(), error.value(py)))
            })?;
            let combined = Arc::new(combined);
            for puzzle in alike {
                puzzles.push(under(puzzle, Arc::clone(&combined))?);
            }
        }
        Ok(Self(puzzles))
    }

    /// The layout that they all have, as an array of them needs. `None` if there is no puzzle.
    fn layout(&self) -> PyResult<Option<Layout>> {
        let mut shapes = self.0.iter().map(|puzzle| puzzle.rules().shape()).enumerate();
        let Some((_, first)) = shapes.next() else { return Ok(None) };
        match shapes.find(|&(_, shape)| layout(shape) != layout(first)) {
            Some((row, shape)) => Err(invalid_row(
                row,
                format_args!("a {shape} grid cannot share an array with {first} ones"),
            )),
            None => Ok(Some(layout(first))),
        }
    }

    fn copy_cells(&self, mut output: PyReadwriteArray2<'_, u8>) -> PyResult<()> {
        let width = output.as_array().ncols();
        for (row, puzzle) in output.as_slice_mut()?.chunks_exact_mut(width).zip(&self.0) {
            row.copy_from_slice(puzzle.cells());
        }
        Ok(())
    }
}
