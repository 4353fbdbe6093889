//! A square board, and how a knight moves on it.

use crate::Square;
use std::collections::{BTreeMap, VecDeque};

const KNIGHT_MOVES: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// A board with as many files as ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: usize,
}

/// A board that is too large, or a square that is not on it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The size is 0, or more than the problem allows.
    #[error("the board must have 1 to {largest} ranks, not {size}")]
    Size {
        /// The size that was asked for.
        size: usize,
        /// The largest that the problem allows.
        largest: usize,
    },
    /// The square is off the board.
    #[error("{square} is not on a board of {size}x{size}")]
    Outside {
        /// The square.
        square: Square,
        /// The size of the board.
        size: usize,
    },
}

impl Board {
    /// The most ranks that a board may have.
    pub const MAX_SIZE: usize = 1000;

    /// A board of `size` ranks.
    pub fn new(size: usize) -> Result<Self, BoardError> {
        Self { size }.at_most(Self::MAX_SIZE)
    }

    /// The number of ranks, and of files.
    pub fn size(self) -> usize {
        self.size
    }

    /// Fails if `square` is off the board.
    pub fn check(self, square: Square) -> Result<Square, BoardError> {
        let is_inside = square.file < self.size && square.rank < self.size;
        is_inside.then_some(square).ok_or(BoardError::Outside { square, size: self.size })
    }

    /// The fewest moves that take a knight from `from` to each square that it can reach, by
    /// breadth-first search.
    pub fn knight_distances(self, from: Square) -> Result<BTreeMap<Square, usize>, BoardError> {
        let mut distances = BTreeMap::from([(self.check(from)?, 0)]);
        let mut frontier = VecDeque::from([(from, 0)]);
        while let Some((square, distance)) = frontier.pop_front() {
            for next in self.knight_moves(square) {
                distances.entry(next).or_insert_with(|| {
                    frontier.push_back((next, distance + 1));
                    distance + 1
                });
            }
        }
        Ok(distances)
    }

    pub(crate) fn at_most(self, largest: usize) -> Result<Self, BoardError> {
        let fits = (1..=largest).contains(&self.size);
        fits.then_some(self).ok_or(BoardError::Size { size: self.size, largest })
    }

    pub(crate) fn knight_moves(self, from: Square) -> impl Iterator<Item = Square> {
        KNIGHT_MOVES.into_iter().filter_map(move |(files, ranks)| {
            let file = from.file.checked_add_signed(files)?;
            self.check(Square::new(file, from.rank.checked_add_signed(ranks)?)).ok()
        })
    }

    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.size * self.size).map(move |number| self.square(number as i64))
    }

    /// The value that stands for `square` in a model.
    pub(crate) fn number(self, square: Square) -> i64 {
        (square.rank * self.size + square.file) as i64
    }

    pub(crate) fn square(self, number: i64) -> Square {
        Square::new(number as usize % self.size, number as usize / self.size)
    }
}
