//! A line that may be a row of a grid, and how sure that is.

use super::fields::OneLine;
use super::split::Cells;
use crate::Symbols;
use crate::grid::{Mark, is_blank, is_plain_cell};
use arcwise_sudoku::Shape;

/// The weight of an empty line in a row's gap. A rule weighs 1.
pub(super) const EMPTY_LINE: u32 = 16;

/// Why a row might be a title instead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    None,
    /// A count, a date or a labelled number: a row only among rows of its width.
    Number,
    /// It has characters that no cell has, so it is a title or a damaged row.
    Odd,
}

pub(super) struct Row {
    pub(super) line: u64,
    pub(super) marks: Vec<Mark>,
    pub(super) doubt: Doubt,
    /// It is all one blank that also makes rules and empty spreadsheet rows.
    is_hollow: bool,
    /// How strongly it is set off from the row before: by rules, and far more by empty lines.
    pub(super) gap: u32,
    /// The line as a small puzzle, if it could be one.
    pub(super) as_puzzle: Option<OneLine>,
}

impl Row {
    /// The row, unless `cells` are the letters of prose. `field` is its field most like a puzzle.
    pub(super) fn new(
        line: u64,
        text: &str,
        cells: Cells,
        field: Option<OneLine>,
        symbols: Option<&Symbols>,
    ) -> Option<Self> {
        let doubt = doubt(text.trim(), &cells, symbols)
            .filter(|_| cells.marks.len() <= Shape::MAX_SIZE + 2);
        let (marks, doubt) = match (doubt, &field) {
            (None | Some(Doubt::Odd), Some(field)) if field.is_surely_cells() => {
                (field.puzzle.clone(), Doubt::None)
            }
            (Some(doubt), _) => (cells.marks, doubt),
            (None, Some(field)) if field.puzzle.len().isqrt().pow(2) == field.puzzle.len() => {
                (field.puzzle.clone(), Doubt::Odd)
            }
            _ => return None,
        };
        let whole = || {
            (marks.len() > 12 && !cells.is_framed)
                .then(|| OneLine { puzzle: marks.clone(), solution: None })
        };
        let is_hollow = marks.iter().all(|mark| *mark == marks[0])
            && match marks[0] {
                Mark::Empty | Mark::Single('-' | '*' | '–' | '—') => true,
                Mark::Single('_') => text.contains("__"),
                _ => false,
            };
        Some(Self { line, as_puzzle: field.or_else(whole), marks, doubt, is_hollow, gap: 0 })
    }

    pub(super) fn width(&self) -> usize {
        self.marks.len()
    }

    /// Whether it is more like a row than like a title.
    pub(super) fn is_plausible(&self) -> bool {
        self.hollow_mark().is_some()
            || self.small_size(None).is_some()
            || self.width() >= Shape::MIN_SIZE && self.doubt != Doubt::Odd
    }

    /// If it may be a rule or an empty spreadsheet row as well as a row of blanks, that blank.
    pub(super) fn hollow_mark(&self) -> Option<&Mark> {
        self.marks.first().filter(|_| self.is_hollow)
    }

    /// Whether it could head the columns: `1 2 3 ...`, `A B C ...`, or a lone first field.
    pub(super) fn is_caption(&self) -> bool {
        let named: Vec<_> = self.marks.iter().filter(|mark| **mark != Mark::Empty).collect();
        named.len() == 1 && self.marks[0] != Mark::Empty
            || named.len() >= Shape::MIN_SIZE && counts_up(named.into_iter())
    }

    /// The size of the small puzzle that it is, if it uses no more symbols than that size has.
    pub(super) fn small_size(&self, symbols: Option<&Symbols>) -> Option<usize> {
        let marks = &self.as_puzzle.as_ref()?.puzzle;
        let size = marks.len().isqrt();
        let is_within = |first: u32| {
            let is_value = |number: u32| (first..first + size as u32).contains(&number);
            marks.iter().all(|mark| match mark {
                Mark::Single(symbol) if let Some(symbols) = symbols => {
                    is_blank(*symbol) || symbols.value(*symbol).is_some()
                }
                Mark::Word(text) if text.contains('/') => {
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

/// Whether `marks` run 0, 1, 2 or 1, 2, 3 or A, B, C, perhaps starting over.
pub(super) fn counts_up<'a>(marks: impl Iterator<Item = &'a Mark>) -> bool {
    let Some(numbers) = marks.map(Mark::number).collect::<Option<Vec<_>>>() else { return false };
    // Lettered rows often skip I.
    let follows = |pair: &[u32]| pair[1] == pair[0] + 1 || pair == [17, 19];
    numbers.len() > 1
        && [0, 1, 10].contains(&numbers[0])
        && follows(&numbers[..2])
        && numbers.windows(2).all(|pair| pair[0] < 1000 && (follows(pair) || pair[1] == numbers[0]))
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
            text.chars().all(|symbol| symbol == '/' || symbol.is_alphanumeric())
                && !text.contains(char::is_lowercase)
        }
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
    if marks.is_empty() || is_move || !filled.is_empty() && filled.iter().all(is_wordy) {
        return None;
    }
    let is_lone_number = filled.len() == 1
        && matches!(marks[0], Mark::Word(_))
        && marks.len() < 12
        && marks[0].number().is_some();
    if plain == marks.len() || is_lettered_row(cells) {
        let is_number = cells.is_labelled || marks.len() < 9 && !cells.is_framed || is_date(text);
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
    // A row label such as `A` is the one letter that a sound row of digits may have.
    if plain + 1 == marks.len() && marks[0].is_letter() && !cells.is_ragged && marks.len() > 4 {
        return Some(Doubt::Number);
    }
    let unknown_blanks = marks.iter().filter(|mark| **mark == Mark::Single('?')).count();
    ((plain + unknown_blanks) * 5 >= marks.len() * 3).then_some(Doubt::Odd)
}

fn is_date(text: &str) -> bool {
    let lengths: Vec<_> = text.split(['-', '.', '/', ' ']).take(3).map(str::len).collect();
    matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
}

/// Whether letters are the values of a row. Unlike prose, they have one case, do not run past the
/// width, and hardly repeat.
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
    let may_repeat = width / 8 + usize::from(cells.marks.iter().any(Mark::is_blank));
    width >= Shape::MIN_SIZE
        && !cells.is_ragged
        && one_case
        && within
        && repeats <= may_repeat
        && (!has_lists || width > 9)
}
