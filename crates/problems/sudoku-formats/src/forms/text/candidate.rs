//! Whether a line's cells are a row, a small puzzle or the letters of prose, and how sure that is.

use super::record::{OneLine, Record, lone_cells};
use super::row::{Doubt, Row, counts_up};
use super::split::Cells;
use crate::Symbols;
use crate::grid::{Mark, is_blank, is_plain_cell, is_square};
use arcwise_sudoku::Shape;

/// No list of candidates is longer.
const LONGEST_CELL: usize = 200;

/// A row, and the same line as a small puzzle if it could be one.
pub(super) struct Candidate {
    pub(super) row: Row,
    pub(super) as_puzzle: Option<OneLine>,
}

impl Candidate {
    /// `None` for prose. `field` is the line's field that is most like a puzzle.
    pub(super) fn new(
        line: u64,
        text: &str,
        cells: Cells,
        field: Option<OneLine>,
        symbols: Option<&Symbols>,
    ) -> Option<Self> {
        let is_short = |mark: &Mark| !matches!(mark, Mark::Word(text) if text.len() > LONGEST_CELL);
        let doubt = doubt(text.trim(), &cells, symbols).filter(|_| {
            cells.marks.len() <= Shape::MAX_SIZE + 2 && cells.marks.iter().all(is_short)
        });
        let (marks, doubt) = match (doubt, &field) {
            (None | Some(Doubt::Odd), Some(field)) if field.is_surely_cells() => {
                (field.puzzle.clone(), Doubt::None)
            }
            (Some(_), _) if symbols.is_none() && has_blank_spaces(text, &cells) => {
                (cells.marks, Doubt::Spaces)
            }
            (Some(doubt), _) => (cells.marks, doubt),
            (None, Some(field)) if is_square(field.puzzle.len()) => {
                (field.puzzle.clone(), Doubt::Odd)
            }
            _ => return None,
        };
        let whole = || (marks.len() > 12 && !cells.is_framed).then(|| OneLine::bare(marks.clone()));
        let is_hollow = marks.iter().all(|mark| *mark == marks[0])
            && match marks[0] {
                Mark::Empty | Mark::Single('-' | '*' | '–' | '—') => true,
                Mark::Single('_') => text.contains("__"),
                _ => false,
            };
        let as_puzzle =
            field.or_else(whole).filter(|_| !is_hollow || marks[0] == Mark::Single('_'));
        Some(Self {
            as_puzzle,
            row: Row { line, marks, doubt, is_hollow, has_remark: false, gap: 0 },
        })
    }

    /// Whether it is more like a row than like a title.
    pub(super) fn is_plausible(&self) -> bool {
        self.row.is_hollow
            || self.small_size(None).is_some()
            || self.row.width() >= Shape::MIN_SIZE && self.row.doubt < Doubt::Odd
    }

    /// The line as a record by itself.
    pub(super) fn into_record(self) -> Record {
        self.as_puzzle.map_or_else(|| Record::Damaged(lone_cells(self.row.width())), Record::Cells)
    }

    /// The size of a puzzle that has as many cells, give or take `slack`.
    pub(super) fn near_size(&self, slack: usize) -> Option<usize> {
        let cells = self.as_puzzle.as_ref()?.puzzle.len();
        (Shape::MIN_SIZE..=Shape::MAX_SIZE.isqrt())
            .find(|size| cells.abs_diff(size * size) <= slack)
    }

    /// Whether it is the next puzzle, whole or damaged, of a list of small ones.
    pub(super) fn continues_list(
        &self,
        size: usize,
        slack: usize,
        symbols: Option<&Symbols>,
    ) -> bool {
        // A line that is far too short is a damaged puzzle, unless it is as short as a 9x9 row.
        let is_scrap =
            || self.row.doubt == Doubt::None && self.row.width() > 9 && !self.row.is_hollow;
        let is_near = self.near_size(slack).map_or_else(is_scrap, |near| near == size);
        self.row.gap == 0 && is_near || self.small_size(symbols) == Some(size)
    }

