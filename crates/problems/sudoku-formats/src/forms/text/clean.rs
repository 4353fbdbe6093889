//! Undoes what editors, terminals and keyboards do to a line.

use std::borrow::Cow;

/// The text of a line.
pub(super) fn clean(bytes: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(bytes);
    if bytes.iter().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\t')) {
        return text;
    }
    let mut cleaned = String::with_capacity(text.len());
    let mut rest = text.chars();
    while let Some(symbol) = rest.next() {
        match symbol {
            // A terminal's colour code runs to its first letter.
            '\x1b' if rest.as_str().starts_with('[') => drop(rest.find(char::is_ascii_alphabetic)),
            '\0' | '\x1a' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
            '…' => cleaned.push_str("..."),
            '“' | '”' | '‘' | '’' => cleaned.push('"'),
            '│' | '┃' | '║' | '¦' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => {
                cleaned.push('|')
            }
            '！'..='～' => cleaned.extend(char::from_u32(u32::from(symbol) - 0xfee0)),
            _ if symbol.is_whitespace() && symbol != '\t' => cleaned.push(' '),
            _ => cleaned.push(symbol),
        }
    }
    cleaned.into()
}
