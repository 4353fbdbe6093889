//! Finds where a JSON value ends, and mends what Python and hand editing leave in it.

use crate::grid::is_scalar_type;

/// Python's words, and JSON of the same length.
const PYTHON: [(&[u8], &[u8]); 5] = [
    (b"None", b"null"),
    (b"True", b"true"),
    (b"False", b"false"),
    (b"NaN", b"\"\" "),
    (b"nan", b"\"\" "),
];

/// How far a value reaches.
pub(super) enum Extent {
    Ends(usize),
    Open,
}

#[derive(Clone, Copy, Default)]
enum Inside {
    #[default]
    Structure,
    String(u8),
    Escape(u8),
    /// The first byte of a comment.
    Slash,
    LineComment,
    /// With the latest byte in it.
    BlockComment(u8),
}

/// A scan of one value, or of a comment between two, which can be resumed as more of it comes.
///
/// It keeps a copy of the same length, so that offsets give lines, in which comments and trailing
/// commas are spaces, quotes are double and Python's words are JSON's.
#[derive(Default)]
pub(super) struct Scan {
    copy: Vec<u8>,
    inside: Inside,
    depth: usize,
    deepest: usize,
    /// The first byte, the latest, and the latest that is not white space.
    first: u8,
    previous: Option<u8>,
    visible: u8,
    /// The place of that in the copy.
    last: usize,
    /// Whether one of NumPy's scalars, such as `np.int64(5)`, is open.
    is_in_scalar: bool,
}

impl Scan {
    pub(super) fn deepest(&self) -> usize {
        self.deepest
    }

    /// Drops the copy of a value that is passed over. The next bytes given are those after it.
    pub(super) fn forget(&mut self) {
        self.copy.clear();
    }

    /// Goes on through `bytes`, which start where the copy does.
    pub(super) fn resume(&mut self, bytes: &[u8]) -> Extent {
        for (at, &byte) in bytes.iter().enumerate().skip(self.copy.len()) {
            match self.previous.replace(byte) {
                Some(previous) if self.stops_before(byte, previous) => return Extent::Ends(at),
                Some(_) => {}
                None => self.first = byte,
            }
            let was_in_text = !matches!(self.inside, Inside::Structure);
            let copied = self.advance(byte);
            if !copied.is_ascii_whitespace() {
                (self.last, self.visible) = (at, copied);
            }
            self.copy.push(copied);
            if matches!(self.inside, Inside::Structure) {
                if byte.is_ascii_alphabetic()
                    && let Some((word, json)) =
                        PYTHON.iter().find(|word| self.copy.ends_with(word.0))
                {
                    self.copy[at + 1 - word.len()..].copy_from_slice(json);
                }
                if self.depth == 0 && (was_in_text || b"]}".contains(&byte)) {
                    return Extent::Ends(at + 1);
                }
            }
        }
        Extent::Open
    }

    /// A damaged line of JSON Lines must not swallow the lines after it.
    fn stops_before(&self, byte: u8, previous: u8) -> bool {
        match self.inside {
            Inside::String(_) | Inside::Escape(_) => b"\n\r".contains(&byte),
            Inside::Structure if self.depth == 0 => b" \t\n\r,]}".contains(&byte),
            Inside::Structure => {
                let expects_value = b":[".contains(&self.visible)
                    || self.visible == b',' && (self.depth > 1 || self.first == b'[');
                byte == b'{' && b"\n\r".contains(&previous) && !expects_value
            }
            Inside::Slash | Inside::LineComment | Inside::BlockComment(_) => false,
        }
    }

    /// Takes in one byte, and returns what to copy for it.
    fn advance(&mut self, byte: u8) -> u8 {
        match (self.inside, byte) {
            (Inside::Slash | Inside::LineComment, b'\n' | b'\r') => self.inside = Inside::Structure,
            (Inside::BlockComment(_), b'\n' | b'\r') => self.inside = Inside::BlockComment(byte),
            (Inside::Slash, b'*') => return self.blank(Inside::BlockComment(b' ')),
            (Inside::Slash | Inside::LineComment, _) => return self.blank(Inside::LineComment),
            (Inside::BlockComment(b'*'), b'/') => return self.blank(Inside::Structure),
            (Inside::BlockComment(_), _) => return self.blank(Inside::BlockComment(byte)),
            (Inside::Escape(quote), _) => self.inside = Inside::String(quote),
            (Inside::String(quote), b'\\') => self.inside = Inside::Escape(quote),
            (Inside::String(quote), _) if byte == quote => {
                self.inside = Inside::Structure;
                return b'"';
            }
            (Inside::String(_), b'"') => return b'\'',
            (Inside::String(_), _) => {}
            (Inside::Structure, b'"' | b'\'') => {
                self.inside = Inside::String(byte);
                return b'"';
            }
            (Inside::Structure, b'/') => return self.blank(Inside::Slash),
            (Inside::Structure, b'#') => return self.blank(Inside::LineComment),
            (Inside::Structure, b'[' | b'{') => {
                self.depth += 1;
                self.deepest = self.deepest.max(self.depth);
            }
            (Inside::Structure, b']' | b'}') => {
                self.depth = self.depth.saturating_sub(1);
                if let Some(comma @ b',') = self.copy.get_mut(self.last) {
                    *comma = b' ';
                }
            }
            (Inside::Structure, b'(') => {
                let recent = self.copy.len().saturating_sub("np.float64".len());
                let call = &mut self.copy[recent..];
                if let Some(start) = memchr::memmem::rfind(call, b"np.")
                    && is_scalar_type(&call[start + 3..])
                {
                    call[start..].fill(b' ');
                    self.is_in_scalar = true;
                    return b' ';
                }
            }
            (Inside::Structure, b')') if std::mem::take(&mut self.is_in_scalar) => return b' ',
            (Inside::Structure, _) => {}
        }
        byte
    }

    /// Takes in a byte of a comment.
    fn blank(&mut self, next: Inside) -> u8 {
        self.inside = next;
        b' '
    }

    pub(super) fn into_json(self) -> String {
        String::from_utf8_lossy(&self.copy).into_owned()
    }
}
