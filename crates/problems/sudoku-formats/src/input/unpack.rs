//! Undoes gzip and UTF-16, which the first bytes give away.

use super::Stream;
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};

const GZIP: &[u8] = b"\x1f\x8b";
const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";

/// Files that people try, by their first bytes, and what to tell them.
const UNREADABLE: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive or a spreadsheet: unpack it, or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office document: save it as CSV or plain text"),
    (b"{\\rt", "rich text: save it as plain text"),
    (b"%PDF", "a PDF file, not text"),
    (b"\x89PNG", "a picture, not text"),
    (b"\xff\xd8\xff", "a picture, not text"),
    (b"BZh9", "compressed with bzip2: unpack it first"),
    (b"\xfd7zX", "compressed with xz: unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd: unpack it first"),
    (b"7z\xbc\xaf", "a 7-Zip archive: unpack it first"),
    (GZIP, "compressed with gzip twice: unpack it once first"),
    (b"\xff\xfe\0\0", "UTF-32: save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32: save it as UTF-8"),
];

/// The text of `stream`, with no byte-order mark, in an encoding that extends ASCII.
pub(super) fn text_of(mut stream: Stream) -> io::Result<Stream> {
    let mut head = read_head(&mut stream)?;
    if head.starts_with(GZIP) {
        stream = Box::new(Gzip(MultiGzDecoder::new(Cursor::new(head).chain(stream))));
        head = read_head(&mut stream)?;
    }
    if let Some((_, what)) = UNREADABLE.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(io::Error::new(io::ErrorKind::InvalidData, format!("the input is {what}")));
    }
    let utf_16 = match head[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => Some(UTF_16BE),
        _ => None,
    };
    let head = head.strip_prefix(UTF_8_MARK).unwrap_or(&head).to_vec();
    let stream = Cursor::new(head).chain(stream);
    Ok(match utf_16 {
        None => Box::new(stream),
        known => {
            Box::new(DecodeReaderBytesBuilder::new().encoding(known).strip_bom(true).build(stream))
        }
    })
}

/// The first four bytes, which is less than any record, so this never waits in vain.
fn read_head(stream: &mut Stream) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    stream.take(4).read_to_end(&mut head)?;
    Ok(head)
}

/// Names gzip in the decoder's errors, which say no more than "unexpected end of file".
struct Gzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let named =
            |error: io::Error| io::Error::new(error.kind(), format!("damaged gzip data: {error}"));
        self.0.read(bytes).map_err(named)
    }
}
