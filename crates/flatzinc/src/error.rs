//! What can go wrong in reading and in solving.

use arcwise_core::{CompileError, Violation};
use std::io;

/// The text is not FlatZinc, or uses a part of it that is not supported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    pub(crate) line: usize,
    pub(crate) cause: Cause,
}

impl ParseError {
    /// The line on which the faulty item starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("expected {expected}, found {found}")]
    Syntax { expected: &'static str, found: String },
    #[error("the file ends before this item's `;`")]
    Unterminated,
    #[error("the brackets of this item do not match")]
    Brackets,
    #[error("the file has no solve item")]
    NoSolveItem,
    #[error("nothing may follow the solve item")]
    AfterSolveItem,
    #[error("floats are not supported: Arcwise solves integer and Boolean models")]
    Float,
    #[error(
        "set variables are not supported in FlatZinc: compile the model with \
         `minizinc --solver arcwise`, which rewrites them to Booleans"
    )]
    SetVariable,
    #[error("`infinity` is not supported here: use a finite bound")]
    Infinity,
    #[error("not FlatZinc JSON: {0}")]
    Json(String),
    #[error("the index {index} is outside 1..{length}")]
    Index { index: i64, length: usize },
    #[error("{0} does not fit in 64 bits")]
    TooLarge(i128),
    #[error("`{0}` is not declared")]
    Undeclared(String),
    #[error("`{0}` is declared twice")]
    Redeclared(String),
    #[error("the constraint `{name}` with {arguments} arguments is not supported")]
    UnknownConstraint { name: String, arguments: usize },
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("expected an array of {expected} entries, found {found}")]
    Length { expected: i128, found: usize },
    #[error("in `{0}`: {1}")]
    In(String, Box<Cause>),
}

impl Cause {
    /// `rest` is the text from the fault on, of which the message shows the start.
    pub(crate) fn syntax(expected: &'static str, rest: &str) -> Self {
        let start: String =
            rest.chars().take(32).map(|c| if c.is_control() { '?' } else { c }).collect();
        let found = if rest.is_empty() { "nothing".to_owned() } else { format!("`{start}`") };
        Self::Syntax { expected, found }
    }

    pub(crate) fn unless_length(expected: i128, found: usize) -> Result<(), Self> {
        if expected == found as i128 { Ok(()) } else { Err(Self::Length { expected, found }) }
    }
}

/// Why a run has no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The strategy cannot run the model.
    #[error(transparent)]
    Declined(#[from] CompileError),
    /// The strategy reported something that is not a solution. It was not written.
    #[error("the strategy gave a wrong answer: {0}")]
    WrongAnswer(Violation),
    /// The output could not be written.
    #[error(transparent)]
    Output(#[from] io::Error),
}
