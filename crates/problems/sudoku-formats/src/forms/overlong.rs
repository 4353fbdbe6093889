//! Passing over a record that is past its limit, so that those after it are still read.

use crate::ReadError;
use crate::input::Buffer;

/// A record that has not ended after so many bytes ends the input.
pub(super) const MOST_SKIPPED: usize = 64 << 20;

/// A record that is being passed over.
pub(super) struct Overlong {
    pub line: u64,
    what: &'static str,
    limit: usize,
    skipped: usize,
}

impl Overlong {
    /// `what` starts on `line`, and is longer than `limit` bytes.
    pub fn new(what: &'static str, line: u64, limit: usize) -> Self {
        Self { line, what, limit, skipped: 0 }
    }

    /// Drops `length` more bytes of the record.
    pub fn skip(&mut self, buffer: &mut Buffer, length: usize) -> Result<(), ReadError> {
        buffer.consume(length);
        self.skipped += length;
        if self.skipped > MOST_SKIPPED {
            return Err(ReadError::refused(
                self.line,
                Self { limit: MOST_SKIPPED, ..*self }.cause(),
            ));
        }
        Ok(())
    }

    /// Drops what has come of the current line, and says whether that was the last of it.
    pub fn skip_line(&mut self, buffer: &mut Buffer) -> Result<bool, ReadError> {
        let length = buffer.peek_line().map(|line| line.1);
        self.skip(buffer, length.unwrap_or(buffer.rest().len()))?;
        Ok(length.is_some() || buffer.has_ended())
    }

    /// Why the record is invalid.
    pub fn cause(&self) -> String {
        format!("{} is longer than the limit of {} MiB", self.what, self.limit >> 20)
    }
}

/// Whether the next line is known to be longer than `limit` bytes.
pub(super) fn is_line_over(buffer: &Buffer, limit: usize) -> bool {
    buffer.peek_line().map_or(buffer.rest().len(), |line| line.0.len()) > limit
}
