//! Draws what the cells hold: givens, pencilmarks, and a solution or the candidates.

use super::canvas::{Canvas, INK, PEN, Point, centre, moved};
use super::caption::Caption;
use crate::Record;
use crate::candidates::of_cell;
use crate::record::Board;
use arcwise_core::{Status, Var};
use arcwise_sudoku::drawing::Colour;
use arcwise_sudoku::{Candidates, Cell};
use itertools::Itertools;

/// For candidates that are neither proved nor ruled out.
const DOUBT: Colour = 0xD9_6A_00;

/// Each pencilmark has its own slot in a small square.
pub(super) struct Slots {
    across: usize,
    pub(super) pitch: f64,
    /// From the centre of the cell, down and to the right.
    shift: f64,
}

impl Slots {
    pub(super) fn new(size: usize) -> Self {
        let across = (size - 1).isqrt() + 1;
        Self { across, pitch: 0.8 / across as f64, shift: 0.0 }
    }

    /// The same slots, closer and clear of the labels in a cell's left corners.
    fn beside_labels(self) -> Self {
        Self { pitch: self.pitch * 0.79, shift: 0.07, ..self }
    }

    pub(super) fn place(&self, cell: Cell, value: u8) -> Point {
        let (slot, middle) = (usize::from(value) - 1, (self.across - 1) as f64 / 2.0);
        let slot = [slot % self.across, slot / self.across].map(|at| at as f64 - middle);
        moved(centre(cell).map(|at| at + self.shift), slot, self.pitch)
    }

    /// Of the text.
    pub(super) fn height(&self) -> f64 {
        self.pitch * 0.85
    }
}

/// The height of the text in a filled cell.
pub(super) fn value_height(board: &Board<'_>) -> f64 {
    if board.symbols.are_numbers(board.size()) { 0.45 } else { 0.58 }
}

pub(super) fn draw(board: &Board<'_>, record: &Record<'_>, has_labels: bool, canvas: &mut Canvas) {
    let (size, height, slots) = (board.size(), value_height(board), Slots::new(board.size()));
    let slots = if has_labels { slots.beside_labels() } else { slots };
    for (index, cell) in board.rules.shape().cells().enumerate() {
        let text = |value| board.symbols.text(value, size);
        match contents(board, record, index) {
            Contents::Value(value, colour) => {
                canvas.text(centre(cell), &text(value), height, colour)
            }
            Contents::Pencilmarks(marks) => {
                for (value, colour) in marks {
                    canvas.text(slots.place(cell, value), &text(value), slots.height(), colour);
                }
            }
        }
    }
}

enum Contents {
    Value(u8, Colour),
    Pencilmarks(Vec<(u8, Colour)>),
}

fn contents(board: &Board<'_>, record: &Record<'_>, index: usize) -> Contents {
    let solved = record.solution.and_then(|cells| cells.get(index));
    let found = record.candidates.filter(|found| !found.is_unsolvable());
    match (board.givens.bytes()[index], solved, found.map(|found| of_cell(found, index))) {
        (given @ 1.., _, _) => Contents::Value(given, INK),
        (_, Some(&value), _) => Contents::Value(value, PEN),
        (_, _, Some(values)) => match values[..] {
            [(value, true)] => Contents::Value(value, PEN),
            _ => {
                let coloured = |(value, is_proved)| (value, if is_proved { PEN } else { DOUBT });
                Contents::Pencilmarks(values.into_iter().map(coloured).collect())
            }
        },
        _ => {
            let values = board.candidates(index).unwrap_or_default();
            Contents::Pencilmarks(values.into_iter().map(|value| (value, INK)).collect())
        }
    }
}

pub(super) fn explain_colours(found: &Candidates, caption: &mut Caption) {
    if !found.is_unsolvable() {
        caption.paragraph("Blue: some solution has this value here.", PEN);
    }
    if found.status() != Status::Exhausted {
        caption.paragraph("Orange: neither proved nor ruled out.", DOUBT);
    }
}

/// Lists what the variables beside the grid hold, but for regions, which are drawn.
pub(super) fn list_variables(record: &Record<'_>, caption: &mut Caption) {
    let Some(board) = record.puzzle else { return };
    let (rules, shape) = (board.rules, board.rules.shape());
    let entry = |index| {
        let name = Some(rules.cell(Var::new(index))).filter(|it| it.region_owner().is_none())?;
        let values = match record.candidates {
            Some(found) => of_cell(found, index),
            None => vec![(*record.solution?.get(index)?, true)],
        };
        let text = |&(held, is_proved): &(u8, bool)| {
            format!("{}{}", shape.number(held.into()), if is_proved { "" } else { "?" })
        };
        (!values.is_empty()).then(|| format!("{name}={}", values.iter().map(text).join("/")))
    };
    let mut entries = (shape.cell_count()..rules.variable_count()).filter_map(entry);
    caption.paragraph(&entries.join(", "), PEN);
}
