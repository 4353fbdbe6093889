//! What one line is, judged by itself.

use super::fields::{self, Columns, OneLine};
use super::row::Row;
use super::split::split_cells;
use crate::found::Findings;
use crate::grid::{Mark, is_plain_cell};
use crate::options::Settings;
use arcwise_sudoku::Shape;

/// What `solve` and `count` print in a puzzle's place.
const VERDICTS: [&str; 3] = ["unsolvable", "timeout", "invalid"];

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

pub(super) enum Line {
    /// Empty, or a comment.
    Gap,
    /// A horizontal rule.
    Rule,
    Prose,
    /// The names of columns.
    Header(Columns),
    /// Cells, but too few to be sure that they are a whole puzzle.
    Row(Row),
    Record(Record),
}

/// A line that takes a puzzle's place.
pub(super) enum Record {
    Cells(OneLine),
    Damaged(String),
}

impl Record {
    pub(super) fn read(self, number: u64, findings: &mut Findings) {
        match self {
            Self::Cells(cells) => cells.read(number, findings),
            Self::Damaged(cause) => findings.invalid(number, cause),
        }
    }
}

impl Line {
    pub(super) fn of(text: &str, number: u64, columns: Columns, settings: &Settings) -> Self {
        let trimmed = text.trim();
        // With more separators than two, a line of nothing else may be a row of blanks.
        let is_empty = text.chars().all(|symbol| " \t,;\"".contains(symbol))
            && text.matches([',', ';', '\t']).count() < 3;
        if is_empty || is_comment(trimmed) {
            return Self::Gap;
        }
        if let Some(word) = VERDICTS.iter().find(|word| trimmed.trim_start_matches(',') == **word) {
            return Self::Record(Record::Damaged(format!(
                "no grid here, only a solver's answer \"{word}\""
            )));
        }
        if is_rule(trimmed) {
            return Self::Rule;
        }
        let opens_comment =
            |&at: &usize| text[..at].ends_with([' ', '\t']) && is_comment(&text[at..]);
        let uncommented = memchr::memchr2_iter(b'#', b'/', text.as_bytes()).find(opens_comment);
        if let Some(end) = uncommented {
            match Self::of_content(text[..end].trim_end_matches(' '), number, columns, settings) {
                line @ Self::Record(_) => return line,
                Self::Row(row) if row.is_plausible() => return Self::Row(row),
                _ => {}
            }
        }
        Self::of_content(text, number, columns, settings)
    }

    fn of_content(text: &str, number: u64, columns: Columns, settings: &Settings) -> Self {
        let symbols = settings.options.symbols.as_ref();
        let field = match fields::find(text, columns, symbols) {
            Err(cause) => return Self::Record(Record::Damaged(cause)),
            Ok(Some(field)) if field.puzzle.len() > Shape::MAX_SIZE => {
                return Self::Record(Record::Cells(field));
            }
            Ok(field) => field,
        };
        if let Some(columns) = Columns::of_header(text) {
            return Self::Header(columns);
        }
        let cells = split_cells(text);
        let is_small = field
            .as_ref()
            .is_some_and(|field| field.puzzle.len().isqrt().pow(2) == field.puzzle.len());
        if cells.marks.len() > Shape::MAX_SIZE + 2 && !is_small {
            return match (Self::of_many_cells(cells.marks, columns), field) {
                (Self::Prose, Some(field)) if field.is_surely_cells() => {
                    Self::Record(Record::Cells(field))
                }
                (line, _) => line,
            };
        }
        Row::new(number, text, cells, field, symbols).map_or(Self::Prose, Self::Row)
    }

