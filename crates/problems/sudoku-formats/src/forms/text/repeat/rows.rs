//! How the rows of a series of grids are written, and which of them are read as they look.

use super::look::{Judge, Look};
use crate::grid::Mark;
use crate::series::{CELLS, Notation, Piece, SIZE};
use itertools::Itertools;
use std::sync::OnceLock;

/// Any digits would do that do not count up.
const DIGITS: [u8; SIZE] = [5, 3, 8, 1, 7, 2, 9, 4, 6];

/// The one layout of all rows.
pub(super) struct Rows {
    pub(super) pieces: Vec<Piece<Look>>,
    pub(super) notation: Notation,
    /// Whether a row of blanks could also be a rule or a margin.
    pub(super) may_be_hollow: bool,
    /// The look of a row depends on where its blanks are, and not on its digits. For each set of
    /// blanks, as bits, it is judged once.
    looks: Box<[OnceLock<Option<Look>>; 1 << SIZE]>,
}

impl Rows {
    pub(super) fn learn(rows: &[&[u8]]) -> Option<Self> {
        let shared = |notation: Notation| {
            let pieces = rows.iter().map(|row| notation.pieces_of_line(row)).all_equal_value();
            Some((pieces.ok()??, notation))
        };
        let mut ways = Notation::OF_TEXT.into_iter().filter_map(shared).chain(with_spaces(rows));
        let (pieces, notation) = ways.find(|way| are_a_row(&way.0))?;
        let may_be_hollow = ["", " ", "-", "*", "_"].contains(&notation.blank);
        Some(Self {
            pieces,
            notation,
            may_be_hollow,
            looks: Box::new([const { OnceLock::new() }; _]),
        })
    }

    /// A bit for each row of `cells` that is hollow, unless some row would be read otherwise.
    #[inline]
    pub(super) fn hollows(&self, cells: &[u8; CELLS], judge: &Judge) -> Option<u16> {
        let mut hollows = 0;
        for (index, row) in cells.as_chunks::<SIZE>().0.iter().enumerate() {
            let givens = givens(row);
            let look = (*self.looks[givens].get_or_init(|| self.look(givens, judge)))?;
            hollows |= u16::from(look != Look::Cells) << index;
        }
        Some(hollows)
    }

    fn look(&self, givens: usize, judge: &Judge) -> Option<Look> {
        let values: [u8; SIZE] = std::array::from_fn(|at| DIGITS[at] * (givens >> at & 1) as u8);
        let (look, row) = judge.judge(&self.written(values))?;
        let holds = |(mark, value): (&Mark, u8)| match value {
            0 => mark.is_blank(),
            _ => *mark == Mark::Single(char::from(b'0' + value)),
        };
        let is_row = [Look::Cells, Look::Hollow(SIZE)].contains(&look);
        (is_row && row?.marks.iter().zip(values).all(holds)).then_some(look)
    }

    pub(super) fn written(&self, values: [u8; SIZE]) -> Vec<u8> {
        let (mut line, mut values) = (Vec::new(), values.into_iter());
        for piece in &self.pieces {
            match piece {
                Piece::Byte(byte) => line.push(*byte),
                _ => self.notation.push(values.next().unwrap_or_default(), &mut line),
            }
        }
        line
    }
}

/// A bit for each value of `row` that is not 0. None is over 15.
#[inline]
fn givens(&[a, b, c, d, e, f, g, h, last]: &[u8; SIZE]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let flags = (u64::from_le_bytes([a, b, c, d, e, f, g, h]) + 15 * ONES) >> 4 & ONES;
    // The product has the flag of each byte as one bit of its highest byte.
    (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize | usize::from(last != 0) << 8
}

/// Whether `pieces` are nine cells: apart, in threes or together.
fn are_a_row(pieces: &[Piece<Look>]) -> bool {
    let mut words =
        pieces.split(|piece| !piece.is_cell()).map(<[_]>::len).filter(|&cells| cells > 0);
    words.clone().sum::<usize>() == SIZE && words.all_equal()
}

/// Where a space is a blank, the cells are the columns in which any row has a digit.
fn with_spaces(rows: &[&[u8]]) -> Option<(Vec<Piece<Look>>, Notation)> {
    let piece = |(at, &byte): (usize, &u8)| {
        let is_cell = rows.iter().any(|row| row.get(at).is_some_and(u8::is_ascii_alphanumeric));
        if is_cell { Piece::Cell } else { Piece::Byte(byte) }
    };
    Some((rows.first()?.iter().enumerate().map(piece).collect(), Notation::with_blank(" ")))
}
