//! Reads a FlatZinc file, as text or as JSON, into a draft.

mod infinity;
mod json;
mod reader;
mod search;
mod symbols;
mod term;
mod text;

use crate::ParseError;
use crate::draft::Draft;

pub(crate) fn read(source: &str) -> Result<Draft, ParseError> {
    let source = source.trim_start_matches('\u{feff}');
    // No item of the text form starts with a brace.
    if source.trim_start().starts_with('{') { json::read(source) } else { text::read(source) }
}