    /// A line with a field for each cell of a puzzle, and perhaps of its solution.
    fn of_many_cells(mut marks: Vec<Mark>, columns: Columns) -> Self {
        if marks.iter().all(|mark| *mark == Mark::Empty) && marks.len() != 81 {
            return Self::Gap;
        }
        let is_cell = |mark: &Mark| match mark {
            Mark::Empty => true,
            Mark::Single(symbol) => symbol.is_alphanumeric() || is_plain_cell(*symbol),
            Mark::Word(text) => {
                text.contains('/')
                    || text.trim_start_matches('u').chars().all(|symbol| symbol.is_ascii_digit())
            }
        };
        let is_square = |count: usize| count.isqrt().pow(2) == count;
        let is_list = |mark: &Mark| matches!(mark, Mark::Word(text) if text.chars().all(|symbol| symbol.is_ascii_uppercase() || symbol.is_ascii_digit()));
        let cell_like = marks
            .iter()
            .filter(|mark| is_cell(mark) || is_square(marks.len()) && is_list(mark))
            .count();
        let letters = marks.iter().filter(|mark| mark.is_letter()).count();
        if cell_like * 10 < marks.len() * 9
            || (!is_square(marks.len()) && letters * 2 > marks.len() && marks.len() < 100)
        {
            return Self::Prose;
        }
        let fits = |count: usize| is_square(count) || count == 162;
        let is_extra =
            |mark: &Mark| !is_cell(mark) || mark.number().is_some_and(|number| number > 49);
        if !fits(marks.len()) && (columns.has_index() || is_extra(&marks[0])) {
            marks.remove(0);
        }
        while !fits(marks.len()) && marks.last().is_some_and(is_extra) {
            marks.pop();
        }
        if !fits(marks.len()) && fits(marks.len() - 1) && marks.last() == Some(&Mark::Empty) {
            // With empty fields as blanks, the extra one could as well be an index at the front.
            if marks.iter().filter(|mark| **mark == Mark::Empty).count() == 1 {
                marks.pop();
            }
        }
        let solution = (marks.len() == 162).then(|| Ok(marks.split_off(81)));
        Self::Record(Record::Cells(OneLine { puzzle: marks, solution }))
    }
}

fn is_comment(text: &str) -> bool {
    // A spreadsheet's errors, such as `#VALUE!`, stand where a cell or a puzzle should.
    const SPREADSHEET_ERRORS: [&str; 6] =
        ["#VALUE!", "#REF!", "#N/A", "#NUM!", "#DIV/0!", "#NAME?"];
    ["#", "//", "%", "```"].iter().any(|opener| text.starts_with(opener))
        && !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

/// Whether the line can only be a rule. Dashes alone may also be a row of blanks.
fn is_rule(text: &str) -> bool {
    let is_drawing = |symbol| matches!(symbol, '+' | '=' | '~' | '¯' | '\u{2500}'..='\u{257f}');
    let has_corners = text.contains("--") && text.contains(['.', ':', '\'', '*', 'o']);
    let is_long = text.len() > Shape::MAX_SIZE
        && text.chars().all(|symbol| "-*–—| ".contains(symbol))
        && text.contains(['-', '*', '–', '—']);
    let is_underline = text.len() > Shape::MAX_SIZE
        && text.len().isqrt().pow(2) != text.len()
        && text.bytes().all(|byte| byte == b'_');
    !text.chars().any(|symbol| symbol.is_alphanumeric() && symbol != 'o')
        && (text.contains(is_drawing) || has_corners || is_long || is_underline)
}

/// Reports a line inside a list that holds no puzzle, unless it is plainly a heading or a remark.
pub(super) fn report_stray(text: &str, number: u64, findings: &mut Findings) -> bool {
    let text = text.trim();
    let mut words =
        text.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| !word.is_empty());
    let is_heading = words.clone().take(2).chain(words.next_back().filter(|_| text.len() > 40))
        .any(|word| HEADING_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)))
        || text.contains(": ")
        || text.ends_with(':')
        || text.starts_with(['[', '(', '=', '<', ']', '}', ')'])
        // The rest of a quoted field with a line break in it.
        || text.matches('"').count() % 2 == 1;
    if !is_heading {
        let start: String = text.chars().take(30).collect();
        findings.invalid(number, format!("no puzzle in {start:?} (a comment starts with #)"));
    }
    !is_heading
}
