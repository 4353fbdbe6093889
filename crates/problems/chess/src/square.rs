//! A square, its name and its colour.

use std::fmt;
use std::str::FromStr;

const LETTERS: usize = 26;

/// A square, counted from 0 at a1. Files after `z` are `aa`, `ab` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The column, from the left.
    pub file: usize,
    /// The row, from the bottom.
    pub rank: usize,
}

impl Square {
    /// The square on this file and rank.
    pub const fn new(file: usize, rank: usize) -> Self {
        Self { file, rank }
    }

    /// Whether it is light. The corner a1 is dark.
    pub fn is_light(self) -> bool {
        self.file % 2 != self.rank % 2
    }

    /// The letters that name its file.
    pub fn file_name(self) -> String {
        let places = std::iter::successors(Some(self.file), |rest| (rest / LETTERS).checked_sub(1));
        let letters: Vec<u8> = places.map(|place| b'a' + (place % LETTERS) as u8).collect();
        letters.into_iter().rev().map(char::from).collect()
    }

    /// How many files and how many ranks lie between it and `other`.
    pub(crate) fn gaps(self, other: Self) -> (usize, usize) {
        (self.file.abs_diff(other.file), self.rank.abs_diff(other.rank))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.file_name(), self.rank.saturating_add(1))
    }
}

/// Text that does not name a square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a square such as e4")]
pub struct SquareError(String);

impl FromStr for Square {
    type Err = SquareError;

    fn from_str(name: &str) -> Result<Self, SquareError> {
        let square = || {
            let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
            let file = letters.chars().try_fold(0_usize, |file, letter| {
                let place = letter.to_digit(36)? as usize - 9;
                file.checked_mul(LETTERS)?.checked_add(place)
            })?;
            Some(Self::new(file.checked_sub(1)?, digits.parse::<usize>().ok()?.checked_sub(1)?))
        };
        square().ok_or_else(|| SquareError(name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_go_on_past_z() {
        for (name, file, rank) in [("a1", 0, 0), ("z26", 25, 25), ("aa3", 26, 2), ("cv9", 99, 8)] {
            assert_eq!(name.parse(), Ok(Square::new(file, rank)));
            assert_eq!(name.to_uppercase().parse(), Ok(Square::new(file, rank)));
            assert_eq!(Square::new(file, rank).to_string(), name);
        }
    }

    #[test]
    fn an_error_repeats_the_bad_name() {
        for name in ["", "a", "4", "a0", "4a", "a+4", "é4", "a4b", "zzzzzzzzzzzzzzzzzzzz1"] {
            assert_eq!(name.parse::<Square>(), Err(SquareError(name.to_owned())));
        }
    }

    #[test]
    fn a1_is_dark_and_colours_alternate() {
        for (name, is_light) in [("a1", false), ("d3", true), ("g5", false), ("e6", true)] {
            assert_eq!(name.parse::<Square>().unwrap().is_light(), is_light, "{name}");
        }
    }
}
