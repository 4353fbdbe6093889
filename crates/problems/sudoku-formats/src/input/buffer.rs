//! The bytes that have come and are not used yet, and the line that they start on.

use std::io::{self, Read};

const FIRST_READ: usize = 1 << 12;
const LARGEST_READ: usize = 1 << 17;

/// How much of the input has been used.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    bytes: u64,
    lines: u64,
}

impl Place {
    pub(super) fn position(self) -> u64 {
        self.bytes
    }

    pub(super) fn after(self, bytes: u64, lines: u64) -> Self {
        Self { bytes: self.bytes + bytes, lines: self.lines + lines }
    }
}

/// A window on the input. A line ends in LF, CR or CRLF.
#[derive(Default)]
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    read_size: usize,
    place: Place,
    last_used: u8,
    ended: bool,
}

impl Buffer {
    /// All of `text`.
    pub(crate) fn whole(text: &[u8]) -> Self {
        let (bytes, end) = (text.to_vec(), text.len());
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
        self.place.lines + 1
    }

    /// How many bytes have been used.
    pub(crate) fn position(&self) -> u64 {
        self.place.bytes
    }

    pub(super) fn place(&self) -> Place {
        self.place
    }

    /// The last byte of text that was used.
    pub(super) fn last_used(&self) -> u8 {
        self.last_used
    }

    /// Drops the rest. The next bytes to come are those at `place`, which splits no CRLF.
    pub(super) fn restart(&mut self, place: Place) {
        *self = Self { bytes: std::mem::take(&mut self.bytes), place, ..Self::default() };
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
            self.place = self.place.after(length as u64, lines);
            self.last_used = self.bytes[self.start - 1];
            self.finish_line_end();
        }
    }

    /// Uses `length` bytes that are not text, and so have no line ends.
    pub(crate) fn consume_binary(&mut self, length: usize) {
        self.start += length;
        self.place.bytes += length as u64;
    }

    /// Reads once, and says how many bytes came. Reads start small, so that one puzzle costs one page.
    pub(super) fn read_from(&mut self, stream: &mut impl Read) -> io::Result<usize> {
        let size = self.read_size.max(FIRST_READ);
        let count = stream.read(self.room(size))?;
        if count == size {
            self.read_size = LARGEST_READ;
        }
        Ok(self.note_added(count))
    }

    /// Adds `bytes`, and says how many they are.
    pub(super) fn append(&mut self, bytes: &[u8]) -> usize {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.note_added(bytes.len())
    }

    /// Notes that no more will come.
    pub(super) fn end(&mut self) {
        self.ended = true;
    }

    fn room(&mut self, size: usize) -> &mut [u8] {
        // A long rest is moved only once as much has been used.
        if self.start >= self.rest().len() {
            self.bytes.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.bytes.len() < self.end + size {
            self.bytes.resize(self.end + size, 0);
        }
        &mut self.bytes[self.end..self.end + size]
    }

    fn note_added(&mut self, count: usize) -> usize {
        self.end += count;
        self.finish_line_end();
        count
    }

    /// Drops the LF of a CRLF that was cut in two.
    fn finish_line_end(&mut self) {
        if self.last_used == b'\r' && self.rest().first() == Some(&b'\n') {
            self.consume_binary(1);
            self.last_used = b'\n';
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
