//! Reads each form of variant puzzle, and compares it with the same puzzle in TOML.

mod fpuzzles;
mod ipuz;
mod iss;
mod toml;

use crate::parse_puzzle;
use arcwise_sudoku::Puzzle;

/// A puzzle of `size` rows from the rest of its TOML. Each of `constraints` is an inline table
/// without its braces, and with its type first.
fn expected(size: usize, keys: &str, constraints: &[&str]) -> Puzzle {
    let tables = constraints.iter().map(|constraint| format!("{{ type = {constraint} }},"));
    let text = format!("size = {size}\n{keys}\nconstraint = [{}]", String::from_iter(tables));
    parse_puzzle(&text).unwrap_or_else(|error| panic!("{text}: {error}"))
}
