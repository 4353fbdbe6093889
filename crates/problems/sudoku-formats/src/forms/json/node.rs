//! A JSON value opened one level, and the values that are cells or rows.

use crate::grid::{Mark, is_plain_cell, is_square};
use arcwise_sudoku::Shape;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// The members of an object as they were written: in order, and with any key that is repeated.
pub(super) type Members<'a> = [(String, &'a RawValue)];

pub(super) enum Node<'a> {
    Cell(Mark),
    Text(String),
    Array(Vec<&'a RawValue>),
    Object(Vec<(String, &'a RawValue)>),
}

impl<'a> Node<'a> {
    pub fn of(value: &'a RawValue) -> Self {
        let text = value.get();
        let opened = match text.as_bytes().first() {
            Some(b'[') => serde_json::from_str(text).map(Self::Array).ok(),
            Some(b'{') => serde_json::Deserializer::from_str(text)
                .deserialize_map(InOrder)
                .map(Self::Object)
                .ok(),
            Some(b'"') => serde_json::from_str(text).map(Self::Text).ok(),
            _ => None,
        };
        opened.unwrap_or_else(|| Self::Cell(Mark::field(text)))
    }

    /// What an array or an object holds.
    pub fn items(&self) -> Vec<&'a RawValue> {
        match self {
            Self::Array(values) => values.clone(),
            Self::Object(members) => values(members),
            Self::Cell(_) | Self::Text(_) => Vec::new(),
        }
    }
}

struct InOrder;

impl<'a> Visitor<'a> for InOrder {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'a>>(self, mut map: Map) -> Result<Self::Value, Map::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

pub(super) fn get<'a>(members: &Members<'a>, key: &str) -> Option<&'a RawValue> {
    members.iter().find(|member| member.0 == key).map(|member| member.1)
}

pub(super) fn keys<'a>(members: &'a Members<'_>) -> impl Iterator<Item = &'a str> + Clone {
    members.iter().map(|member| member.0.as_str())
}

pub(super) fn values<'a>(members: &Members<'a>) -> Vec<&'a RawValue> {
    members.iter().map(|member| member.1).collect()
}

pub(super) fn is_number(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number, null, a short string, or a list of candidates.
pub(super) fn cell(value: &RawValue, takes_lists: bool) -> Option<Mark> {
    if value.get().starts_with('{') || !takes_lists && value.get().starts_with('[') {
        return None;
    }
    match Node::of(value) {
        Node::Cell(mark) => Some(mark),
        Node::Text(text) if text.len() < 13 => Some(Mark::field(text.trim())),
        Node::Array(values) => {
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

pub(super) fn cells(values: &[&RawValue], takes_lists: bool) -> Option<Vec<Mark>> {
    values.iter().map(|value| cell(value, takes_lists)).collect()
}

/// Whether `mark` can stand in a grid of `size` rows.
pub(super) fn fits(mark: &Mark, size: usize) -> bool {
    mark.is_blank() || mark.number().is_some_and(|number| number as usize <= size)
}

/// The cells of each member, if the members are the rows of one grid.
pub(super) fn rows(values: &[&RawValue]) -> Option<Vec<Vec<Mark>>> {
    let row = |value: &&RawValue| match Node::of(value) {
        Node::Array(values) => cells(&values, true),
        // pandas names the columns in each row, and may add its index.
        Node::Object(mut members) => {
            members.retain(|member| member.0 != "index");
            let row = cells(&self::values(&members), false)?;
            let size = values.len();
            (row.len() == size && row.iter().all(|mark| fits(mark, size))).then_some(row)
        }
        _ => None,
    };
    let rows: Vec<_> = values.iter().map(row).collect::<Option<_>>()?;
    let width = rows.iter().map(Vec::len).max()?;
    let size = width.isqrt();
    let are_puzzles = size * size == width
        && size >= Shape::MIN_SIZE
        && rows.len() != width
        && rows.iter().flatten().all(|mark| fits(mark, size));
    ((Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&width) && rows.len() > 1 && !are_puzzles)
        .then_some(rows)
}

/// Whether a string under an unknown key is worth reading: it is long, and not prose or a hash.
pub(super) fn looks_like_a_grid(text: &str) -> bool {
    let plain =
        text.chars().filter(|&symbol| is_plain_cell(symbol) || symbol.is_whitespace()).count();

    let is_large = text.len() >= 100
        && is_square(text.len())
        && text.chars().all(|symbol| symbol.is_ascii_alphanumeric() || is_plain_cell(symbol));
    let size = text.len().isqrt() as u32;
    let is_small = text.len() >= 16
        && is_square(text.len())
        && text
            .chars()
            .all(|symbol| symbol == '.' || symbol.to_digit(10).is_some_and(|digit| digit <= size));
    text.len() > Shape::MAX_SIZE && plain * 10 >= text.len() * 8 || is_large || is_small
}
