//! Undoes what editors, terminals and keyboards do to a line.

use encoding_rs::WINDOWS_1252;
use std::borrow::Cow;

/// The text of a line, which is Latin-1 unless it is UTF-8.
pub(super) fn clean(bytes: &[u8]) -> Cow<'_, str> {
    let text = str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from);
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
