//! JSON values that differ only in their cells and in scalars that have no bearing on the puzzle.
//!
//! The search for puzzles goes by keys and by nesting, which a stencil fixes. So one value that
//! the stencil reads as the search does vouches for all, but for the cases in [`Records::read_one`].

use super::scalar::{LONGEST_SCALAR, SHORTEST_GRID, Scalar, hole_under, measure};
use crate::Symbols;
use crate::entry::Entries;
use crate::forms::json::node::{self, Members, Node};
use crate::forms::json::table::{Nest, cell_columns};
use crate::grid::Grid;
use crate::series::{
    Bounds, CELLS, Notation, Piece, SIZE, Series, Stencil, Taken, are_givens, has_blank,
    stand_apart,
};
use arcwise_sudoku::Rules;
use serde_json::value::RawValue;
use std::sync::Arc;

const NOTATIONS: [Notation; 4] =
    [Notation::FLOAT, Notation::DOT, Notation::ZERO, Notation::with_blank("null")];

/// Values in a row, each with what parts it from the one before.
pub(super) struct Records {
    stencil: Stencil<Scalar>,
    rules: Arc<Rules>,
    /// Which of two grids is the puzzle, and whether the other is taken for its solution.
    puzzle: usize,
    has_solution: bool,
    /// How many lines of a record come before the one that it is said to be on.
    lines_before: u64,
    last_byte: u8,
}

impl Records {
    /// The layout of `value`, which comes after `separator` and holds `grid` on the `line` from 0.
    pub(super) fn learn(
        (separator, value): (&[u8], &RawValue),
        (line, grid): (u64, &Grid),
        rules: &Arc<Rules>,
    ) -> Option<Self> {
        let text = [separator, value.get().as_bytes()].concat();
        let layout = |notation: Notation, puzzle: usize| {
            let mut pieces = Vec::from_iter(bytes(separator));
            add_value(value, None, notation, &mut pieces)?;
            takes_blanks(&pieces[separator.len()..], notation).then_some(())?;
            let cells = pieces.iter_mut().filter(|piece| piece.is_cell());
            cells.skip((1 - puzzle) * CELLS).take(CELLS).for_each(|cell| *cell = Piece::Given);
            let records = Self {
                stencil: Stencil::new(&pieces, notation).filter(|it| puzzle < it.grids)?,
                rules: rules.clone(),
                puzzle,
                has_solution: grid.solution.is_some(),
                lines_before: line,
                last_byte: *text.last()?,
            };
            records.stencil.read_last(&text, &mut [[0; CELLS]; 2], measure).map(|_| records)
        };
        itertools::iproduct!(NOTATIONS, [0, 1])
            .find_map(|(notation, puzzle)| layout(notation, puzzle))
    }

    /// Under keys that do not name them, two grids are a puzzle and its solution only if they agree.
    #[inline]
    fn read_one(&self, bytes: &[u8], grids: &mut [[u8; CELLS]; 2]) -> Option<usize> {
        let length = self.stencil.read(bytes, grids, measure)?;
        let (puzzle, solution) = (&grids[self.puzzle], &grids[1 - self.puzzle]);
        let is_solved = || {
            let keeps = |all, (&given, &value): (&u8, &u8)| all & ((given == 0) | (given == value));
            has_blank(puzzle)
                && are_givens(solution)
                && puzzle.iter().zip(solution).fold(true, keeps)
        };
        (are_givens(puzzle) && (self.stencil.grids == 1 || is_solved())).then_some(length)
    }
}

impl Series for Records {
    fn read(&self, bytes: &[u8], bounds: Bounds, taken: &mut Taken, entries: &mut Entries<'_>) {
        let mut grids = [[0; CELLS]; 2];
        while taken.is_within(bounds)
            && let Some(length) = self.read_one(&bytes[taken.bytes..], &mut grids)
        {
            let block = entries.block(&self.rules, Symbols::standard());
            block.push(taken.lines + self.lines_before, &grids[self.puzzle]);
            if self.has_solution {
                block.solve_last(&grids[1 - self.puzzle]);
            }
            taken.add_record(length, self.stencil.lines);
        }
    }

    fn reach(&self) -> usize {
        self.stencil.reach + self.stencil.holes * LONGEST_SCALAR
    }

    fn may_end_in(&self, byte: u8) -> bool {
        byte == self.last_byte
    }
}

/// Whether `pieces` are still JSON with a blank in each cell. A dot needs quotes round it.
fn takes_blanks(pieces: &[Piece<Scalar>], notation: Notation) -> bool {
    let mut text = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Byte(byte) => text.push(*byte),
            Piece::Hole(_) => text.push(b'0'),
            Piece::Cell | Piece::Given => notation.push(0, &mut text),
        }
    }
    serde_json::from_slice::<&RawValue>(&text).is_ok()
}

fn bytes(text: &[u8]) -> impl Iterator<Item = Piece<Scalar>> {
    text.iter().copied().map(Piece::Byte)
}

/// Adds the pieces of `value`. `hole` is what may take its place, if it is such a scalar itself.
fn add_value(
    value: &RawValue,
    hole: Option<Scalar>,
    notation: Notation,
    pieces: &mut Vec<Piece<Scalar>>,
) -> Option<()> {
    let text = value.get().as_bytes();
    if let Some(grid) = notation.pieces(text).filter(|grid| is_grid(grid)) {
        pieces.extend(grid);
    } else if let Some(hole) = hole.filter(|&hole| measure(hole, text) == Some(text.len())) {
        pieces.push(Piece::Hole(hole));
    } else if let Node::Object(members) = Node::of(value) {
        let start = pieces.len();
        add_object(text, &members, notation, pieces)?;
        // Where a puzzle is expected and none is found, any string may be a link to one.
        (hole == Some(Scalar::Any) || pieces[start..].iter().any(Piece::is_cell)).then_some(())?;
    } else {
        pieces.extend(bytes(Some(text).filter(|text| text.len() < SHORTEST_GRID)?));
    }
    Some(())
}

/// Whether `pieces` are a string of 81 cells, or an array of them or of their rows.
fn is_grid(pieces: &[Piece<Scalar>]) -> bool {
    let count = |wanted| pieces.iter().filter(|&&piece| piece == wanted).count();
    count(Piece::Cell) == CELLS
        && match count(Piece::Byte(b'[')) {
            0 => pieces.len() == CELLS + 2 && pieces[0] == Piece::Byte(b'"'),
            arrays => {
                [1, 1 + SIZE].contains(&arrays)
                    && stand_apart(pieces, |byte| b"[], \t\r\n\"".contains(&byte))
            }
        }
}

fn add_object(
    text: &[u8],
    members: &Members<'_>,
    notation: Notation,
    pieces: &mut Vec<Piece<Scalar>>,
) -> Option<()> {
    let cells = cell_columns(node::keys(members)).concat();
    // An object of like objects may be a table, whose every value counts.
    let is_table = Nest::of(members).is_some_and(|nest| !nest.inner_keys.is_empty());
    if is_table || !cells.is_sorted() {
        return None;
    }
    let mut done = 0;
    for (index, (key, value)) in members.iter().enumerate() {
        let start = value.get().as_ptr().addr() - text.as_ptr().addr();
        pieces.extend(bytes(&text[done..start]));
        done = start + value.get().len();
        match cells.contains(&index) {
            true => pieces
                .extend(notation.pieces(value.get().as_bytes()).filter(|it| *it == [Piece::Cell])?),
            false => add_value(value, hole_under(key, members), notation, pieces)?,
        }
    }
    pieces.extend(bytes(&text[done..]));
    Some(())
}
