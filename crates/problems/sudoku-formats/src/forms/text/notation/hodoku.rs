//! HoDoKu's library lines: `:technique:candidates:cells:deleted candidates:…`.

use crate::forms::text::record::{OneLine, Record};
use crate::grid::Mark;

const CELLS: usize = 81;

/// A `+` stands before each digit that the player placed. It counts as a given.
fn cells(text: &str) -> Vec<Mark> {
    text.chars().filter(|&symbol| symbol != '+').map(Mark::Single).collect()
}

pub(super) fn library_line(text: &str) -> Option<Result<Record, String>> {
    let mut fields = text.split(':').skip(1);
    let (technique, _digits, grid) = (fields.next()?, fields.next()?, fields.next()?);
    let (code, _variant) = technique.split_once('-').unwrap_or((technique, ""));
    let is_library =
        code.len() == 4 && code.bytes().all(|byte| byte.is_ascii_digit() || byte == b'x');
    // The fields after the deleted candidates are the step to be found, and no part of the puzzle.
    (is_library && grid.len() > 49)
        .then(|| with_deleted(cells(grid.trim()), fields.next().unwrap_or_default()))
}

/// `deleted` has a word for each candidate: its digit, row and column.
fn with_deleted(mut cells: Vec<Mark>, deleted: &str) -> Result<Record, String> {
    let mut removed = [0_u16; CELLS];
    for word in deleted.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes()
        else {
            let start: String = word.chars().take(20).collect();
            return Err(format!(
                "{start:?} is no deleted candidate of a HoDoKu line: write its digit, row and column"
            ));
        };
        removed[usize::from(row - b'1') * 9 + usize::from(column - b'1')] |= 1 << (digit - b'1');
    }
    for (cell, removed) in
        cells.iter_mut().zip(removed).filter(|cell| cell.0.is_blank() && cell.1 != 0)
    {
        *cell = Mark::candidates(!removed & 0x1ff);
    }
    Ok(Record::Cells(OneLine::bare(cells)))
}

/// The cells of a library line, without the rest of it.
pub(super) fn plus_digits(word: &str) -> Option<Result<Record, String>> {
    let is_cell = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let is_placed = |part: &str| part.starts_with(|first| matches!(first, '1'..='9'));
    let is_grid = word.len() > CELLS
        && word.contains('+')
        && word.split('+').all(is_cell)
        && word.split('+').skip(1).all(is_placed);
    is_grid.then(|| Ok(Record::Cells(OneLine::bare(cells(word)))))
}
