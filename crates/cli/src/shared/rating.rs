//! What the commands that rate puzzles share.

use super::categories::{UNSOLVABLE, WRONG};
use super::prose;
use super::searching::ClashNotes;
use crate::exit::Exit;
use crate::options::{SearchOptions, require_complete};
use crate::pipeline::{Category, Page, Severity};
use arcwise::CompileError;
use arcwise::sudoku::formats::{Block, Format};
use arcwise::sudoku::{Cell, RateError, Rater, Shape, Step};
use arcwise_sudoku_logic::{Request, Walkthrough};
use serde_json::{Value, json};

const AMBIGUOUS: Category = Category { label: "ambiguous", exit: Exit::NoSolution };

/// A rater on the chosen strategy, which `task` needs to prove that there is one solution.
pub fn rater(search: &SearchOptions, task: &str) -> anyhow::Result<Rater> {
    require_complete(&*search.strategy, task)?;
    Ok(Rater::sharing(search.strategy.clone()))
}

/// The first steps of a puzzle, in the symbols that it was read in.
pub fn walk(
    rater: &Rater,
    search: &SearchOptions,
    (block, index): (&Block, usize),
    most_steps: usize,
    format: Format,
) -> Result<Walkthrough, RateError> {
    let symbol = |value| block.symbol(value);
    let request = Request { most_steps, symbol: Some(&symbol), sketches: format == Format::Svg };
    rater.walk(&block.puzzle(index), &search.limits(), &request)
}

/// What became of a puzzle that has no rating.
pub fn category(error: &RateError) -> Category {
    match error {
        RateError::Unsolvable => UNSOLVABLE,
        RateError::Ambiguous => AMBIGUOUS,
        RateError::OutOfTime => Category::TIMEOUT,
        RateError::WrongStep { .. } | RateError::Strategy(CompileError::WrongAnswer(_)) => WRONG,
        _ => Category::INVALID,
    }
}

/// Counts a puzzle that has no rating, says why if that is not plain, and gives the word for it.
pub fn report(error: &RateError, block: &Block, index: usize, page: &mut Page<'_>) -> &'static str {
    page.tally(category(error), 1);
    match error {
        RateError::Unsolvable => {
            ClashNotes::default().add(block, index, page);
            prose::note(block, index, 0, page);
            "unsolvable"
        }
        RateError::Ambiguous => {
            prose::note(block, index, 2, page);
            "ambiguous"
        }
        RateError::OutOfTime => "timeout",
        _ => {
            page.message(Severity::Error, block.line(index), error);
            "invalid"
        }
    }
}

/// The fields of `step`, with the numbers that the values of `shape` stand for.
pub fn step_json(step: &Step, shape: Shape) -> Value {
    let marks = |marks: &[(Cell, u8)]| -> Vec<Value> {
        marks
            .iter()
            .map(|&(cell, value)| json!([cell.to_string(), shape.number(value.into())]))
            .collect()
    };
    json!({
        "technique": step.technique,
        "rating": f64::from(step.score),
        "placed": marks(&step.placed),
        "removed": marks(&step.removed),
        "cells": step.cells.iter().map(Cell::to_string).collect::<Vec<_>>(),
        "reason": step.reason,
    })
}
