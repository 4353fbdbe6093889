//! Writes a puzzle as keys and values alone, so that a header can put it in a table of its own.

use crate::rule_file::{VERSION, run};
use crate::{Record, Symbols};
use arcwise_sudoku::{Argument, Cell, Rule, Shape};

/// Makes the record after it a further puzzle of the same file.
pub(crate) const SEPARATOR: &[u8] = b"\n[[puzzle]]\n";

/// Appends a record, without a final newline. A solution takes the place of the givens.
pub(crate) fn write(out: &mut Vec<u8>, record: &Record<'_>) -> Result<(), String> {
    let mut lines = Vec::from_iter(record.verdict.map(|verdict| format!("# {verdict}")));
    if let Some(board) = record.solution_board().or(record.puzzle) {
        let (rules, shape) = (board.rules, board.rules.shape());
        if let Some(name) = rules.constraint_names().first() {
            return Err(format!("the rule {name:?} is Rust code"));
        }
        lines.push(format!("version = {VERSION}\nsize = {}", shape.size()));
        if Shape::new(shape.size()) != Ok(shape) {
            lines.push(format!("box = \"{}x{}\"", shape.box_rows(), shape.box_columns()));
        }
        let names = rules.whole_grid_names();
        if !names.is_empty() {
            lines.push(format!("rules = {}", list(names.iter().map(|name| quoted(name)))));
        }
        let listed = listed_symbols(board.symbols, shape);
        let symbols = if listed.is_some() { board.symbols } else { Symbols::standard() };
        lines.extend(listed.map(|listed| format!("symbols = {}", quoted(&listed))));
        lines.push(format!("grid = {}", quoted(&grid(board.givens.bytes(), symbols, shape))));
        for (var, values) in board.givens.domains() {
            let values = list(values.iter().map(|value| value.to_string()));
            lines.push(format!("candidates.{} = {values}", shape.cell(*var)));
        }
        let constraints = rules.added()[names.len()..].iter();
        let constraints: String =
            constraints.map(|rule| format!("  {},\n", constraint(rule))).collect();
        if !constraints.is_empty() {
            lines.push(format!("constraint = [\n{constraints}]"));
        }
    }
    out.extend_from_slice(lines.join("\n").as_bytes());
    Ok(())
}

/// The value of the key `symbols`, if they are not the default and it would read back the same.
fn listed_symbols(symbols: &Symbols, shape: Shape) -> Option<String> {
    let values: Vec<u8> = (1..=shape.size() as u8).collect();
    let listed = row(&values, symbols, shape);
    let is_standard = listed == row(&values, Symbols::standard(), shape);
    let reads_back = listed.parse().is_ok_and(|read: Symbols| row(&values, &read, shape) == listed);
    (!is_standard && reads_back).then_some(listed)
}

fn grid(cells: &[u8], symbols: &Symbols, shape: Shape) -> String {
    cells.chunks(shape.size()).map(|cells| row(cells, symbols, shape) + "\n").collect()
}

fn row(cells: &[u8], symbols: &Symbols, shape: Shape) -> String {
    let gap = if symbols.are_numbers(shape.size()) { " " } else { "" };
    cells.iter().map(|&value| symbols.text(value, shape.size())).collect::<Vec<_>>().join(gap)
}

fn constraint(rule: &Rule) -> String {
    let mut entries = vec![format!("type = {}", quoted(rule.kind().name()))];
    for field in rule.kind().fields() {
        let value = match rule.argument(field.name()) {
            Some(Argument::Number(number)) => number.to_string(),
            Some(Argument::Numbers(numbers)) => list(numbers.iter().map(i64::to_string)),
            Some(Argument::Cells(cells)) => cell_list(cells),
            Some(Argument::Sets(sets)) => list(sets.iter().map(|cells| cell_list(cells))),
            Some(Argument::Text(text)) => quoted(text),
            _ => continue,
        };
        entries.push(format!("{} = {value}", field.name()));
    }
    format!("{{ {} }}", entries.join(", "))
}

fn cell_list(cells: &[Cell]) -> String {
    match *cells {
        [first, _, _, .., last] if run(first, last).is_some_and(|run| run == cells) => {
            format!("[\"{first}-{last}\"]")
        }
        _ => list(cells.iter().map(|cell| format!("\"{cell}\""))),
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

fn quoted(text: &str) -> String {
    toml_writer::ToTomlValue::to_toml_value(text)
}
