//! The cells of an ipuz grid.

use crate::Symbols;
use crate::variants::draft::excerpt;
use arcwise_sudoku::Shape;
use serde_json::{Map, Value};

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// How one file writes its cells.
pub(super) struct Alphabet<'a> {
    shape: Shape,
    /// The `charset`, unless it is our default.
    pub symbols: Option<Symbols>,
    empty: String,
    block: &'a str,
}

impl<'a> Alphabet<'a> {
    pub fn new(fields: &'a Map<String, Value>, shape: Shape) -> Result<Self, String> {
        let empty = fields.get("empty").map_or("0".to_owned(), text);
        let block = fields.get("block").and_then(Value::as_str).unwrap_or("#");
        let symbols = fields.get("charset").map(|charset| symbols(&text(charset), &empty, shape));
        let symbols = symbols.transpose().map_err(|cause| format!("{cause}, in \"charset\""))?;
        Ok(Self { shape, symbols: symbols.flatten(), empty, block })
    }

    /// The values of a grid, 0 for a blank. A cell that is an object has its own under `key`.
    pub fn read(&self, grid: &Value, key: &str) -> Result<Vec<u8>, String> {
        let size = self.shape.size();
        let whole = |list: &'_ Value| list.as_array().is_some_and(|list| list.len() == size);
        if !whole(grid) || !(0..size).all(|row| whole(&grid[row])) {
            return Err(format!("expected {size} rows of {size} cells"));
        }
        let value = |cell: arcwise_sudoku::Cell| {
            self.value(&grid[cell.row][cell.column], key).map_err(|what| format!("{cell} {what}"))
        };
        self.shape.cells().map(value).collect()
    }

    fn value(&self, cell: &Value, key: &str) -> Result<u8, String> {
        let mut keys = cell.as_object().into_iter().flat_map(Map::keys);
        if let Some(other) = keys.find(|name| *name != key && *name != "style") {
            return Err(format!("has the field {}, which is not supported", excerpt(other)));
        }
        let cell = if cell.is_object() { &cell[key] } else { cell };
        let (text, size) = (text(cell), self.shape.size());
        if cell.is_null() || text == self.empty || text.trim().is_empty() {
            return Ok(0);
        }
        if text == self.block {
            return Err("is a block, which is not supported".to_owned());
        }
        let value = match (text.parse(), &self.symbols) {
            (Ok(symbol), symbols) => symbols.as_ref().unwrap_or(Symbols::standard()).value(symbol),
            (Err(_), None) => text.parse().ok(),
            (Err(_), Some(_)) => None,
        };
        value.filter(|&value| (1..=size).contains(&value.into())).ok_or_else(|| {
            format!(
                "holds {}, which is not in the charset of this {size}x{size} grid",
                excerpt(&text)
            )
        })
    }
}

fn symbols(charset: &str, empty: &str, shape: Shape) -> Result<Option<Symbols>, String> {
    let (count, size) = (charset.chars().count(), shape.size());
    if count != size {
        return Err(format!("{count} symbols for a {size}x{size} grid"));
    }
    if !charset.chars().all(char::is_alphanumeric) {
        return Err("symbols other than letters and digits are not supported".to_owned());
    }
    if charset.chars().any(|symbol| empty.parse() == Ok(symbol)) {
        return Err(format!(
            "{empty:?} is a symbol and, unless \"empty\" names another, the blank"
        ));
    }
    let is_default =
        charset.chars().zip(1..).all(|(symbol, value)| symbol.to_digit(36) == Some(value));
    (!is_default).then(|| charset.parse::<Symbols>().map_err(|error| error.to_string())).transpose()
}
