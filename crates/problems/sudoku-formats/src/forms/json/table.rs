//! Tables, as pandas saves them: by rows or by columns, with or without names.

use super::node::{self, Members, Node, is_number};
use crate::forms::role::Role;
use crate::grid::{Mark, is_square};
use arcwise_sudoku::Shape;
use serde_json::value::RawValue;

/// Rows that are tried for what the columns of a table hold, since the first may be damaged.
const ROWS_TO_TRY: usize = 8;

/// What one value of a row holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Puzzle,
    Filled,
    /// What may be records of its own.
    Several,
    Other,
}

/// The names of the columns of a list of rows, once they are known.
#[derive(Clone, Default)]
pub(super) struct Columns {
    names: Option<Vec<String>>,
    rows_tried: usize,
}

impl Columns {
    /// The columns that `list` names, unless the names say nothing of what they hold.
    pub fn named(list: &RawValue) -> Self {
        let name = |value: &&RawValue| value.get().trim_matches('"').to_owned();
        let names: Vec<String> = Node::of(list).items().iter().map(name).collect();
        let are_telling = names_a_puzzle(names.iter().map(String::as_str))
            || !cell_columns(names.iter().map(String::as_str)).is_empty();
        Self { names: are_telling.then_some(names), rows_tried: 0 }
    }

    /// Whether a row that is an array is worth opening.
    pub fn may_name(&self) -> bool {
        self.names.is_some() || self.rows_tried < ROWS_TO_TRY
    }

    /// `row` as the members of an object, if it is a row of this table.
    pub fn name<'a>(
        &mut self,
        row: &[&'a RawValue],
        content: impl FnMut(&RawValue) -> Content,
    ) -> Option<Vec<(String, &'a RawValue)>> {
        if self.names.is_none() {
            self.rows_tried += 1;
            self.names = guess_names(row, content);
        }
        let names = self.names.as_ref().filter(|names| names.len() == row.len())?;
        Some(names.iter().cloned().zip(row.iter().copied()).collect())
    }
}

pub(super) fn names_a_puzzle<'a>(mut names: impl Iterator<Item = &'a str>) -> bool {
    names.any(|name| matches!(Role::of(name), Some(Role::Puzzle(_))))
}

/// Names for the values of `row`, if it is one puzzle with its solution, its id and the like.
pub(super) fn guess_names(
    row: &[&RawValue],
    mut content: impl FnMut(&RawValue) -> Content,
) -> Option<Vec<String>> {
    if row.len() < 2 || is_as_wide_as_long(row) {
        return None;
    }
    let contents: Vec<Content> = row.iter().map(|value| content(value)).collect();
    let count = |wanted| contents.iter().filter(|&&content| content == wanted).count();
    let puzzle = match (count(Content::Puzzle), count(Content::Filled)) {
        _ if count(Content::Several) > 0 => return None,
        (1, 0 | 1) => Content::Puzzle,
        (0, 1) => Content::Filled,
        _ => return None,
    };
    let name = |content: Content| match content {
        _ if content == puzzle => "puzzle",
        Content::Filled => "solution",
        _ => "",
    };
    Some(contents.into_iter().map(|content| name(content).to_owned()).collect())
}

/// Whether the values may be the rows of one grid, some of which look like smaller puzzles.
fn is_as_wide_as_long(values: &[&RawValue]) -> bool {
    Shape::new(values.len()).is_ok()
        && values.iter().all(|&value| match Node::of(value) {
            Node::Text(text) => text.len() == values.len(),
            node => node.items().len() == values.len(),
        })
}

