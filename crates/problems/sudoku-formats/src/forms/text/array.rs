//! Arrays as NumPy and its like print them, where brackets and not lines end a row.

use crate::grid::{Mark, is_scalar_type};
use crate::limits::LONGEST_LINE;
use std::borrow::Cow;

/// What stands before the first bracket of a printed array.
const CALLS: [&str; 4] = ["array(", "matrix(", "tensor(", "(data="];
/// A longer item is a whole puzzle.
const LONGEST_CELL: usize = 12;

pub(super) const ELIDED: &str = "NumPy or pandas has left out part of this table, and printed ... in its place: save it with numpy.savetxt or DataFrame.to_csv";

/// A line as it would be without the wrapping, or the place where cells are left out.
pub(super) enum Unwrapped {
    Line(String),
    Elision,
}

/// An array that has begun.
#[derive(Default)]
pub(super) struct Array {
    depth: usize,
    /// The innermost list so far, and the line on which it opened.
    row: Option<(u64, String)>,
    is_elided: bool,
}

impl Array {
    /// The part of `text` from which an array starts, if one does.
    pub(super) fn start(text: &str) -> Option<&str> {
        let (before, _) = text.split_once('[')?;
        let (before, array) = (before.trim(), &text[before.len()..]);
        let is_open = array.matches('[').count() > array.matches(']').count();
        let is_one_row = array.split_once(']').is_none_or(|(_, rest)| !rest.contains('['));
        let is_printed = before.is_empty() && is_open && is_one_row && are_cells(array);
        let mut brackets = text.match_indices('[').take(2).map(|(at, _)| text.split_at(at));
        let called = brackets.find(|(before, _)| CALLS.iter().any(|call| before.ends_with(call)));
        let is_comment = before.starts_with(['#', '%', '/']);
        let is_masked = before == "data=" || before == "mask=";
        called
            .map(|call| call.1)
            .filter(|_| !is_comment)
            .or((is_printed || is_masked).then_some(array))
    }

    pub(super) fn is_open(&self) -> bool {
        self.depth > 0
    }

    /// Whether `text` can be the next line of the array.
    pub(super) fn goes_on_in(&self, text: &str) -> bool {
        let text = text.trim();
        match &self.row {
            _ if text.starts_with(['[', ']']) => true,
            Some((_, row)) => {
                row.len() < LONGEST_LINE
                    && are_cells(text)
                    && (row.trim().is_empty() || !text.is_empty())
            }
            None => {
                text.is_empty()
                    || text.starts_with(['#', ','])
                    || text.trim_end_matches(',') == "..."
            }
        }
    }

    /// Takes a line, and gives the rows that end in it, with an empty line between grids.
    pub(super) fn take(&mut self, line: u64, text: &str) -> Vec<(u64, Unwrapped)> {
        let mut out = Vec::new();
        if self.row.is_none() && text.trim_start().starts_with("...") {
            self.elide(line, &mut out);
        }
        for symbol in text.chars().take_while(|&symbol| symbol != '#').chain([' ']) {
            match (symbol, &mut self.row) {
                // The row before has lost its closing bracket.
                ('[', Some((_, row))) if !row.trim().is_empty() => {
                    self.end_row(&mut out);
                    self.row = Some((line, String::new()));
                }
                ('[', row) => {
                    if row.is_some() {
                        out.push((line, Unwrapped::Line(String::new())));
                    }
                    (self.depth, self.row) = (self.depth + 1, Some((line, String::new())));
                }
                (']', _) => {
                    self.end_row(&mut out);
                    self.depth = self.depth.saturating_sub(1);
                }
                (_, Some((_, row))) => row.push(symbol),
                (_, None) => {}
            }
        }
        out
    }

    /// Gives the row that is open, if it holds anything.
    pub(super) fn end_row(&mut self, out: &mut Vec<(u64, Unwrapped)>) {
        let Some((line, row)) = self.row.take().filter(|_| !self.is_elided) else { return };
        // Between the quotes, a space is a blank.
        let parts = row.split('\'').enumerate();
        let row = parts
            .map(|(index, part)| if index % 2 == 1 && part.trim().is_empty() { "." } else { part })
            .collect::<Vec<_>>()
            .join("'");
        let items: Vec<_> = items(&row).collect();
        let is_dots = |item: &&str| *item == "...";
        if items.len() > 3 && row.split([' ', ',']).filter(is_dots).count() == 1 {
            self.elide(line, out);
        } else if items
            .iter()
            .any(|item| item.len() > LONGEST_CELL && matches!(Mark::field(item), Mark::Word(_)))
        {
            out.extend(items.iter().map(|item| (line, Unwrapped::Line((*item).into()))));
        } else if !items.is_empty() {
            out.push((line, Unwrapped::Line(format!("[{}]", items.join(", ")))));
        }
    }

    fn elide(&mut self, line: u64, out: &mut Vec<(u64, Unwrapped)>) {
        if !std::mem::replace(&mut self.is_elided, true) {
            out.push((line, Unwrapped::Elision));
        }
    }
}

/// The text with each of NumPy's scalars, such as `np.int64(5)`, as its bare value.
pub(super) fn without_scalar_types(text: &str) -> Cow<'_, str> {
    let mut parts = text.split("np.");
    let mut plain = Cow::Borrowed(parts.next().unwrap_or_default());
    for part in parts {
        let call = part.split_once('(').filter(|(name, _)| is_scalar_type(name.as_bytes()));
        match call.and_then(|(_, rest)| rest.split_once(')')) {
            Some((value, rest)) => plain.to_mut().extend([value, rest]),
            None => plain.to_mut().extend(["np.", part]),
        }
    }
    plain
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', '[', ']', '"', '\'']).filter(|item| !item.is_empty())
}

/// Whether `text`, up to its first closing bracket, is cells that stand apart, or quoted strings.
fn are_cells(text: &str) -> bool {
    let text = text.split(']').next().unwrap_or_default();
    let is_cell = |item: &str| {
        let mark = Mark::field(item);
        matches!(item, "..." | "True" | "False")
            || mark.is_blank()
            || mark.number().is_some_and(|number| number < 100)
    };
    text.trim_start_matches(['[', ' ']).starts_with('\'') || items(text).all(is_cell)
}

/// Whether `text` is the size that pandas prints under a table that it has shortened.
pub(super) fn is_elision_footer(text: &str) -> bool {
    let words: Vec<_> = text.trim().splitn(6, ' ').collect();
    matches!(words[..], [first, "rows", "x", _, "columns]"] if first.starts_with('['))
}

/// Whether `text` is an index and a string that pandas has cut to 49 characters.
pub(super) fn has_elided_string(text: &str) -> bool {
    text.split_once("  ").is_some_and(|(index, rest)| {
        index.parse::<u64>().is_ok()
            && rest.split(' ').any(|word| word.len() == 49 && word.ends_with("..."))
    })
}
