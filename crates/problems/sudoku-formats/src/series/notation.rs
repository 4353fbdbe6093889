//! The ways to write a cell that a series knows.

use super::Piece;

/// A given is its digit and then `suffix`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Notation {
    pub(crate) suffix: &'static str,
    pub(crate) blank: &'static str,
}

impl Notation {
    pub(crate) const DOT: Self = Self::with_blank(".");
    pub(crate) const ZERO: Self = Self::with_blank("0");
    pub(crate) const FLOAT: Self = Self { suffix: ".0", blank: "0.0" };

    /// Those of plain text. A suffix has to be tried before its characters are taken for blanks.
    pub(crate) const OF_TEXT: [Self; 11] = [
        Self { suffix: ".000000000000000000e+00", blank: "0.000000000000000000e+00" },
        Self::FLOAT,
        Self::DOT,
        Self::ZERO,
        Self::with_blank("_"),
        Self::with_blank("-"),
        Self::with_blank("*"),
        Self::with_blank("x"),
        Self::with_blank("·"),
        Self::with_blank(""),
        Self { suffix: ".0", blank: "" },
    ];

    pub(crate) const fn with_blank(blank: &'static str) -> Self {
        Self { suffix: "", blank }
    }

    /// The blank's first byte, if it has the suffix too, so that all cells are as wide.
    pub(super) fn blank_byte(self) -> Option<u8> {
        let (&first, suffix) = self.blank.as_bytes().split_first()?;
        (suffix == self.suffix.as_bytes()).then_some(first)
    }

    /// `text` as cells and the bytes between them, unless those have a letter or a digit.
    pub(crate) fn pieces<Hole>(self, mut text: &[u8]) -> Option<Vec<Piece<Hole>>> {
        let mut pieces = Vec::new();
        while let Some((&first, rest)) = text.split_first() {
            let given = rest.strip_prefix(self.suffix.as_bytes());
            let given = given.filter(|_| matches!(first, b'1'..=b'9'));
            match given.or(text.strip_prefix(self.blank.as_bytes())) {
                Some(after) if after.len() < text.len() => {
                    pieces.push(Piece::Cell);
                    text = after;
                }
                _ if first.is_ascii_alphanumeric() => return None,
                _ => {
                    pieces.push(Piece::Byte(first));
                    text = rest;
                }
            }
        }
        Some(pieces)
    }

    /// Like [`pieces`](Self::pieces), for a line in which an empty field may be the blank.
    pub(crate) fn pieces_of_line<Hole>(self, line: &[u8]) -> Option<Vec<Piece<Hole>>> {
        const STAND_IN: &str = "?";
        if !self.blank.is_empty() {
            return self.pieces(line);
        }
        let separator = b";,\t".iter().find(|separator| line.contains(separator))?;
        let fields = line.split(|byte| byte == separator);
        let fields = fields.map(|field| if field.is_empty() { STAND_IN.as_bytes() } else { field });
        Self { blank: STAND_IN, ..self }.pieces(&Vec::from_iter(fields).join(separator))
    }

    /// Appends the cell that holds `value`.
    pub(crate) fn push(self, value: u8, out: &mut Vec<u8>) {
        match value {
            0 => out.extend(self.blank.bytes()),
            _ => out.extend([b'0' + value].into_iter().chain(self.suffix.bytes())),
        }
    }
}
