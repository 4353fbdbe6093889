//! What can be asked of each puzzle of a batch. Each function fills a row of `output` for each
//! puzzle, and gives the rows that ran out of time.

use super::batch::{Batch, Input, Job, for_rows};
use crate::errors::{ensure_sound, invalid, invalid_row, timed_out, uncompiled};
use crate::run::Search;
use arcwise::sudoku::{Canonicalizer, RateError, Rater, Rules};
use arcwise::{BatchSink, CompileError, Givens, Outcome, Searcher, Solver, Strategy};
use arcwise_solve::{Lead, SolverCache, searcher};
use numpy::{Element, PyReadwriteArray2};
use pyo3::prelude::*;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

/// [`for_rows`] on an array, without the GIL.
fn fill<T: Element>(
    search: &Search,
    mut output: PyReadwriteArray2<'_, T>,
    work: impl Fn(Job<'_, T>) -> PyResult<()> + Send + Sync,
) -> PyResult<Vec<usize>> {
    let (py, width) = (output.py(), output.as_array().ncols());
    let output = output.as_slice_mut()?;
    search.run.perform(py, || for_rows(search, output, width, work))
}

/// Calls `work` on each part of `job` whose puzzles share their rules.
fn split<T>(
    batch: &Batch<'_>,
    mut job: Job<'_, T>,
    mut work: impl FnMut(&Arc<Rules>, Job<'_, T>) -> PyResult<()>,
) -> PyResult<()> {
    for (rules, rows) in batch.by_rules(job.rows.clone()) {
        let output = job.output.split_off_mut(..rows.len() * job.width).unwrap_or_default();
        work(rules, Job { rows, output, late: &mut *job.late, ..job })?;
    }
    Ok(())
}

/// [`fill`], with a solver for the rules of each job.
fn fill_by_search<T: Element>(
    search: &Search,
    strategy: Arc<dyn Strategy>,
    puzzles: &Input<'_>,
    output: PyReadwriteArray2<'_, T>,
    work: impl Fn(&Solver, &[Givens<'_>], Job<'_, T>) -> PyResult<()> + Sync,
) -> PyResult<Vec<usize>> {
    let batch = puzzles.batch()?;
    let solvers = SolverCache::new(strategy, search.time()).with_cancel(search.run.token);
    fill(search, output, |job| {
        split(&batch, job, |rules, job| match solvers.get(rules, Rules::model) {
            Ok(solver) => {
                let givens: Vec<_> = job.rows.clone().map(|row| batch.givens(row)).collect();
                work(&solver, &givens, job)
            }
            Err(CompileError::OutOfTime) => {
                job.late.extend(job.rows);
                Ok(())
            }
            Err(error) => Err(uncompiled(error)),
        })
    })
}

impl<T> Job<'_, T> {
    fn note(&mut self, puzzle: usize, outcome: Outcome) {
        if outcome.status.gave_up() {
            self.late.push(self.rows.start + puzzle);
        }
    }
}

struct Solutions<'a>(Job<'a, u8>);

impl BatchSink for Solutions<'_> {
    fn solution(&mut self, puzzle: usize, values: &[i64]) -> ControlFlow<()> {
        let cells = self.0.output_of(self.0.rows.start + puzzle);
        cells.iter_mut().zip(values).for_each(|(cell, &value)| *cell = value as u8);
        ControlFlow::Continue(())
    }

    fn finish(&mut self, puzzle: usize, outcome: Outcome) {
        self.0.note(puzzle, outcome);
    }
}

#[pyfunction]
pub fn solve(
    search: Search,
    puzzles: Input<'_>,
    output: PyReadwriteArray2<'_, u8>,
) -> PyResult<Vec<usize>> {
    let limits = search.limits().with_solutions(1);
    fill_by_search(&search, search.strategy()?, &puzzles, output, |solver, givens, job| {
        let mut searcher = searcher(solver);
        searcher.search_batch(givens, &limits, &mut Solutions(job));
        (0..givens.len()).try_for_each(|puzzle| ensure_sound(searcher.violation(puzzle)))
    })
}

struct Counts<'a>(Job<'a, i64>);

