//! Finds the puzzles in one JSON value.

use crate::Problem;
use crate::forms::form::ReadText;
use crate::forms::role::Role;
use crate::found::{Findings, Found};
use crate::grid::{Decoder, Mark, is_plain_cell};
use crate::input::count_line_ends;
use crate::variants::fpuzzles;
use arcwise_sudoku::Shape;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// Keys whose rules we would lose by reading only the grid beside them.
const RULE_KEYS: [&str; 6] =
    ["cages", "constraints", "regions", "rules", "thermometers", "variant"];

/// Reads `text`, which starts on `line`. `is_record` says that it is a fault for it to hold no puzzle.
pub(super) fn read(
    text: &str,
    line: u64,
    is_record: bool,
    read_text: ReadText,
    findings: &mut Findings,
) {
    match serde_json::from_str::<&RawValue>(text) {
        Ok(value) => {
            let mut walk = Walk {
                text,
                counted: (0, line),
                first_line: line,
                decoder: &mut findings.decoder,
                read_text,
            };
            let found = if is_record { walk.record(value) } else { walk.value(value, false) };
            findings.extend(found);
        }
        Err(error) => {
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            findings.invalid(
                line + error.line().saturating_sub(1) as u64,
                format!("damaged JSON: {cause}"),
            );
        }
    }
}

/// A value, opened one level.
enum Node<'a> {
    Cell(Mark),
    Text(String),
    Array(Vec<&'a RawValue>),
    Object(BTreeMap<String, &'a RawValue>),
}

impl<'a> Node<'a> {
    fn of(value: &'a RawValue) -> Self {
        let text = value.get();
        let opened = match text.as_bytes().first() {
            Some(b'[') => serde_json::from_str(text).map(Self::Array).ok(),
            Some(b'{') => serde_json::from_str(text).map(Self::Object).ok(),
            Some(b'"') => serde_json::from_str(text).map(Self::Text).ok(),
            _ => None,
        };
        opened.unwrap_or_else(|| Self::Cell(Mark::field(text)))
    }
}

/// A number, null, a short string, or a list of candidates.
fn cell(value: &RawValue, takes_lists: bool) -> Option<Mark> {
    match Node::of(value) {
        Node::Cell(mark) => Some(mark),
        Node::Text(text) if text.len() < 13 => Some(Mark::field(text.trim())),
        Node::Array(values) if takes_lists => {
            let numbers: Vec<u8> =
                values.iter().map(|value| value.get().parse().ok()).collect::<Option<_>>()?;
            let listed: String = numbers.iter().map(|number| format!("{number}/")).collect();
            let is_list = numbers.is_sorted() && !numbers.contains(&0);
            is_list
                .then(|| if numbers.is_empty() { Mark::Empty } else { Mark::Word(listed.into()) })
        }
        _ => None,
    }
}

fn cells(values: &[&RawValue], takes_lists: bool) -> Option<Vec<Mark>> {
    values.iter().map(|value| cell(value, takes_lists)).collect()
}

/// The cells of each member, if the members are the rows of one grid.
fn rows(values: &[&RawValue]) -> Option<Vec<Vec<Mark>>> {
    let row = |value: &&RawValue| match Node::of(value) {
        Node::Array(values) => cells(&values, true),
        _ => None,
    };
    let rows: Vec<_> = values.iter().map(row).collect::<Option<_>>()?;
    let width = rows.iter().map(Vec::len).max()?;
    let size = width.isqrt();
    let is_small = |mark: &Mark| {
        mark.is_blank() || mark.number().is_some_and(|number| number as usize <= size)
    };
    let are_puzzles = size * size == width
        && size >= Shape::MIN_SIZE
        && rows.len() != width
        && rows.iter().flatten().all(is_small);
    ((Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&width) && rows.len() > 1 && !are_puzzles)
        .then_some(rows)
}

struct Walk<'a> {
    text: &'a str,
    first_line: u64,
    /// The last offset asked about and its line, since offsets mostly rise.
    counted: (usize, u64),
    decoder: &'a mut Decoder,
    read_text: ReadText,
}