    /// Whether one cell alone is no value of a small puzzle. Unlike a row, it repeats a value.
    pub(super) fn has_typo(&self, size: usize) -> bool {
        let marks =
            self.as_puzzle.iter().flat_map(|line| &line.puzzle).filter(|mark| !mark.is_blank());
        let (values, others): (Vec<_>, Vec<_>) =
            marks.partition(|mark| mark.number().is_some_and(|number| number as usize <= size));
        let is_symbol =
            |mark: &Mark| mark.number().is_some_and(|number| number as usize <= size * size);
        matches!(others[..], [other] if !is_symbol(other) || (1..values.len()).any(|at| values[..at].contains(&values[at])))
    }

    /// The size of the small puzzle that it is, if it uses no more symbols than that size has.
    pub(super) fn small_size(&self, symbols: Option<&Symbols>) -> Option<usize> {
        let marks = &self.as_puzzle.as_ref()?.puzzle;
        let size = marks.len().isqrt();
        let is_within = |first: u32| {
            let is_value = |number: u32| (first..first + size as u32).contains(&number);
            marks.iter().all(|mark| match (mark, symbols) {
                (Mark::Single(symbol), Some(symbols)) => {
                    is_blank(*symbol) || symbols.value(*symbol).is_some()
                }
                (Mark::Word(text), _) if text.contains('/') => {
                    text.split('/').all(|part| part.is_empty() || part.parse().is_ok_and(is_value))
                }
                _ => mark.is_blank() || mark.number().is_some_and(is_value),
            })
        };
        // Rows of a grid in `A-P` start with at most four of `A-D`; a puzzle in `A-D` has more.
        let is_lettered =
            || is_within(10) && marks.iter().filter(|mark| mark.is_letter()).count() > size;
        (size * size == marks.len() && (is_within(1) || is_lettered())).then_some(size)
    }
}

/// Whether `text` is a few digits among spaces, and no full row of a small grid.
fn has_blank_spaces(text: &str, cells: &Cells) -> bool {
    let digits = || text.bytes().filter(u8::is_ascii_digit);
    let count = digits().count();
    text.contains(' ')
        && text.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' ' | b'|'))
        && !cells.marks.contains(&Mark::Empty)
        && count < 9
        && (count < Shape::MIN_SIZE || digits().any(|digit| usize::from(digit - b'0') > count))
}

