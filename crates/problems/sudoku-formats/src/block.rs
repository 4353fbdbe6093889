//! Consecutive puzzles with the same rules, stored flat.

use crate::{Kept, Problem, Symbols};
use arcwise_core::{Domain, Givens, Var};
use arcwise_sudoku::{About, Puzzle, Rules};
use std::ops::Range;
use std::sync::Arc;

/// Consecutive puzzles with the same rules and symbols.
///
/// As with a slice, an index or range past [`len`](Self::len) panics.
#[derive(Clone, Debug)]
pub struct Block {
    rules: Arc<Rules>,
    symbols: Symbols,
    cell_count: usize,
    lines: Vec<u64>,
    cells: Vec<u8>,
    // These stop at the last puzzle that has any, so a plain list pays nothing for them.
    candidates: Vec<Vec<(Var, Domain)>>,
    solutions: Solutions,
    abouts: Vec<About>,
    kept: Vec<Kept>,
}

/// The solutions of the first puzzles, end to end. One that is missing is empty.
#[derive(Clone, Debug, Default)]
struct Solutions {
    cells: Vec<u8>,
    ends: Vec<usize>,
}

impl Solutions {
    fn set(&mut self, index: usize, solution: &[u8]) {
        self.ends.resize(index, self.cells.len());
        self.cells.extend_from_slice(solution);
        self.ends.push(self.cells.len());
    }

    fn get(&self, index: usize) -> Option<&[u8]> {
        let end = *self.ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        (start < end).then(|| &self.cells[start..end])
    }
}

impl Block {
    pub(crate) fn new(rules: Arc<Rules>, symbols: Symbols) -> Self {
        let cell_count = rules.shape().cell_count();
        let (lines, cells, candidates, solutions, abouts, kept) = Default::default();
        Self { rules, symbols, cell_count, lines, cells, candidates, solutions, abouts, kept }
    }

    /// Adds puzzles from consecutive lines. `fill` gets room for `most`, and says how many it
    /// wrote, which is returned.
    pub(crate) fn extend(
        &mut self,
        first_line: u64,
        most: usize,
        fill: impl FnOnce(&mut [u8]) -> usize,
    ) -> usize {
        let start = self.cells.len();
        self.cells.resize(start + most * self.cell_count, 0);
        let count = fill(&mut self.cells[start..]);
        self.cells.truncate(start + count * self.cell_count);
        self.lines.extend(first_line..first_line + count as u64);
        count
    }

    /// Adds a puzzle whose cells are known to fit the rules' shape.
    #[inline]
    pub(crate) fn push(&mut self, line: u64, cells: &[u8]) {
        self.lines.push(line);
        self.cells.extend_from_slice(cells);
    }

    /// Gives the last puzzle its solution.
    #[inline]
    pub(crate) fn solve_last(&mut self, solution: &[u8]) {
        if self.solutions.cells.is_empty() {
            self.solutions.cells.reserve(self.cells.capacity());
        }
        self.solutions.set(self.len() - 1, solution);
    }

    /// Makes room for `puzzles` more.
    pub(crate) fn reserve(&mut self, puzzles: usize) {
        self.lines.reserve(puzzles);
        self.cells.reserve(puzzles * self.cell_count);
    }

    /// Puts each puzzle `lines` further down.
    pub(crate) fn move_down(&mut self, lines: u64) {
        self.lines.iter_mut().for_each(|line| *line += lines);
    }

    /// Adds some puzzles of `source`, which has the same rules and symbols.
    pub(crate) fn extend_from(&mut self, source: &Self, range: Range<usize>) {
        fn add<T: Clone + Default>(
            list: &mut Vec<T>,
            at: usize,
            source: &[T],
            range: &Range<usize>,
        ) {
            if range.start < source.len() {
                list.resize(at, T::default());
                list.extend_from_slice(&source[range.start..range.end.min(source.len())]);
            }
        }
        let (at, cells) = (self.len(), range.start * self.cell_count..range.end * self.cell_count);
        self.lines.extend_from_slice(&source.lines[range.clone()]);
        self.cells.extend_from_slice(&source.cells[cells]);
        add(&mut self.candidates, at, &source.candidates, &range);
        add(&mut self.abouts, at, &source.abouts, &range);
        add(&mut self.kept, at, &source.kept, &range);
        for (at, index) in (at..).zip(range.start..range.end.min(source.solutions.ends.len())) {
            self.solutions.set(at, source.solution(index).unwrap_or_default());
        }
    }

