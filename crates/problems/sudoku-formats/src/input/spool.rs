//! Input that has to be read twice, or out of order.

use super::buffer::Buffer;
use std::io::{self, Seek, Write};
use tempfile::SpooledTempFile;

/// More than this goes to a temporary file.
const MOST_IN_MEMORY: usize = 2 << 20;

pub(crate) struct Spool {
    file: SpooledTempFile,
    length: u64,
}

impl Default for Spool {
    fn default() -> Self {
        Self { file: SpooledTempFile::new(MOST_IN_MEMORY), length: 0 }
    }
}

impl Spool {
    /// Takes what has come, up to `length` bytes in all, and says whether it has that many.
    pub(crate) fn fill(&mut self, buffer: &mut Buffer, length: u64) -> io::Result<bool> {
        let count = (length - self.length).min(buffer.rest().len() as u64);
        self.append(&buffer.rest()[..count as usize])?;
        buffer.consume_binary(count as usize);
        Ok(self.length == length)
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len() as u64;
        self.file.write_all(bytes).map_err(|error| {
            io::Error::new(error.kind(), format!("this input needs a temporary file: {error}"))
        })
    }

    pub(super) fn len(&self) -> u64 {
        self.length
    }

    pub(crate) fn file(&mut self) -> &mut SpooledTempFile {
        &mut self.file
    }

    pub(crate) fn into_file(mut self) -> io::Result<SpooledTempFile> {
        self.file.rewind().map(|()| self.file)
    }
}
