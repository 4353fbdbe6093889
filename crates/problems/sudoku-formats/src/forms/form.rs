//! What a form of input is: how it claims the input, and how it reads a step at a time.

use crate::ReadError;
use crate::found::{Findings, Found};
use crate::grid::Decoder;
use crate::input::{Buffer, split_line};
use crate::series::{Learner, Series};
use std::borrow::Cow;
use std::sync::Arc;

/// How far an opener may look ahead.
pub(super) const HEAD: usize = 4096;

/// Says whether a form starts here. It sees the input from the first visible byte of a line: at
/// least to the end of that line, and at most [`HEAD`] bytes. More bytes must never change a
/// `Yes` or `No`, or the reading would depend on how the input was cut.
pub(super) type Opener = fn(&[u8]) -> Claim;

/// The [`Opener`] of a form that carries other forms in its strings, and is handed their reader.
pub(super) type DocumentOpener = fn(&[u8], ReadText) -> Claim;

/// Reads text that a document carries. Its lines count from 1.
pub(super) type ReadText = fn(&str, &mut Decoder) -> Vec<Found>;

pub(super) enum Claim {
    No,
    /// Only later lines can tell. If none come, this counts as `No`.
    Undecided,
    Yes(Box<dyn Form>),
}

impl Claim {
    pub(super) fn when(is_claimed: bool, form: impl Form + 'static) -> Self {
        if is_claimed { Self::Yes(Box::new(form)) } else { Self::No }
    }
}

/// A reader of one form, part of the way through it.
pub(super) trait Form: Send {
    /// Uses some of the buffer. It never asks for input once the buffer has ended.
    fn step(&mut self, buffer: &mut Buffer, findings: &mut Findings) -> Result<Step, ReadError>;

    /// A series that reads the next records as it would, and after which it can go on.
    fn find_series(
        &mut self,
        _: &Buffer,
        _: &Decoder,
        _: &mut Learner<dyn Series>,
    ) -> Option<Arc<dyn Series>> {
        None
    }

    /// Whether it holds back a record that a pause in the input would release.
    fn awaits_pause(&self) -> bool {
        false
    }

    /// Releases that record.
    fn release_held(&mut self, _: &mut Findings) {}
}

/// What came of one step of reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Advanced,
    NeedsInput,
    Finished,
}

pub(super) fn first_line(head: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(split_line(head).map_or(head, |line| line.0))
}
