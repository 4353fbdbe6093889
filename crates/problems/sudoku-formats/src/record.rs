//! One item of output: a puzzle, and what became of it.

use crate::{Block, Symbols};
use arcwise_core::{Givens, Var};
use arcwise_sudoku::{About, Candidates, Puzzle, Rules};
use std::sync::Arc;

/// A puzzle to write, alone or with its solution or a verdict. It borrows, and is free to make.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub(crate) puzzle: Option<Board<'a>>,
    pub(crate) solution: Option<&'a [u8]>,
    pub(crate) candidates: Option<&'a Candidates>,
    pub(crate) verdict: Option<&'a str>,
    pub(crate) about: &'a About,
    pub(crate) has_caption: bool,
}

/// Cells, with what it takes to write them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Board<'a> {
    pub(crate) rules: &'a Arc<Rules>,
    pub(crate) symbols: &'a Symbols,
    pub(crate) givens: Givens<'a>,
}

impl<'a> Record<'a> {
    /// A puzzle of a block, in the symbols that it was read in.
    #[inline]
    pub fn new(block: &'a Block, index: usize) -> Self {
        Self::on(
            Board { rules: block.rules(), symbols: block.symbols(), givens: block.givens(index) },
            block.about(index),
        )
    }

    /// A puzzle, in the default symbols.
    pub fn of(puzzle: &'a Puzzle) -> Self {
        Self::on(
            Board { rules: puzzle.rules(), symbols: Symbols::standard(), givens: puzzle.givens() },
            puzzle.about(),
        )
    }

    #[inline]
    fn on(puzzle: Board<'a>, about: &'a About) -> Self {
        let puzzle = Board { symbols: puzzle.symbols.on(puzzle.rules.shape()), ..puzzle };
        Self {
            puzzle: Some(puzzle),
            solution: None,
            candidates: None,
            verdict: None,
            about,
            has_caption: true,
        }
    }

    /// The stand-in for a record that could not be read.
    pub fn invalid() -> Self {
        Self {
            puzzle: None,
            solution: None,
            candidates: None,
            verdict: Some("invalid"),
            about: About::NONE,
            has_caption: true,
        }
    }

    /// The same puzzle with its solution: the cells, row by row, and perhaps then the values of
    /// the extra variables.
    #[inline]
    pub fn solved(self, solution: &'a [u8]) -> Self {
        Self { solution: Some(solution), verdict: None, ..self }
    }

    /// The same record, whose picture has no title, legend or prose.
    #[doc(hidden)]
    pub fn without_caption(self) -> Self {
        Self { about: About::NONE, has_caption: false, ..self }
    }

    /// The same puzzle with the candidates of its cells, in place of a solution.
    #[doc(hidden)]
    pub fn with_candidates(self, found: &'a Candidates) -> Self {
        let verdict = crate::candidates::verdict(found);
        Self { solution: None, candidates: Some(found), verdict, ..self }
    }

    /// The same puzzle with a word in place of its solution: `unsolvable` or `timeout`.
    pub fn with_verdict(self, verdict: &'a str) -> Self {
        Self { solution: None, verdict: Some(verdict), ..self }
    }

    #[inline]
    pub(crate) fn solution_board(&self) -> Option<Board<'a>> {
        Some(Board { givens: Givens::from_bytes(self.split_solution()?.0), ..self.puzzle? })
    }

    /// The solution's cells, and the extra variables if it has them.
    #[inline]
    pub(crate) fn split_solution(&self) -> Option<(&'a [u8], &'a [u8])> {
        let (solution, count) = (self.solution?, self.puzzle?.givens.bytes().len());
        Some(solution.split_at(count.min(solution.len())))
    }

    /// What [`write_answer`](Self::write_answer) would write, if that is 81 plain cells.
    #[inline]
    pub(crate) fn classic_answer(&self) -> Option<&'a [u8; 81]> {
        let puzzle =
            self.puzzle.as_ref().filter(|_| self.verdict.is_none() && self.candidates.is_none())?;
        let givens = self.split_solution().map_or(puzzle.givens, |it| Givens::from_bytes(it.0));
        Board { givens, ..*puzzle }.classic_cells()
    }

    /// For formats that hold one thing: the verdict, or else the solution, or else the puzzle.
    #[inline]
    pub(crate) fn write_answer(&self, out: &mut Vec<u8>, write: impl Fn(&mut Vec<u8>, &Board<'_>)) {
        if let Some(verdict) = self.verdict {
            out.extend_from_slice(verdict.as_bytes());
        } else if let Some(board) = self.solution_board().or(self.puzzle) {
            write(out, &board);
        }
    }
}

impl<'a> Board<'a> {
    /// The cells of a 9x9 grid in the default symbols, with no pencilmarks.
    #[inline]
    pub(crate) fn classic_cells(&self) -> Option<&'a [u8; 81]> {
        let is_plain = self.givens.domains().is_empty() && self.symbols.count().is_none();
        self.givens.bytes().try_into().ok().filter(|_| is_plain && self.size() <= 9)
    }

    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.rules.shape().size()
    }

    /// Whether its pencilmarks can be written as nine slots a cell.
    pub(crate) fn has_slots(&self) -> bool {
        self.rules.shape().is_standard() && self.size() == 9 && self.symbols.count().is_none()
    }

    /// The values left to a cell that has pencilmarks.
    pub(crate) fn candidates(&self, index: usize) -> Option<Vec<u8>> {
        let domains = self.givens.domains();
        let found = domains.binary_search_by_key(&Var::new(index), |entry| entry.0).ok()?;
        let given = self.givens.bytes()[index];
        let values = domains[found].1.iter().map(|value| value as u8);
        Some(values.filter(|&value| given == 0 || given == value).collect())
    }

    /// The values left to a cell that has pencilmarks or a given, as users know them.
    pub(crate) fn clue(&self, index: usize) -> Option<Vec<i64>> {
        let given = Some(self.givens.bytes()[index]).filter(|&held| held != 0);
        let held = self.candidates(index).or(given.map(|held| vec![held]))?;
        Some(held.into_iter().map(|held| self.rules.shape().number(held.into())).collect())
    }

    /// Appends a cell: its symbol, `blank`, or its candidates with `/` between them.
    pub(crate) fn push_cell(&self, out: &mut Vec<u8>, index: usize, blank: u8) {
        match (self.candidates(index), self.givens.bytes()[index]) {
            (None, 0) => out.push(blank),
            (None, value) => self.symbols.push(out, value, self.size()),
            (Some(values), _) if values.is_empty() => out.push(b'/'),
            (Some(values), _) => {
                for value in values {
                    self.symbols.push(out, value, self.size());
                    out.push(b'/');
                }
                out.pop();
            }
        }
    }
}
