//! The bytes of the input: where they come from, and whether they have paused.

mod buffer;
mod spool;
mod text;

pub(crate) use buffer::{Buffer, split_line};
pub(crate) use spool::Spool;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{mem, thread};
use text::Stream;
pub(crate) use text::{NUMPY_ARRAY, ZIP_ARCHIVE, refusal};
pub use text::{decode, read_text};

/// How long a stream must be silent to count as paused.
const PAUSE: Duration = Duration::from_millis(100);
const RELAYED_BYTES: usize = 1 << 16;

/// Fills a [`Buffer`] with the input, as text unless it is one of the binary forms.
pub(crate) struct Source {
    stage: Stage,
    is_file: bool,
    raw_bytes: Arc<AtomicU64>,
}

enum Stage {
    Unopened(Stream),
    Direct(Stream),
    /// A read cannot time out, so a thread takes over the first time that a pause matters.
    Relayed(Receiver<io::Result<Vec<u8>>>),
    Closed,
}

impl Source {
    /// `is_file` says that a read never waits for anyone.
    pub(crate) fn new(stream: impl Read + Send + 'static, is_file: bool) -> Self {
        let raw_bytes = Arc::new(AtomicU64::new(0));
        let stage = Stage::Unopened(Box::new(Counted { stream, count: raw_bytes.clone() }));
        Self { stage, is_file, raw_bytes }
    }

    pub(crate) fn is_file(&self) -> bool {
        self.is_file
    }

    pub(crate) fn raw_bytes(&self) -> u64 {
        self.raw_bytes.load(Ordering::Relaxed)
    }

    /// Waits for more bytes, or the end.
    pub(crate) fn fill(&mut self, buffer: &mut Buffer) -> io::Result<()> {
        self.stage = match mem::replace(&mut self.stage, Stage::Closed) {
            Stage::Unopened(stream) => Stage::Direct(text::decode_unless_binary(stream)?),
            stage => stage,
        };
        match &mut self.stage {
            Stage::Direct(stream) => buffer.read_from(stream)?,
            Stage::Relayed(reads) => buffer.append(&reads.recv().unwrap_or(Ok(Vec::new()))?),
            Stage::Unopened(_) | Stage::Closed => buffer.append(&[]),
        }
        Ok(())
    }

    /// Like [`fill`](Self::fill), but gives up and returns `false` if the input pauses.
    pub(crate) fn fill_unless_paused(&mut self, buffer: &mut Buffer) -> io::Result<bool> {
        self.stage = match mem::replace(&mut self.stage, Stage::Closed) {
            Stage::Direct(stream) if !self.is_file => Stage::Relayed(relay(stream)?),
            stage => stage,
        };
        let Stage::Relayed(reads) = &self.stage else { return self.fill(buffer).map(|()| true) };
        match reads.recv_timeout(PAUSE) {
            Ok(read) => buffer.append(&read?),
            Err(RecvTimeoutError::Disconnected) => buffer.append(&[]),
            Err(RecvTimeoutError::Timeout) => return Ok(false),
        }
        Ok(true)
    }
}

/// Reads `stream` on a thread, which ends with the stream, or at its first read after the
/// receiver is dropped.
fn relay(mut stream: Stream) -> io::Result<Receiver<io::Result<Vec<u8>>>> {
    let (sender, receiver) = mpsc::sync_channel(2);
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
