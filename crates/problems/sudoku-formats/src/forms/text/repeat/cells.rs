//! Lines with a field for each cell, perhaps after an index and before the cells of a solution.
//!
//! How such a line is read depends on its separators, its index and its blank, and not on which
//! digits it has or where. So one line that the stencil reads as [`Text`] does vouches for all.

use crate::forms::is_plain_text;
use crate::forms::text::Text;
use crate::forms::text::header::Columns;
use crate::found::Found;
use crate::grid::Decoder;
use crate::input::split_line;
use crate::series::{CELLS, Notation, Piece, Stencil, are_givens, stand_apart};
use arcwise_sudoku::Shape;

/// A longer number could be taken for a puzzle.
const LONGEST_INDEX: usize = 10;
/// What may stand between the cells.
const SEPARATORS: &[u8] = b" \t,;\"[]";
/// Enough for two grids as `numpy.savetxt` writes them.
const LONGEST_LINE: usize = 4200;

pub(super) struct CellFields {
    /// Its hole is the index.
    stencil: Stencil<()>,
    columns: Columns,
}

impl CellFields {
    /// The layout of the line that `bytes` start with.
    pub(super) fn learn(bytes: &[u8], columns: Columns, decoder: &Decoder) -> Option<Self> {
        let (line, length) = split_line(&bytes[..bytes.len().min(LONGEST_LINE)])?;
        if line.iter().filter(|byte| SEPARATORS.contains(byte)).count() + 1 < CELLS {
            return None;
        }
        let whole = Some(&bytes[..length]).filter(|whole| is_plain_text(whole))?;
        let found = Text { columns, ..Text::default() }.rehearse(whole, decoder, |_, _| ())?;
        let [Found::Grid(_, grid)] = &found[..] else { return None };
        let layout = |index: usize, notation: Notation| {
            let mut pieces = notation.pieces_of_line(&line[index..])?;
            // A solution may be one field.
            let runs = pieces.chunk_by(|a, b| a.is_cell() && b.is_cell());
            let apart: Vec<_> = runs
                .flat_map(|run| if run.len() == CELLS { &run[..1] } else { run })
                .copied()
                .collect();
            let is_apart = stand_apart(&apart, |byte| SEPARATORS.contains(&byte));
            pieces
                .iter_mut()
                .filter(|piece| piece.is_cell())
                .skip(CELLS)
                .for_each(|cell| *cell = Piece::Given);
            pieces.splice(..0, (index > 0).then_some(Piece::Hole(())));
            pieces.extend(whole[line.len()..].iter().copied().map(Piece::Byte));
            let fields = Self { stencil: Stencil::new(&pieces, notation)?, columns };
            let mut grids = [[0; CELLS]; 2];
            fields.read(bytes, &mut grids)?;
            let solution = fields.has_solution().then_some(&grids[1][..]);
            (is_apart && grid.is_classic(&grids[0], solution)).then_some(fields)
        };
        let mut ways = itertools::iproduct!([0, digits(line)], Notation::OF_TEXT);
        ways.find_map(|(index, notation)| layout(index, notation))
    }

    pub(super) fn is_under(&self, columns: Columns) -> bool {
        self.columns == columns
    }

    pub(super) fn has_solution(&self) -> bool {
        self.stencil.grids == 2
    }

    pub(super) fn reach(&self) -> usize {
        self.stencil.reach + LONGEST_INDEX
    }

    pub(super) fn starts(&self, bytes: &[u8]) -> bool {
        self.read(bytes, &mut [[0; CELLS]; 2]).is_some()
    }

    /// The length of the line that `bytes` start with, if it is one of these.
    #[inline]
    pub(super) fn read(&self, bytes: &[u8], grids: &mut [[u8; CELLS]; 2]) -> Option<usize> {
        let index = |(), bytes: &[u8]| {
            let index = &bytes[..digits(bytes)];
            // Where nothing has announced an index, only what cannot be a cell is one.
            let number =
                || index.iter().fold(0, |number, digit| number * 10 + u64::from(digit - b'0'));
            let is_index = self.columns.has_index() || number() > Shape::MAX_SIZE as u64;
            (is_index && !index.is_empty()).then_some(index.len())
        };
        self.stencil.read(bytes, grids, index).filter(|_| are_givens(&grids[0]))
    }
}

/// How many digits of an index `bytes` start with.
#[inline]
pub(super) fn digits(bytes: &[u8]) -> usize {
    bytes.iter().take(LONGEST_INDEX).take_while(|byte| byte.is_ascii_digit()).count()
}
