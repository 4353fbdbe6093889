//! The line that names the columns of a list.

use super::csv::{SEPARATORS, split};
use crate::forms::role::Role;
use std::borrow::Cow;

/// What a header says about the lines under it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Columns {
    separator: u8,
    has_index: bool,
    /// The index has a name beside those of the cells, so no row is without one.
    names_index: bool,
    has_puzzle: bool,
    solution: Option<usize>,
    /// How many columns there are, unless the line could be a title with commas in it.
    count: Option<usize>,
}

impl Columns {
    fn of_header(text: &str) -> Option<Self> {
        let count = |separator: &u8| text.bytes().filter(|byte| byte == separator).count();
        let separators = SEPARATORS.into_iter().map(|separator| separator as u8);
        let separator = separators.max_by_key(count).filter(|each| count(each) > 0)?;
        let fields = split(text, separator.into());
        let names: Vec<_> = fields.iter().map(|name| name.trim_matches([' ', '"'])).collect();
        let role = |name: &&str| {
            (name.len() > 3 && name.split(' ').count() <= 2).then(|| Role::of(name)).flatten()
        };
        let has_puzzle = names.iter().any(|name| matches!(role(name), Some(Role::Puzzle(_))));
        let solution = names.iter().position(|name| role(name) == Some(Role::Solution));
        let has_index = ["", "id", "index", "no", "unnamed: 0"]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(names[0]));
        // Only names tell a header with a column for each cell from a puzzle: `c12`, or 0 to 80.
        let is_cell_name =
            |name: &&&str| name.len() > 1 && name.ends_with(|last: char| last.is_ascii_digit());
        let names_cells = names.len() >= 81
            && names.iter().filter(is_cell_name).count() >= 70
            && names.len() <= 170
            && {
                let mut distinct = names.clone();
                distinct.sort_unstable();
                distinct.dedup();
                distinct.len() == names.len()
            };
        let has_words = names.iter().filter(|name| !name.is_empty()).count() > 1;
        (names_cells || has_words && (has_puzzle || solution.is_some())).then_some(Self {
            separator,
            has_index,
            names_index: has_index && names_cells && names.len() % 81 == 1,
            has_puzzle,
            solution: solution.filter(|_| !names_cells),
            count: (has_puzzle && !text.contains(", ")).then_some(names.len()),
        })
    }

    /// A column for each cell, as pandas prints them.
    pub(super) fn of_cells(has_index: bool) -> Self {
        Self { has_index, ..Self::default() }
    }

    pub(super) fn has_index(self) -> bool {
        self.has_index
    }

    pub(super) fn names_index(self) -> bool {
        self.names_index
    }

    pub(super) fn has_both(self) -> bool {
        self.has_puzzle && self.solution.is_some()
    }

    /// The first field of `text`, if it is one word and there is a field for each column.
    pub(super) fn id_in(self, text: &str) -> Option<Cow<'_, str>> {
        let (count, fields) = (self.count?, split(text, self.separator.into()));
        let is_whole = fields.len() == count;
        fields.into_iter().next().filter(|id| is_whole && !id.contains(' '))
    }

    /// The columns that `text` names, unless it is a row under these, as `7,Daily sudoku,` is.
    pub(super) fn replaced_by(self, text: &str) -> Option<Self> {
        let columns = Self::of_header(text)?;
        let has_gap = || split(text, self.separator.into()).iter().any(|field| field.is_empty());
        let is_row = self.id_in(text).is_some_and(|id| {
            id.parse::<u64>().is_ok() || self.has_index && !columns.has_index && has_gap()
        });
        (!is_row).then_some(columns)
    }

    /// Whether `text` has a number and a field for each column, and so is a record whatever is in
    /// them.
    pub(super) fn are_filled_by(self, text: &str) -> bool {
        self.id_in(text).is_some_and(|id| id.ends_with(char::is_numeric))
    }

    /// Whether `column` may be the puzzle, and the next its solution.
    pub(super) fn allows_puzzle_at(self, column: usize) -> bool {
        !self.has_both() || self.solution == Some(column + 1)
    }

    /// Whether the field that follows `before` is in the solution column.
    pub(super) fn is_solution(self, before: &str) -> bool {
        let unquoted = before.split('"').step_by(2).flat_map(str::bytes);
        self.has_both()
            && self.solution == Some(unquoted.filter(|&byte| byte == self.separator).count())
    }
}
