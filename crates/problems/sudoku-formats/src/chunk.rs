//! A piece of the input, on its way to a worker.

use crate::found::Found;
use crate::options::Settings;
use crate::{Block, Problem, Symbols};
use arcwise_sudoku::Rules;
use std::sync::Arc;

/// What a piece of the input holds, in order. The set is closed: a new form of input is read
/// into these, and a new fault is a [`Problem`].
#[derive(Clone, Debug)]
pub enum Entry {
    /// One or more puzzles.
    Puzzles(Block),
    /// A record that could not be read. It takes a puzzle's place in the output.
    Invalid(Problem),
    /// A doubt about the next puzzle. It takes no place in the output.
    Warning(Problem),
}

/// Whole records of the input, not all parsed yet.
pub struct Chunk {
    settings: Arc<Settings>,
    findings: Vec<Found>,
}

impl Chunk {
    pub(crate) fn new(settings: Arc<Settings>, findings: Vec<Found>) -> Self {
        Self { settings, findings }
    }

    /// Finishes the reading. Chunks may be parsed in any order, on any thread.
    pub fn parse(self) -> Vec<Entry> {
        let mut entries = Entries { settings: &self.settings, list: Vec::new() };
        self.findings.into_iter().for_each(|found| entries.add(found));
        entries.list
    }
}

/// Gathers findings into blocks.
pub(crate) struct Entries<'a> {
    settings: &'a Settings,
    list: Vec<Entry>,
}

impl Entries<'_> {
    pub(crate) fn add(&mut self, found: Found) {
        match found {
            Found::Grid(line, grid) => {
                match grid.rules.as_ref().map_or_else(|| self.settings.rules(grid.size), Ok) {
                    Ok(rules) => {
                        let block = self.block(rules, &grid.symbols);
                        block.push(line, &grid.cells);
                        block.annotate_last(grid.candidates, grid.solution);
                    }
                    Err(cause) => self.list.push(Entry::Invalid(Problem::new(line, cause))),
                }
            }
            Found::Invalid(problem) => self.list.push(Entry::Invalid(problem)),
            Found::Warning(problem) => self.list.push(Entry::Warning(problem)),
            Found::List(list) => list.parse(self),
        }
    }

    /// The block that a puzzle with these rules and symbols must be pushed to.
    pub(crate) fn block(&mut self, rules: &Arc<Rules>, symbols: &Symbols) -> &mut Block {
        let suits = |block: &Block| Arc::ptr_eq(block.rules(), rules) && block.symbols() == symbols;
        if !matches!(self.list.last(), Some(Entry::Puzzles(block)) if suits(block)) {
            self.list.push(Entry::Puzzles(Block::new(rules.clone(), symbols.clone())));
        }
        match self.list.last_mut() {
            Some(Entry::Puzzles(block)) => block,
            _ => unreachable!("the last entry was just made a block"),
        }
    }
}
