//! The bytes that have come and are not used yet, and the line that they start on.

use std::io::{self, Read};

const FIRST_READ: usize = 1 << 12;
const LARGEST_READ: usize = 1 << 17;

/// A window on the input. A line ends in LF, CR or CRLF.
#[derive(Default)]
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    read_size: usize,
    lines_before: u64,
    bytes_before: u64,
    after_return: bool,
    ended: bool,
}

impl Buffer {
    /// All of `text`.
    pub(crate) fn whole(text: &str) -> Self {
        let (bytes, end) = (text.as_bytes().to_vec(), text.len());
        Self { bytes, end, ended: true, ..Self::default() }
    }

    pub(crate) fn rest(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// Whether [`rest`](Self::rest) is all that there will be.
    pub(crate) fn has_ended(&self) -> bool {
        self.ended
    }

    /// The line on which the rest starts, from 1.
    pub(crate) fn line(&self) -> u64 {
        self.lines_before + 1
    }

    /// How many bytes have been used.
    pub(crate) fn position(&self) -> u64 {
        self.bytes_before
    }

    /// The next line without its end, and its length with it, once all of it has come.
    pub(crate) fn peek_line(&self) -> Option<(&[u8], usize)> {
        let rest = self.rest();
        split_line(rest).or((self.ended && !rest.is_empty()).then_some((rest, rest.len())))
    }

    pub(crate) fn consume(&mut self, length: usize) {
        self.consume_lines(length, count_line_ends(&self.rest()[..length]));
    }

    /// Uses `length` bytes that are known to hold `lines` line ends.
    pub(crate) fn consume_lines(&mut self, length: usize, lines: u64) {
        if length > 0 {
            self.start += length;
            self.bytes_before += length as u64;
            self.lines_before += lines;
            self.after_return = self.bytes[self.start - 1] == b'\r';
            self.finish_line_end();
        }
    }

    /// Uses `length` bytes that are not text, and so have no line ends.
    pub(crate) fn consume_binary(&mut self, length: usize) {
        self.start += length;
        self.bytes_before += length as u64;
    }

    /// Reads once. Reads start small, so that one puzzle costs one page.
    pub(super) fn read_from(&mut self, stream: &mut impl Read) -> io::Result<()> {
        let size = self.read_size.max(FIRST_READ);
        let count = stream.read(self.room(size))?;
        if count == size {
            self.read_size = LARGEST_READ;
        }
        self.note_added(count);
        Ok(())
    }

    /// Adds the bytes of one read; none means the end.
    pub(super) fn append(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.note_added(bytes.len());
    }

    fn room(&mut self, size: usize) -> &mut [u8] {
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.bytes.len() < self.end + size {
            self.bytes.resize(self.end + size, 0);
        }
        &mut self.bytes[self.end..self.end + size]
    }

    fn note_added(&mut self, count: usize) {
        self.end += count;
        self.ended = count == 0;
        self.finish_line_end();
    }

    /// Drops the LF of a CRLF that was cut in two.
    fn finish_line_end(&mut self) {
        if let Some(&next) = self.rest().first() {
            self.start += usize::from(self.after_return && next == b'\n');
            self.after_return = false;
        }
    }
}

/// The first line of `bytes` without its end, and its length with it, if it has an end.
#[inline]
pub(crate) fn split_line(bytes: &[u8]) -> Option<(&[u8], usize)> {
    let length = memchr::memchr2(b'\n', b'\r', bytes)?;
    Some((&bytes[..length], length + 1 + usize::from(bytes[length..].starts_with(b"\r\n"))))
}

fn count_line_ends(bytes: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    ends.filter(|&at| !bytes[at..].starts_with(b"\r\n")).count() as u64
}
