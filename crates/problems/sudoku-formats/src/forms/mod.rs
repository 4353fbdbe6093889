//! One puzzle a line.

use crate::options::Settings;
use crate::{Block, Entry, Problem};
use std::sync::Arc;

pub(crate) struct Lines {
    pub(crate) settings: Arc<Settings>,
    pub(crate) first_line: u64,
    pub(crate) bytes: Vec<u8>,
}

impl Lines {
    pub(crate) fn parse(self) -> Vec<Entry> {
        let mut entries = Vec::new();
        let symbols = self.settings.options.symbols.clone().unwrap_or_default();
        for (line, text) in (self.first_line..).zip(String::from_utf8_lossy(&self.bytes).lines()) {
            let text = text.trim();
            if text.is_empty() || text.starts_with('#') {
                continue;
            }
            let cells: Vec<u8> = match text.contains(' ') {
                true => text.split(' ').map(|number| number.parse().unwrap_or(0)).collect(),
                false => text.chars().map(|symbol| symbols.value(symbol).unwrap_or(0)).collect(),
            };
            let size = cells.len().isqrt();
            let fits =
                size * size == cells.len() && cells.iter().all(|&value| usize::from(value) <= size);
            match (self.settings.rules(size), entries.last_mut()) {
                _ if !fits => entries.push(Entry::Invalid(Problem::new(
                    line,
                    format!("{} cells make no grid", cells.len()),
                ))),
                (Err(cause), _) => entries.push(Entry::Invalid(Problem::new(line, cause))),
                (Ok(rules), Some(Entry::Puzzles(block))) if Arc::ptr_eq(rules, block.rules()) => {
                    block.push(line, &cells)
                }
                (Ok(rules), _) => {
                    let mut block = Block::new(rules.clone(), symbols.clone());
                    block.reserve(1);
                    block.push(line, &cells);
                    entries.push(Entry::Puzzles(block));
                }
            }
        }
        entries
    }
}