/// For each grid that has a column a cell (`0` to `80`, `r1c1` to `r9c9`), its columns in order.
pub(super) fn cell_columns<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Vec<usize>> {
    let mut grids: Vec<(String, Vec<(usize, usize)>)> = Vec::new();
    for (column, name) in names.enumerate() {
        let (digits, stem): (String, String) = name.chars().partition(char::is_ascii_digit);
        let Ok(number) = digits.parse() else { continue };
        match grids.iter_mut().rev().take(2).find(|grid| grid.0 == stem) {
            Some(grid) => grid.1.push((number, column)),
            None => grids.push((stem, vec![(number, column)])),
        }
    }
    let whole = |(_, mut cells): (String, Vec<(usize, usize)>)| {
        cells.sort_unstable();
        let (size, first) = (cells.len().isqrt(), cells[0].0);
        let numbers = || cells.iter().map(|cell| cell.0 - first);
        let by_index = first <= 1 && numbers().eq(0..size * size);
        let by_row_and_column = [0, 11].contains(&first)
            && numbers().eq((0..size * size).map(|at| at / size * 10 + at % size));
        (Shape::new(size).is_ok() && (by_index || by_row_and_column))
            .then(|| cells.iter().map(|cell| cell.1).collect())
    };
    grids.into_iter().filter_map(whole).collect()
}

/// An object whose members all have the same keys, or are arrays of the same length.
pub(super) struct Nest<'a> {
    /// The keys of each member. Arrays have none.
    pub inner_keys: Vec<String>,
    pub members: Vec<Vec<&'a RawValue>>,
}

/// What the members of a [`Nest`] of cells are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Orientation {
    Rows,
    Columns,
    /// Nothing tells. pandas writes columns unless it is asked not to.
    LikelyColumns,
}

impl<'a> Nest<'a> {
    pub fn of(members: &Members<'a>) -> Option<Self> {
        if members.len() < 2 || !members.iter().all(|member| member.1.get().starts_with(['[', '{']))
        {
            return None;
        }
        let mut nest = Self { inner_keys: Vec::new(), members: Vec::new() };
        for (_, value) in members {
            let node = Node::of(value);
            let (keys, items) = match &node {
                Node::Object(inner) => (node::keys(inner).collect(), node.items()),
                _ => (Vec::new(), node.items()),
            };
            match nest.members.first() {
                None if items.is_empty() => return None,
                None => nest.inner_keys = keys.into_iter().map(str::to_owned).collect(),
                Some(first) if first.len() == items.len() && nest.inner_keys == keys => {}
                Some(_) => return None,
            }
            nest.members.push(items);
        }
        Some(nest)
    }

    /// The values at one place of each member.
    pub fn across(&self, index: usize) -> Vec<&'a RawValue> {
        self.members.iter().map(|member| member[index]).collect()
    }

    /// How long each member is.
    pub fn depth(&self) -> usize {
        self.members[0].len()
    }

    /// Whether its members may be the rows of grids, as in a puzzle beside its solution.
    pub fn holds_grids(&self) -> bool {
        self.inner_keys.is_empty() && self.members.iter().any(|member| is_as_wide_as_long(member))
    }

    /// Its cells, member by member, if it is one grid.
    pub fn grid(&self) -> Option<Vec<Mark>> {
        let size = self.members.len();
        if self.inner_keys.len() != size || Shape::new(size).is_err() {
            return None;
        }
        node::cells(&self.members.concat(), false)
            .filter(|cells| cells.iter().all(|cell| node::fits(cell, size)))
    }

    /// The index is the side with numbers for keys. If both have, a grid's cells are the columns.
    pub fn orientation<'k>(&self, mut outer_keys: impl Iterator<Item = &'k str>) -> Orientation {
        if self.inner_keys.is_empty() || !self.inner_keys.iter().all(|key| is_number(key)) {
            return Orientation::Rows;
        }
        if !outer_keys.all(is_number) {
            return Orientation::Columns;
        }
        let sample = [self.across(0), self.members[0].clone()].concat();
        let sample = node::cells(&sample, false).unwrap_or_default();
        let merit = |cells: usize| {
            let is_grid = is_square(cells) && Shape::new(cells.isqrt()).is_ok();
            let fits = sample.iter().all(|mark| node::fits(mark, cells.isqrt()));
            (is_grid, cells == 81 || fits, cells == 81, std::cmp::Reverse(cells))
        };
        match merit(self.members.len()).cmp(&merit(self.depth())) {
            std::cmp::Ordering::Less => Orientation::Rows,
            std::cmp::Ordering::Equal => Orientation::LikelyColumns,
            std::cmp::Ordering::Greater => Orientation::Columns,
        }
    }
}
