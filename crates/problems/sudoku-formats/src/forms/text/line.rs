//! What one line is, judged by itself.

use super::array::{self, ELIDED};
use super::candidate::Candidate;
use super::header::Columns;
use super::record::{OneLine, Record};
use super::row::{Doubt, counts_up};
use super::split::split_cells;
use super::{fields, markup, notation};
use crate::Symbols;
use crate::grid::{Mark, is_plain_cell, is_square};
use crate::options::Settings;
use arcwise_sudoku::Shape;

/// What `solve` and `count` print in a puzzle's place.
const VERDICTS: [&str; 4] = ["unsolvable", "timeout", "unknown", "invalid"];

pub(super) enum Line {
    /// Empty, or a comment.
    Gap,
    /// A horizontal rule.
    Rule,
    /// The rule under the first row of a Markdown table, which parts nothing.
    TableRule,
    Prose,
    /// The names of columns.
    Header(Columns),
    /// Cells, but too few to be sure that they are a whole puzzle.
    Row(Candidate),
    Record(Record),
}

impl Line {
    pub(super) fn of(text: &str, number: u64, columns: Columns, settings: &Settings) -> Self {
        let trimmed = text.trim();
        // With more separators than two, a line of nothing else may be a row of blanks.
        let is_empty = text.chars().all(|symbol| " \t,;\"".contains(symbol))
            && text.matches([',', ';', '\t']).count() < 3;
        if is_empty {
            return Self::Gap;
        }
        if let Some(plain) = markup::plain(text, settings.options.symbols.is_some())
            && (!is_comment(trimmed) || !trimmed[1..].starts_with([' ', '/']))
        {
            return Self::of_content(&plain, number, columns, settings);
        }
        if is_comment(trimmed) {
            return Self::with_hash_id(trimmed, number, columns, settings).unwrap_or(Self::Gap);
        }
        if let Some(word) = VERDICTS.iter().find(|word| trimmed.trim_start_matches(',') == **word) {
            return Self::Record(Record::Damaged(format!(
                "no grid here, only a solver's answer \"{word}\""
            )));
        }
        if is_table_rule(trimmed) {
            return Self::TableRule;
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

    /// A line that starts with an id such as `#1`, and not with a comment.
    fn with_hash_id(
        text: &str,
        number: u64,
        columns: Columns,
        settings: &Settings,
    ) -> Option<Self> {
        let text = text.strip_prefix('#')?;
        let (id, rest) = text.split_once([',', ';', '\t', ' ', ':', '|'])?;
        let is_id = id.len() <= 12
            && id.contains(|symbol: char| symbol.is_ascii_digit())
            && id.chars().all(|symbol| symbol.is_alphanumeric() || "-_.".contains(symbol));
        match is_id.then(|| Self::of_content(text, number, columns, settings))? {
            line @ Self::Record(_) => Some(line),
            Self::Row(row) if row.near_size(0).is_some() && rest.len() > 12 => Some(Self::Row(row)),
            _ => columns.are_filled_by(text).then_some(Self::Prose),
        }
    }

    fn of_content(text: &str, number: u64, columns: Columns, settings: &Settings) -> Self {
        if let Some(record) = notation::read(text) {
            return Self::Record(record);
        }
        if array::has_elided_string(text) && settings.options.fixed_size() != Some(7) {
            return Self::Record(Record::Damaged(ELIDED.into()));
        }
        let symbols = settings.options.symbols.as_ref();
        let field = match fields::find(text, columns, symbols) {
            Err(cause) => return Self::Record(Record::Damaged(cause)),
            Ok(Some(field)) if field.puzzle.len() > Shape::MAX_SIZE => {
                let line = Self::solved_by(text, &field, columns).unwrap_or(field);
                return Self::Record(Record::Cells(line));
            }
            Ok(field) => field,
        };
        if text.trim_start().starts_with('\\') {
            return if text.trim() == "\\hline" { Self::Rule } else { Self::Prose };
        }
        let has_field = field.is_some();
        let line = columns
            .replaced_by(text)
            .map_or_else(|| Self::of_cells(text, number, field, columns, symbols), Self::Header);
        match line {
            Self::Row(row) if row.row.doubt < Doubt::Odd || has_field => Self::Row(row),
            Self::Record(_) => line,
            _ => Self::with_remark(text, number, symbols).unwrap_or(line),
        }
    }

    /// The puzzle of a line that has a field for each cell, and its solution as one `field`.
    fn solved_by(text: &str, field: &OneLine, columns: Columns) -> Option<OneLine> {
        let count = field.puzzle.len();
        if text.len() < 2 * count
            || field.solution.is_some()
            || field.puzzle.iter().any(Mark::is_blank)
        {
            return None;
        }
        let mut cells = split_cells(text);
        cells.marks.retain(|mark| !matches!(mark, Mark::Word(word) if word.len() == count));
        if cells.marks.len() < count {
            return None;
        }
        let Self::Record(Record::Cells(line)) =
            Self::of_many_cells(cells.marks, cells.is_framed, columns)
        else {
            return None;
        };
        Some(OneLine { solution: Some(Ok(field.puzzle.clone())), ..line })
    }

    /// A row with a remark after it. A short one may as well be a title, such as `1000 puzzles`.
    fn with_remark(text: &str, number: u64, symbols: Option<&Symbols>) -> Option<Self> {
        let text = markup::before_remark(text)?;
        let Candidate { mut row, .. } =
            Candidate::new(number, text, split_cells(text), None, symbols)?;
        if row.doubt >= Doubt::Odd || row.is_hollow {
            return None;
        }
        row.doubt = if row.doubt == Doubt::None { Doubt::Number } else { Doubt::Odd };
        row.has_remark = true;
        Some(Self::Row(Candidate { row, as_puzzle: None }))
    }

    fn of_cells(
        text: &str,
        number: u64,
        field: Option<OneLine>,
        columns: Columns,
        symbols: Option<&Symbols>,
    ) -> Self {
        let cells = split_cells(text);
        let is_small = field.as_ref().is_some_and(|field| is_square(field.puzzle.len()));
        if cells.marks.len() > Shape::MAX_SIZE + 2 && !is_small {
            return match (Self::of_many_cells(cells.marks, cells.is_framed, columns), field) {
                (Self::Prose, Some(field)) if field.is_surely_cells() => {
                    Self::Record(Record::Cells(field))
                }
                (line, _) => line,
            };
        }
        Candidate::new(number, text, cells, field, symbols).map_or(Self::Prose, Self::Row)
    }

    /// A line with a field for each cell of a puzzle, and perhaps of its solution.
    fn of_many_cells(mut marks: Vec<Mark>, is_framed: bool, columns: Columns) -> Self {
        if marks.iter().all(|mark| *mark == Mark::Empty) && marks.len() != 81 {
            return Self::Gap;
        }
        // A spreadsheet pads a title to the width of its table.
        if !columns.has_index()
            && matches!(&marks[0], Mark::Word(title) if title.contains(char::is_alphabetic))
            && marks[1..].iter().all(|mark| *mark == Mark::Empty)
        {
            return Self::Prose;
        }
        if counts_up(&marks, 81) {
            return Self::Header(Columns::of_cells(marks[0] == Mark::Empty || !is_framed));
        }
        let is_cell = |mark: &Mark| match mark {
            Mark::Empty => true,
            Mark::Single(char::REPLACEMENT_CHARACTER) => true,
            Mark::Single(symbol) => symbol.is_alphanumeric() || is_plain_cell(*symbol),
            Mark::Word(text) => {
                mark.is_blank()
                    || text.contains('/')
                    || text.trim_start_matches('u').chars().all(|symbol| symbol.is_ascii_digit())
            }
        };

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
        // An id may be too long for `Mark::number`.
        let is_id = |text: &str| text.parse::<u64>().is_ok_and(|id| id > Shape::MAX_SIZE as u64);
        let is_extra =
            |mark: &Mark| !is_cell(mark) || matches!(mark, Mark::Word(text) if is_id(text));
        if columns.names_index()
            || !fits(marks.len()) && (columns.has_index() || is_extra(&marks[0]))
        {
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
        Self::Record(Record::Cells(OneLine { solution, ..OneLine::bare(marks) }))
    }
}

fn is_comment(text: &str) -> bool {
    // A spreadsheet's errors, such as `#VALUE!`, stand where a cell or a puzzle should.
    const SPREADSHEET_ERRORS: [&str; 6] =
        ["#VALUE!", "#REF!", "#N/A", "#NUM!", "#DIV/0!", "#NAME?"];
    ["#", "//", "%", "```"].iter().any(|opener| text.starts_with(opener))
        && !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

/// Whether the line is `|---|:-:|…`, and not a row of boxes full of dashes.
fn is_table_rule(text: &str) -> bool {
    let bars = text.matches('|').count();
    text.chars().all(|symbol| "|:- ".contains(symbol))
        && (bars > 7 && text.contains("--") || bars > 4 && text.contains(":-"))
}

/// Whether the line can only be a rule. Dashes alone may also be a row of blanks.
fn is_rule(text: &str) -> bool {
    let is_drawing = |symbol| matches!(symbol, '+' | '=' | '~' | '¯' | '\u{2500}'..='\u{257f}');
    let has_corners = text.contains("--") && text.contains(['.', ':', '\'', '*', 'o']);
    let is_long = text.len() > Shape::MAX_SIZE
        && text.chars().all(|symbol| "-*–—| ".contains(symbol))
        && text.contains(['-', '*', '–', '—']);
    let is_underline = text.len() > Shape::MAX_SIZE
        && !is_square(text.len())
        && text.bytes().all(|byte| byte == b'_');
    !text.chars().any(|symbol| symbol.is_alphanumeric() && symbol != 'o')
        && (text.contains(is_drawing) || has_corners || is_long || is_underline)
}
