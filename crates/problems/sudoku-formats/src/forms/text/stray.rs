//! Tells a heading from a record that was not understood, which must keep its place.

use super::header::Columns;

/// Words that make a line a heading, not a damaged record, even inside a list.
const HEADING_WORDS: [&str; 24] = [
    "puzzle",
    "puzzles",
    "sudoku",
    "sudokus",
    "grid",
    "board",
    "game",
    "level",
    "difficulty",
    "solution",
    "solutions",
    "simple",
    "easy",
    "medium",
    "intermediate",
    "hard",
    "hardest",
    "expert",
    "evil",
    "extreme",
    "total",
    "page",
    "end",
    "eof",
];

/// Where a line of no known form stands, and so what it takes to be a heading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// It must not look like data.
    Free,
    /// It has to look like a heading.
    InList,
    /// It fills a table whose columns are kept, so it never is one.
    KeptRow,
}

/// Why a line of no known form is a record, unless it is a heading.
pub(super) fn fault(text: &str, place: Place, columns: Columns) -> Option<String> {
    let text = text.trim();
    if text.starts_with("\\begin{lpsudoku}") || text.starts_with("\\begin{tikzpicture}") {
        return Some(
            "this LaTeX drawing is not read: only a tabular and the sudoku package's grids are"
                .into(),
        );
    }
    let is_record = match place {
        Place::KeptRow => true,
        _ if is_data(text) || columns.are_filled_by(text) => true,
        Place::Free if columns.id_in(text).is_none() => false,
        Place::Free | Place::InList => !is_heading(text),
    };
    is_record.then(|| {
        let start: String = text.chars().take(30).collect();
        format!("no puzzle in {start:?} (a comment starts with #)")
    })
}

fn is_heading(text: &str) -> bool {
    let mut words =
        text.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| !word.is_empty());
    words.clone().take(2).chain(words.next_back().filter(|_| text.len() > 40))
        .any(|word| HEADING_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)))
        || text.contains(": ")
        || text.ends_with(':')
        || text.starts_with(['[', '(', '=', '<', ']', '}', ')', '\\'])
        // The end of a printed array.
        || text.starts_with("dtype=")
        // The rest of a quoted field with a line break in it.
        || text.matches('"').count() % 2 == 1
}

/// Whether the line has a long code in it, which no name, address or checksum is like.
fn is_data(text: &str) -> bool {
    let is_code = |piece: &str| {
        let is_checksum = [32, 40, 64, 128].contains(&piece.len())
            && piece.bytes().all(|byte| byte.is_ascii_hexdigit());
        let changes = piece
            .as_bytes()
            .windows(2)
            .filter(|pair| pair[0].is_ascii_alphabetic() != pair[1].is_ascii_alphabetic());
        piece.len() >= if text.contains(' ') { 48 } else { 24 }
            && piece.is_ascii()
            && !is_checksum
            && changes.count() >= 6
    };
    let is_one_word = text.len() >= 80
        && text.is_ascii()
        && !text.contains([' ', '\t', ',', ';', '|'])
        && !text.contains("://")
        && text.bytes().filter(u8::is_ascii_digit).count() >= 17;
    let is_checksum = text.bytes().all(|byte| byte.is_ascii_hexdigit());
    !text.starts_with(['\\', '<'])
        && (is_one_word && !is_checksum
            || text.split(|symbol| " \t,;|_-./?#&=:".contains(symbol)).any(is_code))
}
