//! A file whose bytes are its text, so that any thread can read any part of it.

use super::text;
use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct PlainFile {
    file: Arc<File>,
    /// Where the text starts.
    start: u64,
}

impl PlainFile {
    /// The rest of `file`, unless it has to be decoded.
    pub(super) fn of(mut file: Arc<File>) -> Option<Self> {
        let (start, mut head) = (file.stream_position().ok()?, [0; 4]);
        read_at(&file, &mut head, start).ok()?;
        Some(Self { file, start: start + text::plain_start(&head)? })
    }

    /// Has the file's own reads go on from `position` in the text.
    pub(super) fn seek(&mut self, position: u64) -> io::Result<u64> {
        self.file.seek(SeekFrom::Start(self.start + position))
    }

    pub(super) fn excerpt(&self, position: u64) -> Excerpt {
        Excerpt::Unread(Self { file: self.file.clone(), start: self.start + position })
    }
}

#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, bytes, offset)
}

/// Elsewhere such a read moves the file's cursor.
#[cfg(not(unix))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Err(io::ErrorKind::Unsupported.into())
}

/// The text from some position on, for another thread.
pub(crate) enum Excerpt {
    Unread(PlainFile),
    Copied(Vec<u8>),
}

impl Excerpt {
    /// The bytes in `range`, or as many of the first as can be had. They may be put in `window`.
    pub(crate) fn get<'a>(&'a self, range: Range<usize>, window: &'a mut Vec<u8>) -> &'a [u8] {
        match self {
            Self::Unread(PlainFile { file, start }) => {
                window.resize(range.len(), 0);
                let mut count = 0;
                while count < range.len()
                    && let offset = start + (range.start + count) as u64
                    && let Ok(more @ 1..) = read_at(file, &mut window[count..], offset)
                {
                    count += more;
                }
                // Its LF may be the next byte.
                window[..count].strip_suffix(b"\r").unwrap_or(&window[..count])
            }
            Self::Copied(bytes) => &bytes[range.start.min(bytes.len())..range.end.min(bytes.len())],
        }
    }
}
