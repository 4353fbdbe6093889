//! The JSON of SudokuMaker, from a link or a saved file.

mod edges;
mod groups;
mod lines;
mod outside;
mod places;
mod types;

use super::draft::{Draft, Reading, excerpt, sets_by_label};
use super::json::{is_blank, list, numbers, optional_list, optional_number, text};
use super::shape::shape_of;
use arcwise_sudoku::{About, Cell, Shape};
use itertools::Itertools;
use serde_json::Value;

const REGIONS: i64 = 1;
const CUSTOM: i64 = 1000;
const ROWS_AND_COLUMNS: i64 = 2003;

/// The side and the largest value of a grid that does not give them.
const DEFAULT_SIZE: i64 = 9;

pub(super) fn read(file: &Value) -> Reading {
    let version = text(&file["formatVersion"]);
    if !version.starts_with("1.") {
        return Err(format!(
            "version {} of SudokuMaker's format is not supported",
            excerpt(&version)
        ));
    }
    let puzzle = file.get("puzzle").unwrap_or(&file["sudoku"]);
    let all = list(&puzzle["constraints"], "constraints")?.iter();
    let (ignored, constraints): (Vec<&Value>, Vec<&Value>) =
        all.filter(|it| is_blank(&it["disabled"])).partition(|it| !is_blank(&it["solverIgnored"]));
    refuse_code(&constraints)?;

    let mut draft = Draft::new(shape(puzzle, &constraints)?);
    let said = |key: &str| text(&puzzle[key]);
    draft.about = About::new(&said("name"), &said("author"), &said("comment"));
    // The first version had 0 for a cell or a clue that is empty.
    let zero_is_blank = version == "1.0.0";
    add_givens(&puzzle["cells"], zero_is_blank, &mut draft)?;
    add_regions(&constraints, &mut draft).map_err(|cause| format!("{cause}, in the regions"))?;
    for constraint in &constraints {
        types::add(constraint, zero_is_blank, &mut draft)?;
    }
    edges::add_negatives(&constraints, &mut draft)?;

    let drawings = constraints.iter().filter_map(|it| types::drawing(it)).unique().collect_vec();
    draft.warn_of_drawings(&drawings);
    if !ignored.is_empty() {
        let names = ignored.iter().map(|constraint| types::name(constraint)).unique().join(", ");
        draft.warn(format!("what the setter hid from the solver ({names}) was left out"));
    }
    draft.finish()
}

fn of_type<'a>(constraints: &[&'a Value], number: i64) -> impl Iterator<Item = &'a Value> {
    constraints.iter().copied().filter(move |constraint| constraint["type"] == number)
}

fn refuse_code(constraints: &[&Value]) -> Result<(), String> {
    match of_type(constraints, CUSTOM).map(types::name).unique().collect_vec()[..] {
        [] => Ok(()),
        [ref name] => {
            Err(format!("the custom constraint {name} is JavaScript code, which is not run"))
        }
        ref names => Err(format!(
            "the custom constraints {} are JavaScript code, which is not run",
            names.join(", ")
        )),
    }
}

fn shape(puzzle: &Value, constraints: &[&Value]) -> Result<Shape, String> {
    let get =
        |key: &str, default| Ok::<_, String>(optional_number(&puzzle[key])?.unwrap_or(default));
    let side = |key| get(key, DEFAULT_SIZE).map(|side| usize::try_from(side).unwrap_or_default());
    match text(&puzzle["type"]).as_str() {
        "" | "sudoku" => {
            shape_of(side("size")?, side("size")?, 1..=get("size", DEFAULT_SIZE)?, true)
        }
        "custom" => {
            let has_lines = of_type(constraints, ROWS_AND_COLUMNS).any(|it| is_blank(&it["areas"]));
            let values = get("minDigit", 1)?..=get("maxDigit", DEFAULT_SIZE)?;
            shape_of(side("height")?, side("width")?, values, has_lines)
        }
        other => Err(format!("the type of puzzle {} is not supported", excerpt(other))),
    }
}

/// Values that are not given, and pencilmarks, are the setter's notes.
fn add_givens(cells: &Value, zero_is_blank: bool, draft: &mut Draft) -> Result<(), String> {
    let (shape, entries) = (draft.shape(), optional_list(cells, "cells")?);
    if entries.len() > shape.cell_count() {
        return Err(format!("{} cells for a grid of {}", entries.len(), shape.cell_count()));
    }
    for (cell, entry) in shape.cells().zip(entries).filter(|it| !is_blank(&it.1["given"])) {
        let value = optional_number(&entry["value"])?.filter(|&it| it != 0 || !zero_is_blank);
        draft.clues.extend(value.map(|value| (cell, vec![value])));
    }
    Ok(())
}

/// Of several sets of regions, the last is the one that other rules go by.
fn add_regions(constraints: &[&Value], draft: &mut Draft) -> Result<(), String> {
    let shape = draft.shape();
    let regions = |constraint: &Value| {
        let labels = numbers(&constraint["regions"])?;
        if labels.len() > shape.cell_count() {
            return Err(format!("{} cells for a grid of {}", labels.len(), shape.cell_count()));
        }
        Ok(sets_by_label(labels.into_iter().zip(shape.cells()).filter(|it| it.0 >= 0)))
    };
    let mut layouts: Vec<Vec<Vec<Cell>>> =
        of_type(constraints, REGIONS).map(regions).try_collect()?;
    draft.set_regions(layouts.pop().unwrap_or_default())?;
    layouts.iter().flatten().try_for_each(|cells| draft.add_on("extra-region", cells))
}
