//! The puzzles of a batch, and the loop that fills a row of an array for each of them.

use super::puzzles::Puzzles;
use super::rules::Rules;
use crate::errors::invalid_row;
use crate::run::Search;
use arcwise::Givens;
use arcwise::sudoku::{self, Puzzle};
use arcwise_solve::{Crew, Outlet, Source, stream};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use std::borrow::Cow;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

/// A batch, as Python holds it.
#[derive(FromPyObject)]
pub enum Input<'py> {
    Puzzles(PyRef<'py, Puzzles>),
    /// A row of [packed](super::pack) cells for each puzzle.
    Grids(PyReadonlyArray2<'py, u8>, PyRef<'py, Rules>),
}

/// The same, which needs no GIL.
pub enum Batch<'a> {
    Puzzles(&'a [Puzzle]),
    Grids { cells: &'a [u8], width: usize, rules: Arc<sudoku::Rules> },
}

impl Input<'_> {
    pub fn batch(&self) -> PyResult<Batch<'_>> {
        Ok(match self {
            Self::Puzzles(puzzles) => Batch::Puzzles(&puzzles.0),
            Self::Grids(cells, rules) => {
                let rules = rules.build()?;
                Batch::Grids { cells: cells.as_slice()?, width: rules.shape().cell_count(), rules }
            }
        })
    }
}

pub fn are_same(a: &Arc<sudoku::Rules>, b: &Arc<sudoku::Rules>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}

impl<'a> Batch<'a> {
    pub fn len(&self) -> usize {
        match self {
            Self::Puzzles(puzzles) => puzzles.len(),
            Self::Grids { cells, width, .. } => cells.len() / width,
        }
    }

    pub fn givens(&self, row: usize) -> Givens<'a> {
        match *self {
            Self::Puzzles(puzzles) => puzzles[row].givens(),
            Self::Grids { cells, width, .. } => Givens::from_bytes(&cells[row * width..][..width]),
        }
    }

    pub fn puzzle(&self, row: usize) -> PyResult<Cow<'a, Puzzle>> {
        match self {
            Self::Puzzles(puzzles) => Ok(Cow::Borrowed(&puzzles[row])),
            Self::Grids { rules, .. } => {
                let puzzle = Puzzle::new(Arc::clone(rules), self.givens(row).bytes().to_vec());
                puzzle.map(Cow::Owned).map_err(|error| invalid_row(row, error))
            }
        }
    }

    /// Cuts `rows` into runs that share their rules.
    pub fn by_rules(&self, rows: Range<usize>) -> Vec<(&Arc<sudoku::Rules>, Range<usize>)> {
        match self {
            Self::Grids { rules, .. } => vec![(rules, rows)],
            Self::Puzzles(puzzles) => {
                let mut start = rows.start;
                let runs = puzzles[rows].chunk_by(|a, b| are_same(a.rules(), b.rules()));
                runs.map(|run| {
                    start += run.len();
                    (run[0].rules(), start - run.len()..start)
                })
                .collect()
            }
        }
    }
}

/// Some consecutive rows, and their part of the output.
pub struct Job<'a, T> {
    pub rows: Range<usize>,
    pub output: &'a mut [T],
    pub width: usize,
    /// Where the work lists the rows that ran out of time.
    pub late: &'a mut Vec<usize>,
    pub crew: &'a Crew,
}

impl<T> Job<'_, T> {
    pub fn output_of(&mut self, row: usize) -> &mut [T] {
        &mut self.output[(row - self.rows.start) * self.width..][..self.width]
    }
}

/// What is left of the output.
struct Remainder<'a, T> {
    first_row: usize,
    output: &'a mut [T],
    width: usize,
}

impl<'a, T: Send> Source for Remainder<'a, T> {
    type Job = (Range<usize>, &'a mut [T]);

    fn next_job(&mut self, most_rows: usize) -> Option<Self::Job> {
        let count = most_rows.min(self.output.len() / self.width);
        let part = self.output.split_off_mut(..count * self.width).filter(|_| count > 0)?;
        self.first_row += count;
        Some((self.first_row - count..self.first_row, part))
    }

    fn has_backlog(&self) -> bool {
        !self.output.is_empty()
    }
}

/// Has `work` fill `output`, whose rows have `width` entries, in parallel. Gives the rows that ran
/// out of time, or the error of the first row that has one.
pub fn for_rows<T: Send>(
    search: &Search,
    output: &mut [T],
    width: usize,
    work: impl Fn(Job<'_, T>) -> PyResult<()> + Sync,
) -> PyResult<Vec<usize>> {
    let perform = |(rows, output): (Range<usize>, &mut [T]), outlet: &Outlet<'_, _>| {
        let (count, mut late) = (rows.len(), Vec::new());
        let done = work(Job { rows, output, width, late: &mut late, crew: outlet.crew() });
        late.sort_unstable();
        outlet.send(done.map(|()| late), 0).map(|()| count)
    };
    let (mut late, mut failure) = (Vec::new(), None);
    let source = Remainder { first_row: 0, output, width };
    stream(search.thread_count(), source, perform, |done: PyResult<Vec<usize>>| {
        failure = done.map(|rows| late.extend(rows)).err();
        match failure.is_some() || search.run.token.is_cancelled() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    failure.map_or(Ok(late), Err)
}