impl Walk<'_> {
    fn line(&mut self, value: &RawValue) -> u64 {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        let (from, line) =
            if offset < self.counted.0 { (0, self.first_line) } else { self.counted };
        self.counted = (offset, line + count_line_ends(&self.text.as_bytes()[from..offset]));
        self.counted.1
    }

    /// Like [`value`](Self::value), for one that takes a puzzle's place even if it holds none.
    fn record(&mut self, value: &RawValue) -> Vec<Found> {
        let line = self.line(value);
        let found = self.value(value, true);
        if found.is_empty() {
            vec![Found::record(line, Err("no puzzle in this JSON value".into()))]
        } else {
            found
        }
    }

    /// The puzzles in `value`. Unless one `is_expected`, only what looks like a grid is read.
    fn value(&mut self, value: &RawValue, is_expected: bool) -> Vec<Found> {
        let line = self.line(value);
        match Node::of(value) {
            Node::Text(text) if is_expected || looks_like_a_grid(&text) => {
                (self.read_text)(&text, line, self.decoder)
            }
            Node::Cell(Mark::Word(_))
                if is_expected && value.get().len() >= 16 || value.get().contains("e+") =>
            {
                (self.read_text)(value.get(), line, self.decoder)
            }
            Node::Array(values) => self.array(&values, line, is_expected),
            Node::Object(members) if is_fpuzzles(&members) => {
                Found::variant(line, fpuzzles::read(value.get()), self.decoder)
            }
            Node::Object(members) => self.object(&members, line),
            _ => Vec::new(),
        }
    }

    fn array(&mut self, values: &[&RawValue], line: u64, is_expected: bool) -> Vec<Found> {
        if let Some(rows) = rows(values) {
            let size = rows.len();
            let grid = match rows.iter().position(|row| row.len() != size) {
                None => self.decoder.square(&rows.concat()),
                Some(_) if !is_expected && size < 8 => return Vec::new(),
                Some(row) => Err(format!(
                    "row {} has {} cells, but the grid has {size} rows",
                    row + 1,
                    rows[row].len()
                )),
            };
            return vec![Found::record(line, grid)];
        }
        let text = |value: &&RawValue| {
            serde_json::from_str::<String>(value.get())
                .ok()
                .filter(|text| text.len() >= Shape::MIN_SIZE)
        };
        let lines: Option<Vec<_>> = values.iter().map(text).collect();
        // Short strings are rows, or small puzzles, which the reader of text tells apart.
        if let Some(lines) =
            lines.filter(|lines| lines.iter().all(|text| text.len() <= Shape::MAX_SIZE))
        {
            let text = lines.join("\n");
            return if is_expected || looks_like_a_grid(&text) {
                (self.read_text)(&text, line, self.decoder)
            } else {
                Vec::new()
            };
        }
        if let Some(marks) = cells(values, values.len() == 81) {
            let is_grid = is_expected && marks.len() > 12 || marks.len() == 81;
            return Vec::from_iter(is_grid.then(|| Found::record(line, self.decoder.flat(&marks))));
        }
        // In a list that has puzzles, every member must be one.
        let members: Vec<_> =
            values.iter().map(|value| (self.line(value), self.value(value, is_expected))).collect();
        if members.iter().all(|member| member.1.is_empty()) {
            return Vec::new();
        }
        let or_missing = |(line, found): (u64, Vec<Found>)| match found.is_empty() {
            true => vec![Found::record(line, Err("no puzzle in this member of the list".into()))],
            false => found,
        };
        members.into_iter().flat_map(or_missing).collect()
    }

    fn object(&mut self, members: &BTreeMap<String, &RawValue>, line: u64) -> Vec<Found> {
        let mut members: Vec<_> =
            members.iter().map(|(key, value)| (key, Role::of(key), *value)).collect();
        members.sort_by_key(|member| member.2.get().as_ptr());
        let solution =
            members.iter().find(|member| member.1 == Some(Role::Solution)).map(|member| member.2);
        // The solution goes first: it shows all the symbols, and the decoder remembers them.
        let solutions = solution.map_or_else(Vec::new, |value| self.value(value, true));
        let mut named: Vec<_> =
            members.iter().filter(|member| matches!(member.1, Some(Role::Puzzle(_)))).collect();
        named.sort_by_key(|member| member.1);
        let has_puzzle_key = named.iter().any(|member| member.1 == Some(Role::Puzzle(0)));
        let mut found = named
            .into_iter()
            .map(|member| self.value(member.2, true))
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        if found.is_empty() {
            found = members
                .iter()
                .filter(|member| member.1.is_none())
                .flat_map(|member| self.value(member.2, false))
                .collect();
        }
        if found.is_empty() {
            return if has_puzzle_key { found } else { solutions };
        }
        let mut warnings = Vec::new();
        if let [Found::Grid(_, grid)] | [Found::Warning(_), Found::Grid(_, grid)] = &mut found[..] {
            let solution = match solutions.into_iter().next() {
                Some(Found::Grid(_, solution)) => Some(Ok(solution)),
                Some(Found::Invalid(problem)) => Some(Err(problem.to_string())),
                _ => None,
            };
            warnings.extend(solution.and_then(|solution| grid.set_solution(solution).err()));
            let has_rules = |member: &&(&String, _, &RawValue)| {
                grid.rules.is_none()
                    && RULE_KEYS.contains(&member.0.as_str())
                    && !["[]", "null", "\"classic\""].contains(&member.2.get())
            };
            warnings.extend(
                members.iter().filter(has_rules).map(|member| {
                    format!("the key {:?} is ignored: only the grid is read", member.0)
                }),
            );
        }
        warnings
            .into_iter()
            .map(|cause| Found::Warning(Problem::new(line, cause)))
            .chain(found)
            .collect()
    }
}

/// Whether the object has a size, and a grid whose cells are objects.
fn is_fpuzzles(members: &BTreeMap<String, &RawValue>) -> bool {
    let has_objects = |grid: &&RawValue| {
        grid.get()
            .trim_start_matches(|symbol: char| symbol == '[' || symbol.is_whitespace())
            .starts_with('{')
    };
    members.contains_key("size") && members.get("grid").is_some_and(has_objects)
}

/// Whether a string under an unknown key is worth reading: it is long, and not prose or a hash.
fn looks_like_a_grid(text: &str) -> bool {
    let plain =
        text.chars().filter(|&symbol| is_plain_cell(symbol) || symbol.is_whitespace()).count();
    let is_large = text.len() >= 100
        && text.len().isqrt().pow(2) == text.len()
        && text.chars().all(|symbol| symbol.is_ascii_alphanumeric() || is_plain_cell(symbol));
    text.len() > Shape::MAX_SIZE && plain * 10 >= text.len() * 8 || is_large
}
