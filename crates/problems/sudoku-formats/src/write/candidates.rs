//! The values that each cell takes in some solution.

use super::{Format, WriteError, grid, line};
use crate::Record;
use crate::candidates::{of_cell, verdict};
use crate::record::Board;
use arcwise_core::{Domain, Status, Var};
use arcwise_sudoku::Candidates;
use itertools::Itertools;
use serde::Serializer;
use std::io::Write;

/// Appends `record`, which has the candidates `found` for `puzzle`.
pub(super) fn write(
    out: &mut Vec<u8>,
    format: Format,
    record: &Record<'_>,
    (puzzle, found): (&Board<'_>, &Candidates),
) -> Result<(), WriteError> {
    match format {
        Format::Line => write_line(out, puzzle, found),
        Format::Json => write_json(out, puzzle, found),
        Format::Csv => {
            line::write(out, puzzle);
            out.push(b',');
            write_line(out, puzzle, found);
        }
        _ if found.is_unsolvable() => {
            return format.write(out, &Record { candidates: None, ..*record });
        }
        Format::Grid | Format::Brackets => {
            out.extend(record.verdict.into_iter().flat_map(|word| word.bytes().chain([b'\n'])));
            let cells = cell_texts(puzzle, found, if puzzle.has_slots() { "" } else { "/" });
            let write = if format == Format::Grid { grid::ruled } else { grid::bracketed };
            write(out, puzzle.rules.shape(), &cells);
        }
        // The formats that hold rules get the same puzzle, with pencilmarks that lose no solution.
        _ => {
            let blanks = puzzle.givens.bytes().iter().positions(|&given| given == 0);
            let values = |index| of_cell(found, index).into_iter().map(|it| i64::from(it.0));
            let marks: Vec<_> = blanks.map(|at| (Var::new(at), values(at).collect())).collect();
            let puzzle = Some(Board { givens: puzzle.givens.with_domains(&marks), ..*puzzle });
            return format.write(out, &Record { puzzle, candidates: None, ..*record });
        }
    }
    out.push(b'\n');
    Ok(())
}

fn write_line(out: &mut Vec<u8>, puzzle: &Board<'_>, found: &Candidates) {
    match verdict(found) {
        None if puzzle.has_slots() => write_slots(out, &found.proved()[..81]),
        verdict => {
            let cells = (!found.is_unsolvable()).then(|| cell_texts(puzzle, found, "/"));
            let mut words = verdict.into_iter().chain(cells.iter().flatten().map(String::as_str));
            out.extend_from_slice(words.join(" ").as_bytes());
        }
    }
}

/// The usual form of 9x9 pencilmarks: nine slots a cell.
fn write_slots(out: &mut Vec<u8>, cells: &[Domain]) {
    let start = out.len();
    out.resize(start + 9 * cells.len(), b'.');
    for (slots, values) in out[start..].chunks_mut(9).zip(cells) {
        values.iter().for_each(|value| slots[value as usize - 1] = b'0' + value as u8);
    }
}

/// A value that is unknown has a `?` after it.
fn cell_texts(puzzle: &Board<'_>, found: &Candidates, separator: &str) -> Vec<String> {
    let text = |(value, is_proved)| {
        puzzle.symbols.text(value, puzzle.size()) + if is_proved { "" } else { "?" }
    };
    let cell = |index| of_cell(found, index).into_iter().map(text).join(separator);
    (0..puzzle.rules.shape().cell_count()).map(cell).collect()
}

fn write_json(out: &mut Vec<u8>, puzzle: &Board<'_>, found: &Candidates) {
    out.extend_from_slice(b"{\"puzzle\":\"");
    line::write(out, puzzle);
    // Writing to a vector cannot fail.
    let _ = write!(out, "\",\"status\":\"{}\"", verdict(found).unwrap_or("exact"));
    write_lists(out, puzzle, ["candidates", "variables"], found.proved());
    if found.status() != Status::Exhausted {
        let unknown = (0..found.proved().len()).map(|index| found.unknown(Var::new(index)));
        write_lists(out, puzzle, ["unknown", "unknown_variables"], &unknown.collect_vec());
    }
    out.push(b'}');
}

/// The first key gets a list for each cell, and the second any extra variables by name.
fn write_lists(out: &mut Vec<u8>, puzzle: &Board<'_>, [grid, beside]: [&str; 2], all: &[Domain]) {
    let shape = puzzle.rules.shape();
    let numbers = |values: &Domain| values.iter().map(|held| shape.number(held)).collect_vec();
    let (cells, extras) = all.split_at(shape.cell_count());
    let _ = write!(out, ",\"{grid}\":");
    let _ = serde_json::to_writer(&mut *out, &cells.iter().map(numbers).collect_vec());
    if !extras.is_empty() {
        let names = (cells.len()..).map(|index| puzzle.rules.cell(Var::new(index)).to_string());
        let _ = write!(out, ",\"{beside}\":");
        let _ = serde_json::Serializer::new(out).collect_map(names.zip(extras.iter().map(numbers)));
    }
}