impl BatchSink for Counts<'_> {
    fn wants_solutions(&self) -> bool {
        false
    }

    fn solution(&mut self, _: usize, _: &[i64]) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn finish(&mut self, puzzle: usize, outcome: Outcome) {
        self.0.output[puzzle] = outcome.solutions.try_into().unwrap_or(i64::MAX);
        self.0.note(puzzle, outcome);
    }
}

#[pyfunction]
pub fn count(
    search: Search,
    puzzles: Input<'_>,
    output: PyReadwriteArray2<'_, i64>,
    limit: u64,
) -> PyResult<Vec<usize>> {
    let limits = search.limits().with_solutions(limit);
    fill_by_search(&search, search.complete_strategy()?, &puzzles, output, |solver, givens, job| {
        let mut lead = Lead::new(solver, job.crew);
        lead.count(givens, &limits, &mut Counts(job));
        (0..givens.len()).try_for_each(|puzzle| ensure_sound(lead.violation(puzzle)))
    })
}

/// A row has a flag for each of the `size` values of each cell.
#[pyfunction]
pub fn candidates(
    search: Search,
    puzzles: Input<'_>,
    output: PyReadwriteArray2<'_, bool>,
    size: usize,
) -> PyResult<Vec<usize>> {
    let (strategy, limits) = (search.complete_strategy()?, search.limits());
    fill_by_search(&search, strategy, &puzzles, output, |solver, givens, mut job| {
        for (row, found) in job.rows.clone().zip(arcwise_solve::candidates(solver, givens, &limits))
        {
            ensure_sound(found.violation())?;
            for (flags, values) in job.output_of(row).chunks_mut(size).zip(found.proved()) {
                values.iter().for_each(|held| flags[held as usize - 1] = true);
            }
            job.late.extend(found.status().gave_up().then_some(row));
        }
        Ok(())
    })
}

pub fn unrated(error: RateError) -> PyErr {
    match error {
        RateError::OutOfTime => timed_out(),
        RateError::Strategy(error) => uncompiled(error),
        other => invalid(other),
    }
}

/// A row has the three scores, and is left as it is unless the puzzle has one solution.
#[pyfunction]
pub fn rate(
    search: Search,
    puzzles: Input<'_>,
    output: PyReadwriteArray2<'_, f64>,
) -> PyResult<Vec<usize>> {
    let (batch, limits) = (puzzles.batch()?, search.limits());
    let rater = Rater::sharing(search.complete_strategy()?);
    fill(&search, output, |mut job| {
        for row in job.rows.clone() {
            match rater.rate(&*batch.puzzle(row)?, &limits) {
                Ok(rating) => {
                    let scores = [rating.hardest, rating.pearl, rating.diamond];
                    job.output_of(row).copy_from_slice(&scores.map(f64::from));
                }
                Err(RateError::Unsolvable | RateError::Ambiguous) => {}
                Err(RateError::OutOfTime) => job.late.push(row),
                Err(RateError::Strategy(error)) => return Err(uncompiled(error)),
                Err(error) => return Err(invalid_row(row, error)),
            }
        }
        Ok(())
    })
}

#[pyfunction]
pub fn canonical(
    search: Search,
    puzzles: Input<'_>,
    output: PyReadwriteArray2<'_, u8>,
) -> PyResult<Vec<usize>> {
    let batch = puzzles.batch()?;
    // Listing a group of symmetries is slow, so jobs share it.
    let runs = batch.by_rules(0..batch.len());
    let canonicalizers: Vec<_> = runs.iter().map(|_| OnceLock::new()).collect();
    fill(&search, output, |mut job| {
        for row in job.rows.clone().take_while(|_| !search.run.token.is_cancelled()) {
            let run = runs.partition_point(|(_, rows)| rows.end <= row);
            let canonicalizer = canonicalizers[run].get_or_init(|| Canonicalizer::new(runs[run].0));
            let canonicalizer = canonicalizer.as_ref().map_err(|error| invalid_row(row, error))?;
            let form = canonicalizer.form(batch.givens(row));
            job.output_of(row).copy_from_slice(form.map_err(|it| invalid_row(row, it))?.cells());
        }
        Ok(())
    })
}