    /// Gives the last puzzle its pencilmarks, in order of cell, its solution and its title.
    pub(crate) fn annotate_last(
        &mut self,
        candidates: Vec<(Var, Domain)>,
        solution: Option<Vec<u8>>,
        about: Option<Box<About>>,
    ) {
        let last = self.len() - 1;
        if !candidates.is_empty() {
            self.candidates.resize(last, Vec::new());
            self.candidates.push(candidates);
        }
        if let Some(solution) = solution {
            self.solve_last(&solution);
        }
        if let Some(about) = about {
            self.abouts.resize(last, About::default());
            self.abouts.push(*about);
        }
    }

    pub(crate) fn keep_with_last(&mut self, kept: Kept) {
        if !kept.is_none() {
            self.kept.resize(self.len() - 1, Kept::default());
            self.kept.push(kept);
        }
    }

    /// A block with the same rules and symbols, and no puzzles.
    #[doc(hidden)]
    pub fn emptied(&self) -> Self {
        Self::new(self.rules.clone(), self.symbols.clone())
    }

    /// Adds a puzzle of `source` with other `givens` and another `solution`, which must fit the grid.
    #[doc(hidden)]
    pub fn push_changed(
        &mut self,
        (source, index): (&Self, usize),
        givens: Givens<'_>,
        solution: Option<Vec<u8>>,
    ) {
        self.push(source.line(index), givens.bytes());
        let about = source.abouts.get(index).cloned().map(Box::new);
        self.annotate_last(givens.domains().to_vec(), solution, about);
        self.keep_with_last(source.kept(index).clone());
    }

    /// The invalid record that a puzzle becomes for this `cause`.
    #[doc(hidden)]
    pub fn problem(&self, index: usize, cause: impl ToString) -> Problem {
        let mut problem = Problem::new(self.line(index), cause);
        problem.kept = self.kept(index).clone();
        problem
    }

    /// The columns that a puzzle keeps.
    #[doc(hidden)]
    pub fn kept(&self, index: usize) -> &Kept {
        self.kept.get(index).unwrap_or(Kept::NONE)
    }

    /// The number of puzzles.
    #[inline]
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether there is no puzzle.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The rules. Puzzles of one input that bring no rules of their own share one `Arc` a size.
    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The symbols that the puzzles were written in.
    #[inline]
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The line of the input on which a puzzle starts, from 1.
    #[inline]
    pub fn line(&self, index: usize) -> u64 {
        self.lines[index]
    }

    /// A puzzle's cells, row by row, with 0 for a blank.
    #[inline]
    pub fn cells(&self, index: usize) -> &[u8] {
        &self.cells[index * self.cell_count..][..self.cell_count]
    }

    /// A puzzle's cells and pencilmarks, as a searcher takes them.
    #[inline]
    pub fn givens(&self, index: usize) -> Givens<'_> {
        let candidates = self.candidates.get(index).map_or(&[][..], Vec::as_slice);
        Givens::from_bytes(self.cells(index)).with_domains(candidates)
    }

    /// A copy of one puzzle.
    pub fn puzzle(&self, index: usize) -> Puzzle {
        const CHECKED: &str = "the reader checked the puzzle against its shape";
        let givens = self.givens(index);
        let mut puzzle = Puzzle::new(self.rules.clone(), givens.bytes().to_vec()).expect(CHECKED);
        for (var, values) in givens.domains() {
            puzzle.restrict(self.rules.shape().cell(*var), values.clone()).expect(CHECKED);
        }
        puzzle.with_about(self.about(index).clone())
    }

    /// How the puzzles write the value that a cell holds as `value`.
    #[doc(hidden)]
    pub fn symbol(&self, value: u8) -> String {
        let shape = self.rules.shape();
        self.symbols().on(shape).text(value, shape.size())
    }

    /// A puzzle's title, author and rules in prose.
    #[inline]
    pub fn about(&self, index: usize) -> &About {
        self.abouts.get(index).unwrap_or(About::NONE)
    }

    /// The solution that the input gave beside a puzzle, unchecked.
    pub fn solution(&self, index: usize) -> Option<&[u8]> {
        self.solutions.get(index)
    }

    /// A copy of some of the puzzles.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut block = self.emptied();
        block.extend_from(self, range);
        block
    }
}