/// How sure it is that `cells` are a row, or `None` if they are not.
fn doubt(text: &str, cells: &Cells, symbols: Option<&Symbols>) -> Option<Doubt> {
    let marks = &cells.marks;
    let is_known = |symbol: char| {
        is_plain_cell(symbol) || symbols.is_some_and(|known| known.value(symbol).is_some())
    };
    let is_cell = |mark: &&Mark| match mark {
        Mark::Empty => true,
        Mark::Single(symbol) => is_known(*symbol),
        Mark::Word(text) if text.contains('/') => {
            let is_value = |symbol: char| {
                is_known(symbol) || symbol.is_alphanumeric() && !symbol.is_lowercase()
            };
            text.chars().all(|symbol| symbol == '/' || is_value(symbol) && symbol.is_alphanumeric())
        }
        Mark::Word(_) if mark.is_blank() => true,
        Mark::Word(text) => {
            text.chars().all(|symbol| is_known(symbol) && (symbol == '0' || !is_blank(symbol)))
        }
    };
    let plain = marks.iter().filter(is_cell).count();
    let filled: Vec<_> = marks.iter().filter(|mark| **mark != Mark::Empty).collect();
    let is_wordy = |mark: &&Mark| matches!(mark, Mark::Word(_)) && !is_cell(mark);
    // Simple Sudoku appends the player's moves as `I0105` and `E12003`.
    let is_move = (5..=7).contains(&text.len())
        && text.starts_with(['I', 'E'])
        && text[1..].bytes().all(|byte| byte.is_ascii_digit());
    // A name in the corner, and then those of the columns.
    let is_header = marks.first().is_some_and(|first| is_wordy(&first))
        && marks.len() > Shape::MIN_SIZE
        && counts_up(&marks[1..], marks.len() - 1)
        && !text
            .split([',', ';', ' ', '\t'])
            .next()
            .is_some_and(|name| name.ends_with(char::is_numeric));
    if marks.is_empty() || is_move || is_header || !filled.is_empty() && filled.iter().all(is_wordy)
    {
        return None;
    }
    let is_lone_number = filled.len() == 1
        && matches!(marks[0], Mark::Word(_))
        && marks.len() < 12
        && marks[0].number().is_some();
    if plain == marks.len() || is_lettered_row(cells) {
        let names_columns = text.contains([' ', '\t', ',', ';']) && counts_up(marks, marks.len());
        let is_number = cells.is_labelled
            || names_columns
            || marks.len() < 9 && !cells.is_framed
            || is_date(text);
        return Some(match () {
            () if cells.is_ragged && !cells.is_framed
                || is_lone_number
                || marks.len() < Shape::MIN_SIZE =>
            {
                Doubt::Odd
            }
            () if is_number => Doubt::Number,
            () => Doubt::None,
        });
    }
    // A row label such as `A` or `r1` has the only letters of a sound row of digits.
    let is_label = marks[0].is_letter()
        || matches!(&marks[0], Mark::Word(name) if is_wordy(&&marks[0]) && name.ends_with(char::is_numeric));
    if plain + 1 == marks.len() && is_label && !cells.is_ragged && marks.len() > 4 {
        return Some(Doubt::Number);
    }
    // An unknown blank, or a slip in a row of a large grid, must not make prose of it.
    let is_large = marks.len() > 9 && !cells.is_ragged && !text.contains(char::is_lowercase);
    let is_near = |mark: &&Mark| {
        matches!(mark, Mark::Single('?' | char::REPLACEMENT_CHARACTER))
            || is_large && mark.is_letter()
    };
    ((plain + marks.iter().filter(is_near).count()) * 5 >= marks.len() * 3).then_some(Doubt::Odd)
}

fn is_date(text: &str) -> bool {
    let lengths: Vec<_> = text.split(['-', '.', '/', ' ']).take(3).map(str::len).collect();
    matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
}

/// Whether letters are the values of a row. Unlike prose, they have one case, do not run past the
/// width, and hardly repeat, unless side by side as in a jigsaw's layout.
fn is_lettered_row(cells: &Cells) -> bool {
    let mut letters = Vec::new();
    let mut has_lists = false;
    for mark in cells.marks.iter().filter(|mark| !mark.is_blank()) {
        match mark {
            Mark::Single(symbol) if symbol.is_ascii_alphabetic() => letters.push(*symbol),
            Mark::Single(symbol) if symbol.is_ascii_digit() => {}
            Mark::Word(text)
                if text.bytes().all(|byte| {
                    byte == b'/' || byte.is_ascii_digit() || byte.is_ascii_uppercase()
                }) =>
            {
                has_lists = true
            }
            _ => return false,
        }
    }
    let width = cells.marks.len();
    let one_case = letters.iter().all(char::is_ascii_uppercase)
        || letters.iter().all(char::is_ascii_lowercase);
    let within =
        letters.iter().all(|letter| usize::from(letter.to_ascii_uppercase() as u8 - b'A') <= width);
    let repeats = (1..letters.len()).filter(|&at| letters[..at].contains(&letters[at])).count();
    let pairs = letters.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let is_mixed = width > 9 && letters.len() * 4 <= width * 3;
    let may_repeat = if is_mixed {
        width
    } else {
        width / 8 + usize::from(cells.marks.iter().any(Mark::is_blank))
    };
    width >= Shape::MIN_SIZE
        && !cells.is_ragged
        && one_case
        && within
        && repeats <= may_repeat.max(2 * pairs)
        && (!has_lists || width > 9)
}
