//! The one place where bytes become text.

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};

pub(super) type Stream = Box<dyn Read + Send>;

const GZIP: &[u8] = b"\x1f\x8b";
pub(crate) const NUMPY_ARRAY: &[u8] = b"\x93NUM";
pub(crate) const ZIP_ARCHIVE: &[u8] = b"PK\x03\x04";

/// Files that people try, by their first bytes, and what to tell them.
const NOT_TEXT: &[(&[u8], &str)] = &[
    (ZIP_ARCHIVE, "a zip archive or a spreadsheet, not text"),
    (NUMPY_ARRAY, "a NumPy array, not text"),
    (b"\xd0\xcf\x11\xe0", "an .xls, or an old or locked Office file: save it as xlsx or CSV"),
    (b"PAR1", "a Parquet file: save it as CSV"),
    (b"\x80\x04\x95", "a Python pickle: save it as .npy or CSV"),
    (b"\x80\x05\x95", "a Python pickle: save it as .npy or CSV"),
    (b"{\\rt", "rich text: save it as plain text"),
    (b"%PDF", "a PDF file, not text"),
    (b"\x89PNG", "a picture, not text"),
    (b"\xff\xd8\xff", "a picture, not text"),
    (b"BZh9", "compressed with bzip2: unpack it first"),
    (b"\xfd7zX", "compressed with xz: unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd: unpack it first"),
    (b"7z\xbc\xaf", "a 7-Zip archive: unpack it first"),
    (GZIP, "compressed with gzip twice: unpack it once first"),
];

const ZERO_BYTES: &str =
    "not text, or is UTF-32 or UTF-16 without its byte-order mark: save it as UTF-8";

/// The text of `stream`, which may be compressed with gzip, in UTF-8 with no byte-order mark.
///
/// Bytes that are not UTF-8 come through as they are, so a plain list is neither copied nor
/// checked. To whoever makes a `str` of them they are U+FFFD, which does a title no harm.
pub fn decode(stream: impl Read + Send + 'static) -> io::Result<impl Read + Send> {
    let (head, stream) = decompress(Box::new(stream))?;
    decode_decompressed(&head, stream)
}

/// All that [`decode`] gives, unless it is more than `most_bytes`.
pub fn read_text(stream: impl Read + Send + 'static, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if decode(stream)?.take(most_bytes.saturating_add(1)).read_to_end(&mut bytes)? as u64
        > most_bytes
    {
        return Err(refusal(format_args!("longer than the limit of {} MiB", most_bytes >> 20)));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Like [`decode`], but the binary forms of puzzles are only decompressed.
pub(super) fn decode_unless_binary(stream: Stream) -> io::Result<Stream> {
    match decompress(stream)? {
        (head, stream) if head == NUMPY_ARRAY || head == ZIP_ARCHIVE => Ok(stream),
        (head, stream) => decode_decompressed(&head, stream),
    }
}

/// Where the text starts in a file with this `head`, if it comes through [`decode`] as it is.
pub(super) fn plain_start(head: &[u8]) -> Option<u64> {
    match encoding_rs::Encoding::for_bom(head) {
        Some((encoding, mark)) => (encoding == encoding_rs::UTF_8).then_some(mark as u64),
        None => (!head.starts_with(GZIP)).then_some(0),
    }
}

fn decode_decompressed(head: &[u8], stream: Stream) -> io::Result<Stream> {
    if let Some((_, what)) = NOT_TEXT.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(refusal(what));
    }
    let text = DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(stream);
    let (head, text) = peek(Box::new(text))?;
    if head.contains(&0) { Err(refusal(ZERO_BYTES)) } else { Ok(text) }
}

/// The stream with any gzip undone, and its first bytes.
fn decompress(stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let (head, stream) = peek(stream)?;
    if head.starts_with(GZIP) {
        return peek(Box::new(Gzip(MultiGzDecoder::new(stream))));
    }
    Ok((head, stream))
}

/// The error for an input that is `what`.
pub(crate) fn refusal(what: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("the input is {what}"))
}

/// The first four bytes, and the whole stream. No record is shorter, so this never waits in vain.
fn peek(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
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
