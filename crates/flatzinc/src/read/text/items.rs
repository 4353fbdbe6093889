//! Cuts FlatZinc text into items, and each item into its body and its annotations.

use crate::error::Cause;

/// One item without its `;`, its comments and its optional white space.
#[derive(Default)]
pub(super) struct Item {
    pub(super) body: String,
    /// Each is followed by a comma.
    pub(super) annotations: String,
}

pub(super) struct Items<'a> {
    rest: &'a str,
    line: usize,
    item_line: usize,
}

impl<'a> Items<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, item_line: 1 }
    }

    /// The line on which the latest item starts.
    pub(super) fn item_line(&self) -> usize {
        self.item_line
    }

    /// Fills `item` with the next item, if there is one.
    pub(super) fn read(&mut self, item: &mut Item) -> Result<bool, Cause> {
        item.body.clear();
        item.annotations.clear();
        self.skip_blanks();
        if self.rest.is_empty() {
            return Ok(false);
        }
        self.item_line = self.line;
        let (mut depth, mut in_annotation) = (0_usize, false);
        loop {
            let mut is_spaced = self.skip_blanks();
            let token = self.token()?;
            let first = token.as_bytes()[0];
            if depth == 0 {
                let has_name = item.annotations.bytes().last().is_some_and(|last| last != b',');
                if in_annotation && has_name && token != "(" {
                    item.annotations.push(',');
                    (in_annotation, is_spaced) = (false, true);
                }
                match token {
                    ";" => return Ok(true),
                    "::" => {
                        in_annotation = true;
                        continue;
                    }
                    _ => {}
                }
            }
            match first {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth = depth.checked_sub(1).ok_or(Cause::Brackets)?,
                b';' => return Err(Cause::Brackets),
                _ => {}
            }
            let text = if in_annotation { &mut item.annotations } else { &mut item.body };
            let starts_operand = is_word(first) || matches!(first, b'{' | b'[');
            let ends_operand = |last: u8| is_word(last) || matches!(last, b']' | b'}');
            if is_spaced && starts_operand && text.bytes().last().is_some_and(ends_operand) {
                text.push(' ');
            }
            text.push_str(token);
        }
    }

    /// Skips white space and comments, and says whether there were any.
    fn skip_blanks(&mut self) -> bool {
        let before = self.rest.len();
        while let Some(&byte) = self.rest.as_bytes().first() {
            let length = match byte {
                b'%' => self.rest.find('\n').unwrap_or(self.rest.len()),
                _ if byte.is_ascii_whitespace() => 1,
                _ => break,
            };
            self.line += usize::from(byte == b'\n');
            self.rest = &self.rest[length..];
        }
        self.rest.len() < before
    }

    /// A word, a number, a range or a punctuation mark. No string matters, so each becomes `""`.
    fn token(&mut self) -> Result<&'a str, Cause> {
        let bytes = self.rest.as_bytes();
        let length = match *bytes.first().ok_or(Cause::Unterminated)? {
            b'"' => {
                let mut is_escaped = false;
                let end = bytes[1..].iter().position(|&byte| {
                    let closes = byte == b'"' && !is_escaped;
                    is_escaped = byte == b'\\' && !is_escaped;
                    closes
                });
                let (string, rest) = self.rest.split_at(end.ok_or(Cause::Unterminated)? + 2);
                self.line += string.matches('\n').count();
                self.rest = rest;
                return Ok("\"\"");
            }
            b':' if bytes.get(1) == Some(&b':') => 2,
            first if is_word(first) => {
                1 + bytes[1..].iter().take_while(|&&byte| is_word(byte) && byte != b'-').count()
            }
            _ => self.rest.ceil_char_boundary(1),
        };
        let (token, rest) = self.rest.split_at(length);
        self.rest = rest;
        Ok(token)
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'
}

/// The entries of a comma-separated list, in which brackets nest.
pub(super) fn entries(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_isize;
    list.split_terminator(move |symbol| {
        depth += isize::from(matches!(symbol, '(' | '[' | '{'));
        depth -= isize::from(matches!(symbol, ')' | ']' | '}'));
        depth == 0 && symbol == ','
    })
}

/// The name of an annotation, and the list of its arguments.
pub(super) fn call(annotation: &str) -> (&str, &str) {
    annotation.strip_suffix(')').and_then(|open| open.split_once('(')).unwrap_or((annotation, ""))
}

/// The list inside the square brackets of `array`.
pub(super) fn inside(array: &str) -> Result<&str, Cause> {
    let list = array.strip_prefix('[').and_then(|open| open.strip_suffix(']'));
    list.ok_or_else(|| Cause::syntax("an array", array))
}
