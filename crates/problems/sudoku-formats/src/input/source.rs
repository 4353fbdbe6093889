//! Fills a [`Buffer`] with the input, as text unless it is one of the binary forms.

use super::buffer::{Buffer, Place};
use super::plain::{Excerpt, PlainFile};
use super::spool::Spool;
use super::text::{self, Stream};
use std::fs::File;
use std::io::{self, Read, Take};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{mem, thread};
use tempfile::SpooledTempFile;

/// How long a stream must be silent to count as paused.
pub(crate) const PAUSE: Duration = Duration::from_millis(100);
const RELAYED_BYTES: usize = 1 << 16;
const RELAYED_READS: usize = 8;
/// How far past the buffer's position an excerpt of a stream may reach.
const FURTHEST_COPY: u64 = 2 << 20;

pub(crate) struct Source {
    stage: Stage,
    is_file: bool,
    plain: Option<PlainFile>,
    /// What was read and has been put back, the first of it last.
    replays: Vec<Take<SpooledTempFile>>,
    raw_bytes: Arc<AtomicU64>,
}

enum Stage {
    Unopened(Stream),
    Direct(Stream),
    /// A read cannot time out, so a thread takes over the first time that a pause matters.
    Relayed(Receiver<io::Result<Vec<u8>>>),
    /// An error waits until the bytes before it are used.
    Failed(io::Error),
    Closed,
}

/// The way back to an earlier place: a stream's bytes are kept as they are used.
pub(crate) struct Checkpoint {
    start: Place,
    used: Option<Spool>,
}

impl Checkpoint {
    /// Keeps the next `length` bytes, which are about to be used.
    pub(crate) fn keep(&mut self, buffer: &Buffer, length: usize) -> io::Result<()> {
        self.used.iter_mut().try_for_each(|used| used.append(&buffer.rest()[..length]))
    }
}

impl Source {
    /// `is_file` says that a read never waits for anyone.
    pub(crate) fn new(stream: impl Read + Send + 'static, is_file: bool) -> Self {
        let raw_bytes = Arc::new(AtomicU64::new(0));
        let stage = Stage::Unopened(Box::new(Counted { stream, count: raw_bytes.clone() }));
        Self { stage, is_file, plain: None, replays: Vec::new(), raw_bytes }
    }

    pub(crate) fn of_file(file: File) -> Self {
        let is_file = file.metadata().is_ok_and(|metadata| metadata.is_file());
        let file = Arc::new(file);
        let plain = is_file.then(|| PlainFile::of(file.clone())).flatten();
        Self { plain, ..Self::new(file, is_file) }
    }

    /// Whether the next read waits for no one.
    pub(crate) fn is_file(&self) -> bool {
        self.is_file || !self.replays.is_empty()
    }

    pub(crate) fn raw_bytes(&self) -> u64 {
        self.raw_bytes.load(Ordering::Relaxed)
    }

    /// Waits for more bytes, or the end.
    pub(crate) fn fill(&mut self, buffer: &mut Buffer) -> io::Result<()> {
        self.fill_before(None, buffer).map(drop)
    }

    /// Like [`fill`](Self::fill), but gives up and returns `false` if the input pauses.
    pub(crate) fn fill_unless_paused(&mut self, buffer: &mut Buffer) -> io::Result<bool> {
        self.fill_before(Some(PAUSE), buffer)
    }

    /// Says whether more bytes came within `time`. An error is left for the next [`fill`](Self::fill).
    pub(crate) fn fill_within(&mut self, time: Duration, buffer: &mut Buffer) -> bool {
        let filled = !buffer.has_ended() && {
            let filled = self.fill_before(Some(time), buffer);
            filled.map_err(|error| self.stage = Stage::Failed(error)) == Ok(true)
        };
        filled && !buffer.has_ended()
    }

