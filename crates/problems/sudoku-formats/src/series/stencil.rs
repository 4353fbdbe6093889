//! The bytes that records have in common, with places for their cells and holes for other text.

use super::matching::{Fixed, LANES, Word, read_fields, read_loose};
use super::{CELLS, Notation};

const WORD: usize = size_of::<u64>();

/// A part of a record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Piece<Hole> {
    Byte(u8),
    Cell,
    /// A cell of a solution, which is never blank.
    Given,
    /// Text without a line end, which the owner of the stencil measures.
    Hole(Hole),
}

impl<Hole> Piece<Hole> {
    pub(crate) fn is_cell(&self) -> bool {
        matches!(self, Self::Cell | Self::Given)
    }
}

/// Whether no two cells of `pieces` touch, and each byte `is_separator`.
pub(crate) fn stand_apart<Hole>(pieces: &[Piece<Hole>], is_separator: impl Fn(u8) -> bool) -> bool {
    pieces.windows(2).all(|pair| !(pair[0].is_cell() && pair[1].is_cell()))
        && pieces.iter().all(|piece| !matches!(piece, Piece::Byte(byte) if !is_separator(*byte)))
}

/// Matches a record of one or two grids, and picks out their cells.
pub(crate) struct Stencil<Hole> {
    parts: Vec<Part<Hole>>,
    /// How many bytes it looks at, apart from the holes.
    pub(crate) reach: usize,
    pub(crate) holes: usize,
    pub(crate) lines: u64,
    pub(crate) grids: usize,
}

enum Part<Hole> {
    Fixed(Fixed),
    /// Cells whose width depends on what they hold, each as a blank and as a given.
    Loose(Vec<[Word; 2]>),
    /// So many such cells, each an empty field or a digit, and then this separator.
    Fields(usize, u8),
    Hole(Hole),
}

impl<Hole: Copy> Stencil<Hole> {
    /// `None` unless the cells make one grid or two, and it can match them in this `notation`.
    pub(crate) fn new(pieces: &[Piece<Hole>], notation: Notation) -> Option<Self> {
        let mut stencil = Self { parts: Vec::new(), reach: LANES, holes: 0, lines: 0, grids: 0 };
        let mut cells = 0_usize;
        for (at, &piece) in pieces.iter().enumerate() {
            match (piece, notation.blank_byte()) {
                // A CR by itself would make a pair with an LF that starts the next record.
                (Piece::Byte(b'\r'), _) if !matches!(pieces.get(at + 1)?, Piece::Byte(b'\n')) => {
                    return None;
                }
                (Piece::Byte(byte), _) => stencil.push_byte(byte),
                (Piece::Hole(hole), _) => stencil.parts.push(Part::Hole(hole)),
                (Piece::Given, _) => stencil.push_cell(b'1', notation, cells),
                (Piece::Cell, Some(blank)) => stencil.push_cell(blank, notation, cells),
                (Piece::Cell, None) => stencil.push_loose_cell(notation)?,
            }
            cells += usize::from(piece.is_cell());
        }
        stencil.holes = pieces.iter().filter(|piece| matches!(piece, Piece::Hole(_))).count();
        stencil.grids = cells / CELLS;
        [CELLS, 2 * CELLS].contains(&cells).then_some(stencil)
    }

    fn fixed(&mut self) -> &mut Fixed {
        if !matches!(self.parts.last(), Some(Part::Fixed(_))) {
            self.parts.push(Part::Fixed(Fixed::default()));
        }
        match self.parts.last_mut() {
            Some(Part::Fixed(fixed)) => fixed,
            _ => unreachable!("the last part was just made a fixed one"),
        }
    }

    fn push_byte(&mut self, byte: u8) {
        self.reach += 1;
        self.lines += u64::from(byte == b'\n');
        if let Some(Part::Loose(cells)) = self.parts.last_mut()
            && let Some(words) = cells.last_mut()
            && words.iter().all(|word| word.length < WORD)
        {
            return words.iter_mut().for_each(|word| word.push(byte));
        }
        self.fixed().push(byte, 0, byte);
    }

    fn push_cell(&mut self, blank: u8, notation: Notation, cells_before: usize) {
        // A grid that is one string then has a part to itself, and is copied whole.
        if cells_before == CELLS {
            self.parts.push(Part::Fixed(Fixed::default()));
        }
        let fixed = self.fixed();
        fixed.places.push(fixed.length as u32);
        fixed.push(b'1', 8, blank);
        self.reach += 1;
        notation.suffix.bytes().for_each(|byte| self.push_byte(byte));
    }

    fn push_loose_cell(&mut self, Notation { suffix, blank }: Notation) -> Option<()> {
        let longest = Some(blank.len().max(1 + suffix.len())).filter(|&length| length <= WORD)?;
        let mut words = [Word::default(), Word::DIGIT];
        blank.bytes().for_each(|byte| words[0].push(byte));
        suffix.bytes().for_each(|byte| words[1].push(byte));
        self.reach += longest;
        if blank.is_empty() && suffix.is_empty() {
            self.gather_fields();
        }
        match self.parts.last_mut() {
            Some(Part::Loose(cells)) => cells.push(words),
            _ => self.parts.push(Part::Loose(vec![words])),
        }
        Some(())
    }

    /// Makes the last loose cell, which is complete, a field if it is no more than that.
    fn gather_fields(&mut self) {
        let Some(Part::Loose(cells)) = self.parts.last() else { return };
        let [[Word { length: 1, bits, .. }, Word { length: 2, .. }]] = cells[..] else { return };
        self.parts.pop();
        match self.parts.last_mut() {
            Some(Part::Fields(count, separator)) if *separator == bits as u8 => *count += 1,
            _ => self.parts.push(Part::Fields(1, bits as u8)),
        }
    }

    /// The length of the record that `bytes` start with, if it matches. Its values go to `grids`.
    /// `measure` gives the length of the hole that its bytes start with, unless it is no such hole.
    #[inline]
    pub(crate) fn read(
        &self,
        bytes: &[u8],
        grids: &mut [[u8; CELLS]; 2],
        mut measure: impl FnMut(Hole, &[u8]) -> Option<usize>,
    ) -> Option<usize> {
        let (mut length, mut cells) = (0, grids.as_flattened_mut());
        for part in &self.parts {
            let rest = bytes.get(length..)?;
            length += match part {
                Part::Fixed(fixed) => fixed.read(rest, cells.split_off_mut(..fixed.places.len())?),
                Part::Loose(words) => read_loose(words, rest, cells.split_off_mut(..words.len())?),
                &Part::Fields(count, separator) => {
                    read_fields(separator, rest, cells.split_off_mut(..count)?)
                }
                Part::Hole(hole) => measure(*hole, rest),
            }?;
        }
        for cell in grids[..self.grids].as_flattened_mut() {
            let digit = cell.wrapping_sub(b'0');
            *cell = if digit < 10 { digit } else { 0 };
        }
        Some(length)
    }

    /// Like [`read`](Self::read), for `bytes` that may end with the record.
    pub(crate) fn read_last(
        &self,
        bytes: &[u8],
        grids: &mut [[u8; CELLS]; 2],
        measure: impl FnMut(Hole, &[u8]) -> Option<usize>,
    ) -> Option<usize> {
        let padded = [bytes, &[0; LANES]].concat();
        self.read(&padded, grids, measure).filter(|&length| length <= bytes.len())
    }
}
