//! The expressions of the JSON form. A string is a name.

use crate::error::Cause;
use crate::read::reader::Reader;
use crate::read::symbols::Symbols;
use crate::read::term::Term;
use serde_json::Value as Json;

pub(super) fn evaluate(reader: &mut Reader, json: &Json) -> Result<Term, Cause> {
    match json {
        Json::Array(entries) => array(reader, entries),
        _ => entry(&reader.symbols, json),
    }
}

pub(super) fn array(reader: &mut Reader, entries: &[Json]) -> Result<Term, Cause> {
    Term::array(entries.iter().map(|json| entry(&reader.symbols, json)), &mut reader.draft)
}

/// Anything but an array.
pub(super) fn entry(symbols: &Symbols, json: &Json) -> Result<Term, Cause> {
    match json {
        Json::Bool(truth) => Ok(Term::integer(*truth)),
        Json::String(name) => symbols.look_up(name),
        Json::Number(number) => match (number.as_i64(), number.as_u64(), number.as_f64()) {
            (Some(integer), ..) => Ok(Term::integer(integer)),
            (_, Some(large), _) => Err(Cause::TooLarge(large.into())),
            (.., Some(float)) if float.abs() >= i64::MAX as f64 => {
                Err(Cause::Expected("a number that fits in 64 bits"))
            }
            _ => Err(Cause::Float),
        },
        _ => match json.get("set") {
            Some(ranges) => set(symbols, ranges),
            None => Err(Cause::syntax("an expression", &json.to_string())),
        },
    }
}

/// The union of a list of ranges, each a pair of bounds.
pub(super) fn set(symbols: &Symbols, ranges: &Json) -> Result<Term, Cause> {
    let malformed = || Cause::syntax("ranges such as `[[1, 3]]`", &ranges.to_string());
    let range = |range: &Json| match range.as_array().map(Vec::as_slice) {
        Some([low, high]) => Ok([entry(symbols, low)?.bound()?, entry(symbols, high)?.bound()?]),
        _ => Err(malformed()),
    };
    let ranges = ranges.as_array().ok_or_else(malformed)?;
    Ok(Term::set(&ranges.iter().map(range).collect::<Result<Vec<_>, _>>()?))
}

/// The name of an annotation, and its arguments.
pub(super) fn call(annotation: &Json) -> (&str, &[Json]) {
    let name = annotation.as_str().or(annotation["id"].as_str());
    (name.unwrap_or(""), annotation["args"].as_array().map_or(&[], Vec::as_slice))
}