    fn fill_before(&mut self, time: Option<Duration>, buffer: &mut Buffer) -> io::Result<bool> {
        if let Some(replay) = self.replays.last_mut() {
            let count = buffer.read_from(replay)?;
            self.replays.pop_if(|replay| count == 0 || replay.limit() == 0);
            return Ok(true);
        }
        self.stage = match mem::replace(&mut self.stage, Stage::Closed) {
            Stage::Unopened(stream) => Stage::Direct(text::decode_unless_binary(stream)?),
            Stage::Direct(stream) if time.is_some() && !self.is_file => {
                Stage::Relayed(relay(stream)?)
            }
            Stage::Failed(error) => return Err(error),
            stage => stage,
        };
        let count = match &mut self.stage {
            Stage::Direct(stream) => buffer.read_from(stream)?,
            Stage::Relayed(reads) => match reads.recv_timeout(time.unwrap_or(Duration::MAX)) {
                Ok(read) => buffer.append(&read?),
                Err(RecvTimeoutError::Disconnected) => 0,
                Err(RecvTimeoutError::Timeout) => return Ok(false),
            },
            _ => 0,
        };
        if count == 0 {
            buffer.end();
        }
        Ok(true)
    }

    /// The text in `range`, which starts no earlier than the last byte used, unless it would have
    /// to be waited for.
    pub(crate) fn excerpt(&mut self, buffer: &mut Buffer, range: Range<u64>) -> Option<Excerpt> {
        if let Some(plain) = &self.plain {
            return Some(plain.excerpt(range.start));
        }
        let end = Some(range.end - buffer.position()).filter(|&end| end <= FURTHEST_COPY)? as usize;
        while buffer.rest().len() < end {
            self.fill_within(Duration::ZERO, buffer).then_some(())?;
        }
        Some(Excerpt::Copied(match range.start.checked_sub(buffer.position()) {
            Some(start) => buffer.rest()[start as usize..end].to_vec(),
            None => [&[buffer.last_used()], &buffer.rest()[..end]].concat(),
        }))
    }

    /// Passes over `length` bytes with `lines` line ends, which are in the buffer or an excerpt.
    pub(crate) fn skip(
        &mut self,
        buffer: &mut Buffer,
        length: usize,
        lines: u64,
    ) -> io::Result<()> {
        if length > buffer.rest().len() {
            return self.seek(buffer, buffer.place().after(length as u64, lines));
        }
        buffer.consume_lines(length, lines);
        Ok(())
    }

    fn seek(&mut self, buffer: &mut Buffer, place: Place) -> io::Result<()> {
        if let Some(plain) = &mut self.plain {
            self.raw_bytes.store(plain.seek(place.position())?, Ordering::Relaxed);
        }
        buffer.restart(place);
        Ok(())
    }

    /// A way back to the buffer's position.
    pub(crate) fn checkpoint(&self, buffer: &Buffer) -> Checkpoint {
        Checkpoint { start: buffer.place(), used: self.plain.is_none().then(Spool::default) }
    }

    /// Goes back to `checkpoint`.
    pub(crate) fn rewind(&mut self, buffer: &mut Buffer, checkpoint: Checkpoint) -> io::Result<()> {
        if let Some(mut used) = checkpoint.used {
            used.append(buffer.rest())?;
            let length = used.len();
            self.replays.push(used.into_file()?.take(length));
            if buffer.has_ended() {
                self.stage = Stage::Closed;
            }
        }
        self.seek(buffer, checkpoint.start)
    }
}

/// Reads `stream` on a thread, which ends with the stream, or at its first read after the
/// receiver is dropped.
fn relay(mut stream: Stream) -> io::Result<Receiver<io::Result<Vec<u8>>>> {
    let (sender, receiver) = mpsc::sync_channel(RELAYED_READS);
    thread::Builder::new().name("input".into()).spawn(move || {
        let mut bytes = vec![0; RELAYED_BYTES];
        loop {
            let read = stream.read(&mut bytes).map(|count| bytes[..count].to_vec());
            let last = !read.as_ref().is_ok_and(|bytes| !bytes.is_empty());
            if sender.send(read).is_err() || last {
                return;
            }
        }
    })?;
    Ok(receiver)
}

/// Counts the bytes of a stream, and repeats a read that a signal interrupted.
struct Counted<R> {
    stream: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.stream.read(bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
                Ok(count) => {
                    self.count.fetch_add(count as u64, Ordering::Relaxed);
                    return Ok(count);
                }
            }
        }
    }
}
