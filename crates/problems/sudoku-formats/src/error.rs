//! What can go wrong in reading.

use crate::Kept;
use std::io;

const NOT_UTF_8: &str = " (\u{fffd} stands for bytes that are not UTF-8: save the file as UTF-8)";

/// A record that could not be read, or a doubt about one that could. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Problem {
    line: u64,
    cause: String,
    pub(crate) kept: Kept,
}

impl Problem {
    pub(crate) fn new(line: u64, cause: impl ToString) -> Self {
        let mut cause = cause.to_string();
        if cause.contains(char::REPLACEMENT_CHARACTER) && !cause.contains(NOT_UTF_8) {
            cause.push_str(NOT_UTF_8);
        }
        Self { line, cause, kept: Kept::default() }
    }

    /// The same record's problem, told in other words or on another line.
    pub(crate) fn retold(self, line: u64, cause: impl ToString) -> Self {
        Self { kept: self.kept, ..Self::new(line, cause) }
    }

    pub(crate) fn moved_down(self, lines: u64) -> Self {
        Self { line: self.line + lines, ..self }
    }

    /// The columns that the record keeps.
    #[doc(hidden)]
    pub fn kept(&self) -> &Kept {
        &self.kept
    }

    /// The line of the input, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// Why a reader has no puzzle to give. After any but [`Invalid`](Self::Invalid), it reads no more.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input itself failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is past a limit, or so damaged that the next record cannot be found.
    #[error("line {}: {}", .0.line, .0.cause)]
    Refused(Problem),
    /// One record could not be read.
    #[error("line {}: {}", .0.line, .0.cause)]
    Invalid(Problem),
    /// The input ended without a record.
    #[error("no puzzle found")]
    NoPuzzle,
    /// [`parse_puzzle`](crate::parse_puzzle) found more than one record.
    #[error("more than one puzzle found")]
    SeveralPuzzles,
}

impl ReadError {
    pub(crate) fn refused(line: u64, cause: impl ToString) -> Self {
        Self::Refused(Problem::new(line, cause))
    }
}
