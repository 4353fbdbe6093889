//! What a chunk holds, once it is read.

use crate::grid::Grid;
use crate::options::Settings;
use crate::{Block, Problem, Symbols};
use arcwise_sudoku::Rules;
use std::ops::Range;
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

/// Gathers puzzles into blocks.
pub(crate) struct Entries<'a> {
    settings: &'a Settings,
    list: Vec<Entry>,
    /// How many puzzles the next new block is likely to get.
    expected: usize,
}

impl<'a> Entries<'a> {
    pub(crate) fn new(settings: &'a Settings) -> Self {
        Self { settings, list: Vec::new(), expected: 0 }
    }

    pub(crate) fn expect(&mut self, puzzles: usize) {
        self.expected = puzzles;
    }

    /// Adds some puzzles of `source`, which is not copied if they are all of it.
    pub(crate) fn push_part(&mut self, source: Arc<Block>, range: Range<usize>) {
        if range.len() == source.len() && !self.ends_in(source.rules(), source.symbols()) {
            return self.push(Entry::Puzzles(Arc::unwrap_or_clone(source)));
        }
        self.block(source.rules(), source.symbols()).extend_from(&source, range);
    }

    fn ends_in(&self, rules: &Arc<Rules>, symbols: &Symbols) -> bool {
        let suits = |block: &Block| Arc::ptr_eq(block.rules(), rules) && block.symbols() == symbols;
        matches!(self.list.last(), Some(Entry::Puzzles(block)) if suits(block))
    }

    pub(crate) fn push(&mut self, entry: Entry) {
        self.list.push(entry);
    }

    pub(crate) fn push_grid(&mut self, line: u64, grid: Grid) {
        match grid.rules.as_ref().map_or_else(|| self.settings.rules(grid.size), Ok) {
            Ok(rules) => {
                let block = self.block(rules, &grid.symbols);
                block.push(line, &grid.cells);
                block.annotate_last(grid.candidates, grid.solution, grid.about);
                block.keep_with_last(grid.kept);
            }
            Err(cause) => {
                let mut problem = Problem::new(line, cause);
                problem.kept = grid.kept;
                self.push(Entry::Invalid(problem));
            }
        }
    }

    /// The block that a puzzle with these rules and symbols must be pushed to.
    pub(crate) fn block(&mut self, rules: &Arc<Rules>, symbols: &Symbols) -> &mut Block {
        if !self.ends_in(rules, symbols) {
            let mut block = Block::new(rules.clone(), symbols.clone());
            block.reserve(std::mem::take(&mut self.expected));
            self.list.push(Entry::Puzzles(block));
        }
        match self.list.last_mut() {
            Some(Entry::Puzzles(block)) => block,
            _ => unreachable!("the last entry was just made a block"),
        }
    }

    pub(crate) fn into_list(self) -> Vec<Entry> {
        self.list
    }
}
