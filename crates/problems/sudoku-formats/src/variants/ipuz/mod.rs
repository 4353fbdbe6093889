//! The sudoku kinds of ipuz.

mod cells;
mod groups;

use super::draft::{Draft, Reading, excerpt};
use super::json::number;
use crate::Symbols;
use arcwise_sudoku::{About, Puzzle, Shape};
use cells::Alphabet;
use serde_json::{Map, Value};

/// The fields that are read.
const READ: &[&str] = &[
    "block",
    "boxes",
    "cages",
    "charset",
    "dimensions",
    "empty",
    "kind",
    "puzzle",
    "solution",
    "zones",
];

/// The fields that describe or show the puzzle, or hold a player's progress.
const NOT_RULES: &[&str] = &[
    "annotation",
    "author",
    "cageborder",
    "checksum",
    "copyright",
    "date",
    "difficulty",
    "displaycharset",
    "editor",
    "explanation",
    "intro",
    "notes",
    "origin",
    "publication",
    "publisher",
    "saved",
    "showoperators",
    "styles",
    "title",
    "uniqueid",
    "url",
    "version",
    "volatile",
];

/// The kinds that are read, by what follows `ipuz.org/sudoku`.
const KINDS: &[&str] = &[
    "",
    "/diagonalsudoku",
    "/hypersudoku",
    "/jigsawsudoku",
    "/killersudoku",
    "/latinsquare",
    "/wordoku",
];

/// The styles that compare a cell with its neighbours.
const COMPARISONS: [&str; 3] = ["lessthan", "greaterthan", "equal"];

/// A puzzle, and what the file has beside it.
pub(crate) struct Ipuz {
    pub puzzle: Puzzle,
    pub warnings: Vec<String>,
    pub symbols: Option<Symbols>,
    pub solution: Option<Vec<u8>>,
}

/// Reads the JSON of one puzzle.
pub(crate) fn read(json: &str) -> Result<Ipuz, String> {
    let mut fields: Map<String, Value> =
        serde_json::from_str(json).map_err(|error| format!("not ipuz JSON: {error}"))?;
    fields.retain(|_, value| !value.is_null());
    let kinds = kinds(&fields)?;
    let charset = fields.get("charset").and_then(Value::as_str).map(|text| text.chars().count());
    let rows = fields.get("puzzle").and_then(Value::as_array).map(Vec::len);
    let shape = Shape::new(rows.or(charset).unwrap_or(9)).map_err(|error| error.to_string())?;
    let alphabet = Alphabet::new(&fields, shape)?;
    let mut solution = fields.get("solution").map(|grid| alphabet.read(grid, "value"));
    let (puzzle, mut warnings) = read_puzzle(&fields, &kinds, &alphabet, shape)?;
    if let Some(Err(cause)) = solution.take_if(|solution| solution.is_err()) {
        warnings.push(format!("the solution beside this puzzle is ignored: {cause}"));
    }
    let said = |key: &str| fields.get(key).and_then(Value::as_str).unwrap_or_default();
    Ok(Ipuz {
        puzzle: puzzle.with_about(About::new(said("title"), said("author"), said("intro"))),
        warnings,
        symbols: alphabet.symbols,
        solution: solution.and_then(Result::ok),
    })
}

fn read_puzzle(
    fields: &Map<String, Value>,
    kinds: &[&str],
    alphabet: &Alphabet<'_>,
    shape: Shape,
) -> Reading {
    let mut draft = Draft::new(shape);
    for (name, value) in fields {
        check_field(name, value, &mut draft)?;
    }
    match fields.get("puzzle") {
        Some(grid) => {
            let values =
                alphabet.read(grid, "given").map_err(|cause| format!("{cause}, in \"puzzle\""))?;
            let givens = shape.cells().zip(values).filter(|given| given.1 > 0);
            draft.clues.extend(givens.map(|(cell, value)| (cell, vec![value.into()])));
        }
        None if fields.contains_key("cages") => {}
        None => return Err("the ipuz file has no \"puzzle\"".to_owned()),
    }
    if fields.contains_key("cages") && alphabet.symbols.is_some() {
        return Err(
            "\"cages\" are not supported with a \"charset\" other than 1, 2, ...".to_owned()
        );
    }
    groups::add(fields, kinds, &mut draft)?;
    draft.finish()
}

fn kinds(fields: &Map<String, Value>) -> Result<Vec<&'static str>, String> {
    let known = |kind: &Value| {
        let address = kind.as_str().unwrap_or_default();
        let name = address.split('#').next().and_then(|name| name.split_once("ipuz.org/sudoku"));
        let found = KINDS.iter().find(|known| name.is_some_and(|name| name.1 == **known));
        found.copied().ok_or_else(|| format!("the ipuz kind {} is not supported", excerpt(address)))
    };
    match fields.get("kind") {
        Some(Value::Array(kinds)) if !kinds.is_empty() => kinds.iter().map(known).collect(),
        Some(kind @ Value::String(_)) => Ok(vec![known(kind)?]),
        _ => Err("the ipuz file has no \"kind\"".to_owned()),
    }
}

fn check_field(name: &str, value: &Value, draft: &mut Draft) -> Result<(), String> {
    let size = draft.shape().size();
    if name.contains(['.', ':']) {
        draft.warn(format!("the ipuz extension {} is ignored", excerpt(name)));
    } else if !READ.contains(&name) && !NOT_RULES.contains(&name) {
        return Err(format!("the ipuz field {} is not supported", excerpt(name)));
    } else if name == "dimensions"
        && [&value["width"], &value["height"]].iter().any(|side| number(side) != Ok(size as i64))
    {
        return Err(format!("\"dimensions\" are not those of a {size}x{size} grid"));
    } else if let Some(style) = COMPARISONS.iter().find(|style| mentions(value, style)) {
        return Err(format!("the ipuz style {style:?} is not supported"));
    } else if name == "puzzle" && mentions(value, "style") {
        draft.warn("the styles of cells were left out, and may stand for a rule".to_owned());
    }
    Ok(())
}

/// Whether an object anywhere in `value` gives `key` something.
fn mentions(value: &Value, key: &str) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| mentions(item, key)),
        Value::Object(members) => members.iter().any(|(name, value)| {
            name == key && !value.is_null() && value != "" || mentions(value, key)
        }),
        _ => false,
    }
}
