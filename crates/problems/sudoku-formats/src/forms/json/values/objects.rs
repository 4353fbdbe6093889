//! Finds the puzzles in a JSON object: one record, a collection, or a table.

use super::{Walk, each_a_record};
use crate::Problem;
use crate::forms::json::kept;
use crate::forms::json::node::{self, Members, Node, is_number};
use crate::forms::json::solutions::{count_records, grids, is_filled, is_solved_puzzle, paired};
use crate::forms::json::table::{self, Columns, Nest, Orientation};
use crate::forms::role::Role;
use crate::forms::{link, rule_names};
use crate::found::Found;
use itertools::Itertools;
use serde_json::value::RawValue;

const LIKELY_COLUMNS: &str = "the members of this object are read as columns, as pandas writes them \
    by default; if they are rows, save it with orient=\"split\"";

fn warning(line: u64, cause: impl ToString) -> Found {
    Found::Warning(Problem::new(line, cause))
}

impl Walk<'_> {
    pub(super) fn object(
        &mut self,
        members: &Members<'_>,
        line: u64,
        is_expected: bool,
    ) -> Vec<Found> {
        let mut found = self.puzzles_among(members, line, is_expected);
        kept::attach(members, &mut found, self.decoder);
        found
    }

    fn puzzles_among(&mut self, members: &Members<'_>, line: u64, is_expected: bool) -> Vec<Found> {
        let get = |key| node::get(members, key);
        let is_frame = ["columns", "index", "schema"].into_iter().any(|key| get(key).is_some());
        let mut found = Vec::new();
        if let Some(data) =
            get("data").filter(|_| is_frame && !table::names_a_puzzle(node::keys(members)))
        {
            found = self.table(data, true, get("columns").map(Columns::named).unwrap_or_default());
        } else if let Some(nest) = Nest::of(members)
            && let Some(found) = self.by_columns(members, &nest, line)
        {
            return found;
        }
        if found.is_empty() {
            found = self
                .cell_a_key(members, line, is_expected)
                .unwrap_or_else(|| self.by_names(members, line));
        }
        if found.is_empty() && is_expected {
            found = self.link_among(members);
        }
        if grids(&found).all(|grid| grid.rules.is_some()) {
            return found;
        }
        let doubts = members
            .iter()
            .filter_map(|(key, value)| rule_names::warning("key", key, Some(value.get())));
        doubts.map(|doubt| warning(line, doubt)).chain(found).collect()
    }

    /// The puzzle of the first link that holds one, or else why the first of all holds none.
    fn link_among(&mut self, members: &Members<'_>) -> Vec<Found> {
        let is_link =
            |value: &&RawValue| matches!(Node::of(value), Node::Text(text) if link::is_link(&text));
        let links = node::values(members).into_iter().filter(is_link);
        let found = links.map(|value| self.value(value, true));
        found.find_or_first(|found| grids(found).next().is_some()).unwrap_or_default()
    }

    /// The records of a table whose members are its columns.
    fn by_columns(
        &mut self,
        members: &Members<'_>,
        nest: &Nest<'_>,
        line: u64,
    ) -> Option<Vec<Found>> {
        let keys = node::keys(members);
        let orientation = nest.orientation(keys.clone());
        let doubt =
            (orientation == Orientation::LikelyColumns).then(|| warning(line, LIKELY_COLUMNS));
        if let Some(mut cells) = nest.grid() {
            if orientation != Orientation::Rows {
                let size = members.len();
                cells = (0..size * size)
                    .map(|at| cells[at % size * size + at / size].clone())
                    .collect();
            }
            return Some(
                doubt
                    .into_iter()
                    .chain([Found::record(line, self.decoder.square(&cells))])
                    .collect(),
            );
        }
        let first = nest.across(0);
        let are_cells =
            |columns: &Vec<usize>| columns.iter().all(|&at| node::cell(first[at], false).is_some());
        let has_cells = orientation != Orientation::Rows
            && table::cell_columns(keys.clone()).iter().any(are_cells);
        let mut names: Vec<String> = keys.clone().map(str::to_owned).collect();
        if !has_cells {
            if nest.holds_grids()
                || table::names_a_puzzle(nest.inner_keys.iter().map(String::as_str))
            {
                return None;
            }
            let guessed = table::guess_names(&first, |value| self.content(value))?;
            if !table::names_a_puzzle(keys) {
                // A column that holds neither keeps its name, which may be that of a rule.
                let known = names.iter_mut().zip(guessed).filter(|(_, guess)| !guess.is_empty());
                known.for_each(|(name, guess)| *name = guess);
            }
        }
        let record = |index| {
            let row: Vec<_> = names.iter().cloned().zip(nest.across(index)).collect();
            let line = self.line(row[0].1);
            let found = self.object(&row, line, true);
            self.listed(line, found)
        };
        let found = each_a_record((0..nest.depth()).map(record).collect());
        Some(doubt.filter(|_| has_cells).into_iter().chain(found).collect())
    }

    /// The puzzle of a row that has a key for each cell, and perhaps as many for its solution.
    fn cell_a_key(
        &mut self,
        members: &Members<'_>,
        line: u64,
        is_expected: bool,
    ) -> Option<Vec<Found>> {
        if members.len() < 16 {
            return None;
        }
        let mut grids = table::cell_columns(node::keys(members));
        grids.retain(|columns| is_expected || columns.len() == 81);
        grids.sort_by_key(|columns| {
            Role::of(members[columns[0]].0.trim_end_matches(char::is_numeric))
                == Some(Role::Solution)
        });
        let mut found = Vec::new();
        for columns in grids {
            let cells: Vec<_> = columns.iter().map(|&at| members[at].1).collect();
            found.push(Found::record(line, self.decoder.flat(&node::cells(&cells, false)?)));
        }
        if matches!(&found[..], [_, Found::Grid(_, second)] if is_filled(second)) {
            let solution = found.split_off(1);
            return Some(paired(found, solution));
        }
        (!found.is_empty()).then_some(found)
    }

    fn by_names(&mut self, members: &Members<'_>, line: u64) -> Vec<Found> {
        let roles: Vec<_> = node::keys(members).map(Role::of).collect();
        let solution =
            roles.iter().position(|&role| role == Some(Role::Solution)).map(|at| members[at].1);
        // The solution goes first: it shows all the symbols, and the decoder remembers them.
        let solutions = solution.map_or_else(Vec::new, |value| self.value(value, true));
        let mut named: Vec<_> =
            (0..members.len()).filter(|&at| matches!(roles[at], Some(Role::Puzzle(_)))).collect();
        named.sort_by_key(|&at| (roles[at], members[at].0.contains(['_', ' ', '-'])));
        let read = |&at: &usize| {
            let is_count =
                roles[at] != Some(Role::Puzzle(0)) && node::cell(members[at].1, false).is_some();
            Some((at, self.value(members[at].1, !is_count))).filter(|read| !read.1.is_empty())
        };
        let found = match named.iter().find_map(read) {
            Some((at, found)) => self.with_others(members, &roles, at, found),
            None => self.unnamed(members, &roles),
        };
        if found.is_empty() {
            return if roles.contains(&Some(Role::Puzzle(0))) { found } else { solutions };
        }
        let (puzzles, solved) = (count_records(&found), count_records(&solutions));
        let is_list = solution.is_some_and(|value| value.get().starts_with('['));
        if puzzles == 1 || solved == 0 || puzzles == solved && is_list {
            return paired(found, solutions);
        }
        let doubt = format!(
            "the {solved} solutions are ignored: they are no list that matches the {puzzles} puzzles"
        );
        [warning(line, doubt)].into_iter().chain(found).collect()
    }

    /// `main`, which the member `at` holds, with the puzzles of the other members in their order.
    fn with_others(
        &mut self,
        members: &Members<'_>,
        roles: &[Option<Role>],
        at: usize,
        mut main: Vec<Found>,
    ) -> Vec<Found> {
        let stem = |at: usize| members[at].0.trim_end_matches(char::is_numeric);
        let (count, first_cells) =
            (count_records(&main), grids(&main).next().map(|grid| grid.cells.clone()));
        let (mut doubts, mut found) = (Vec::new(), Vec::new());
        for (index, (key, value)) in members.iter().enumerate() {
            if index == at {
                found.append(&mut main);
            } else if stem(index) == stem(at) {
                found.extend(self.value(value, true));
            } else if roles[index] != Some(Role::Solution) && value.get().len() >= 16 {
                // Beside a list of 81 puzzles, their 81 ratings are no grid.
                if count > 1
                    && !value.get().starts_with('"')
                    && node::cells(&Node::of(value).items(), false).is_some()
                {
                    continue;
                }
                let other = self.glance(value);
                let is_news = grids(&other)
                    .any(|grid| !is_filled(grid) && Some(&grid.cells) != first_cells.as_ref());
                // The key of a layout, or the like, has a warning of its own.
                let is_news = is_news && rule_names::warning("key", key, None).is_none();
                if is_news && count > 1 {
                    found.extend(other);
                } else if is_news {
                    let doubt = format!(
                        "the grid under {key:?} is ignored: the puzzle is under {:?}",
                        members[at].0
                    );
                    doubts.push(warning(self.line(value), doubt));
                }
            }
        }
        doubts.into_iter().chain(found).collect()
    }

    /// The puzzles under keys that do not say what they hold.
    fn unnamed(&mut self, members: &Members<'_>, roles: &[Option<Role>]) -> Vec<Found> {
        let is_numbered = node::keys(members).all(is_number);
        let is_list =
            is_numbered || Nest::of(members).is_some_and(|nest| !nest.inner_keys.is_empty());
        let mut read = Vec::new();
        for ((key, value), _) in members.iter().zip(roles).filter(|(_, role)| role.is_none()) {
            let is_layout = ["layout", "regions"].contains(&key.as_str());
            let found = if is_layout { Vec::new() } else { self.value(value, is_numbered) };
            // A number is an id or a rating.
            if !found.is_empty() || is_list && value.get().parse::<f64>().is_err() {
                read.push(self.listed(self.line(value), found));
            }
        }
        let mut found = each_a_record(read);
        if is_solved_puzzle(&found) {
            found.sort_by_key(|found| matches!(found, Found::Grid(_, grid) if is_filled(grid)));
            let solution = found.split_off(1);
            return paired(found, solution);
        }
        found
    }
}
