//! The output formats.

mod candidates;
mod fields;
mod grid;
mod line;

use crate::variants::fpuzzles::{self, Site};
use crate::{Record, svg, variants};
use std::fmt;
use std::str::FromStr;

/// A way to write puzzles and solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The cells on one line.
    Line,
    /// Rows, with rules between the boxes.
    Grid,
    /// Rows such as `[ 4 _ 5 2 ]`.
    Brackets,
    /// JSON Lines: an object for each record.
    Json,
    /// The columns `puzzle` and `solution`.
    Csv,
    /// A picture.
    Svg,
    /// A puzzle file, with the rules.
    Toml,
    /// DIMACS, which comes from the `sat` strategy: [`write`](Self::write) refuses it.
    Cnf,
    /// The text of Interactive Sudoku Solver.
    Iss,
    /// A link that opens in f-puzzles. It holds the puzzle, and any solution beside it.
    FPuzzles,
    /// A link to play in SudokuPad, likewise.
    SudokuPad,
    /// A booklet, which the command line makes: [`write`](Self::write) refuses it.
    Pdf,
}

const NAMES: [(Format, &str); 12] = [
    (Format::Line, "line"),
    (Format::Grid, "grid"),
    (Format::Brackets, "brackets"),
    (Format::Json, "json"),
    (Format::Csv, "csv"),
    (Format::Svg, "svg"),
    (Format::Toml, "toml"),
    (Format::Cnf, "cnf"),
    (Format::Iss, "iss"),
    (Format::FPuzzles, "fpuzzles"),
    (Format::SudokuPad, "sudokupad"),
    (Format::Pdf, "pdf"),
];

/// A name that no format has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format {0:?}: choose from {all}", all = NAMES.map(|entry| entry.1).join(", "))]
pub struct UnknownFormat(String);

/// Why a record was not written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format cannot hold this record.
    #[error("cannot write {format}: {reason}")]
    Unsupported {
        /// The format.
        format: Format,
        /// What it cannot hold.
        reason: String,
    },
}

impl Format {
    /// Appends what comes once, before the first record.
    pub fn header(self, out: &mut Vec<u8>) {
        if self == Self::Csv {
            out.extend_from_slice(fields::CSV_HEADER);
        }
    }

    /// What comes between two records.
    pub fn separator(self) -> &'static [u8] {
        match self {
            Self::Grid | Self::Brackets => b"\n",
            Self::Toml => variants::toml::SEPARATOR,
            _ => b"",
        }
    }

    /// Appends one record, which ends in a newline.
    #[inline]
    pub fn write(self, out: &mut Vec<u8>, record: &Record<'_>) -> Result<(), WriteError> {
        // A batch spends its time here, so this much is inlined into the caller's loop.
        if self == Self::Line
            && let Some(cells) = record.classic_answer()
        {
            line::write_classic(out, cells);
            out.push(b'\n');
            return Ok(());
        }
        self.write_any(out, record)
    }

    fn write_any(self, out: &mut Vec<u8>, record: &Record<'_>) -> Result<(), WriteError> {
        if let Some(found) = record.puzzle.as_ref().zip(record.candidates)
            && self != Self::Svg
        {
            return candidates::write(out, self, record, found);
        }
        let refused = |reason: String| self.unsupported(reason);
        match self {
            Self::Line => record.write_answer(out, line::write),
            Self::Grid => record.write_answer(out, grid::write_ruled),
            Self::Brackets => record.write_answer(out, grid::write_bracketed),
            Self::Json => fields::write_json(out, record),
            Self::Csv => fields::write_csv(out, record),
            Self::Svg => svg::write(out, record),
            Self::Toml => variants::toml::write(out, record).map_err(refused)?,
            Self::Iss => variants::iss::write(out, record).map_err(refused)?,
            Self::FPuzzles => fpuzzles::write(out, record, Site::FPuzzles).map_err(refused)?,
            Self::SudokuPad => fpuzzles::write(out, record, Site::SudokuPad).map_err(refused)?,
            Self::Cnf | Self::Pdf => {
                return Err(self.unsupported("it is not a text format of grids"));
            }
        }
        out.push(b'\n');
        Ok(())
    }

    fn unsupported(self, reason: impl ToString) -> WriteError {
        WriteError::Unsupported { format: self, reason: reason.to_string() }
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let entry = NAMES.iter().find(|entry| entry.1.eq_ignore_ascii_case(name));
        entry.map(|entry| entry.0).ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(NAMES[*self as usize].1)
    }
}
