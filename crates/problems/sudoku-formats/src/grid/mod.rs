//! From cells as they were written to their values. Every form ends up here.

mod alphabet;
mod mark;

use crate::options::Settings;
use crate::{Kept, Symbols};
use arcwise_core::{Domain, Var};
use arcwise_sudoku::{About, Cell, Puzzle, Rules, Shape};
pub(crate) use mark::{MINUS_ONE, Mark, is_blank, is_plain_cell, is_scalar_type};
use std::sync::Arc;

/// Beside blanks, fewer lists than this are taken for slips, such as a space left out.
const FEWEST_CANDIDATE_LISTS: usize = 3;

/// The values of a grid, all within its size.
pub(crate) struct Grid {
    pub(crate) size: usize,
    /// The rules that came with it, those of the options included.
    pub(crate) rules: Option<Arc<Rules>>,
    pub(crate) symbols: Symbols,
    pub(crate) cells: Vec<u8>,
    pub(crate) candidates: Vec<(Var, Domain)>,
    pub(crate) solution: Option<Vec<u8>>,
    pub(crate) about: Option<Box<About>>,
    pub(crate) kept: Kept,
}

impl Grid {
    pub(crate) fn new(size: usize, symbols: Symbols) -> Self {
        let cells = Vec::with_capacity(size * size);
        Self {
            size,
            rules: None,
            symbols,
            cells,
            candidates: Vec::new(),
            solution: None,
            about: None,
            kept: Kept::default(),
        }
    }

    pub(crate) fn with_rules(puzzle: &Puzzle, symbols: Symbols) -> Self {
        Self {
            rules: Some(puzzle.rules().clone()),
            cells: puzzle.cells().to_vec(),
            candidates: puzzle.givens().domains().to_vec(),
            about: (puzzle.about() != About::NONE).then(|| Box::new(puzzle.about().clone())),
            ..Self::new(puzzle.rules().shape().size(), symbols)
        }
    }

    /// Whether it is these cells and this solution in the default symbols, and nothing else.
    pub(crate) fn is_classic(&self, cells: &[u8], solution: Option<&[u8]>) -> bool {
        let has_more = self.rules.is_some() || self.about.is_some() || !self.candidates.is_empty();
        !has_more
            && self.symbols == Symbols::default()
            && (&self.cells[..], self.solution.as_deref()) == (cells, solution)
    }

    /// Adds a cell that may hold any of `values`, which are distinct.
    fn push_candidates(&mut self, values: &[u8]) {
        if values.len() != 1 && values.len() != self.size {
            let domain = values.iter().map(|&value| i64::from(value)).collect();
            self.candidates.push((Var::new(self.cells.len()), domain));
        }
        self.cells.push(if let [given] = values { *given } else { 0 });
    }

    /// Sets the solution, or says why `solution` cannot be one.
    pub(crate) fn set_solution(&mut self, solution: Result<Self, String>) -> Result<(), String> {
        let ignored = |cause| format!("the solution beside this puzzle is ignored: {cause}");
        let solution = solution.map_err(ignored)?;
        if (solution.size, &solution.symbols) != (self.size, &self.symbols) {
            return Err(ignored("it has another size or other symbols".into()));
        }
        self.solution = Some(solution.cells);
        Ok(())
    }
}

/// Decodes the grids of one input. It remembers the last, since a sparse grid may not show which
/// symbols its file uses.
#[derive(Clone)]
pub(crate) struct Decoder {
    settings: Arc<Settings>,
    last: Option<(usize, Symbols)>,
    /// What is kept of the last object that held no puzzle, for the record that says so.
    pub(crate) unclaimed: Kept,
}

impl Decoder {
    pub(crate) fn new(settings: Arc<Settings>) -> Self {
        Self { settings, last: None, unclaimed: Kept::default() }
    }

    pub(crate) fn settings(&self) -> &Arc<Settings> {
        &self.settings
    }

    pub(crate) fn last_size(&self) -> Option<usize> {
        self.last.as_ref().map(|last| last.0)
    }

    /// Whether more 9x9 grids in digits would leave it as it is.
    pub(crate) fn allows_series(&self) -> bool {
        self.last == Some((9, Symbols::default())) && self.settings.plain_rules().is_some()
    }

    /// Decodes the cells of a grid that was written as one run, which may be pencilmark slots.
    pub(crate) fn flat(&mut self, marks: &[Mark]) -> Result<Grid, String> {
        let options = &self.settings.options;
        let size = marks.len().isqrt();
        if options.fixed_size() != Some(size)
            && let Some(grid) = slots(marks)
        {
            return Ok(grid);
        }
        let had_classic = self.last_size() == Some(9) && options.fixed_size().is_none();
        let shortened =
            (17..81).contains(&marks.len()) && mark::is_number_without_leading_zero(marks);
        // A list of 9x9 puzzles has some that start with seventeen blanks, which leaves 64 digits.
        let lost_zeros = shortened
            && size == 8
            && had_classic
            && marks.contains(&Mark::Single('0'))
            && self
                .clone()
                .square(marks)
                .is_ok_and(|grid| self.settings.has_clash(size, &grid.cells));
        let grid = if size * size != marks.len() || size < Shape::MIN_SIZE || lost_zeros {
            let wanted = options.fixed_size().or(self.last_size().filter(|&last| last != size));
            Err(wrong_length(marks.len(), wanted))
        } else {
            self.square(marks)
        };
        grid.map_err(|cause| match shortened && marks.len() > 49 {
            true => cause + "; a spreadsheet may have dropped its leading zeros (store the column as text)",
            false => cause,
        })
    }

    /// Decodes a square number of cells.
    pub(crate) fn square(&mut self, marks: &[Mark]) -> Result<Grid, String> {
        let size = marks.len().isqrt();
        self.settings.options.shape(size)?;
        let symbols = match &self.settings.options.symbols {
            Some(symbols) => symbols.clone(),
            None => {
                let last = self.last.as_ref().filter(|last| last.0 == size);
                alphabet::detect(marks, size, last.map(|last| &last.1))?
            }
        };
        let grid = values(marks, Grid::new(size, symbols))?;
        self.last = Some((size, grid.symbols.clone()));
        Ok(grid)
    }
}

/// Whether so many cells make a square.
pub(crate) fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

fn wrong_length(found: usize, size: Option<usize>) -> String {
    let distance = |size: &usize| found.abs_diff(size * size);
    let nearest = [9, 16, 25, 36, 49, 4, 6].into_iter().min_by_key(distance);
    match size.or(nearest) {
        Some(size) if found <= Shape::MAX_SIZE.pow(2) + Shape::MAX_SIZE => {
            format!("{found} cells, but a {size}x{size} puzzle has {}", size.saturating_mul(size))
        }
        _ => format!("{found} cells, but the largest grid is {0}x{0}", Shape::MAX_SIZE),
    }
}

/// Reads 729 characters as pencilmarks, if each digit sits in its own slot of nine.
fn slots(marks: &[Mark]) -> Option<Grid> {
    if marks.len() != 729 || marks.iter().all(Mark::is_blank) {
        return None;
    }
    let mut grid = Grid::new(9, Symbols::default());
    for cell in marks.chunks(9) {
        let mut values = Vec::new();
        for (value, mark) in (1..).zip(cell).filter(|(_, mark)| !mark.is_blank()) {
            values.push((*mark == Mark::Single(char::from(b'0' + value))).then_some(value)?);
        }
        grid.push_candidates(&values);
    }
    Some(grid)
}

fn values(marks: &[Mark], mut grid: Grid) -> Result<Grid, String> {
    let (size, symbols) = (grid.size, grid.symbols.clone());
    let within = |value: &u8| usize::from(*value) <= size;
    let symbol = |symbol: char| symbols.value(symbol).filter(within);
    let in_numbers = size > 9 && !marks.iter().any(Mark::is_letter);
    let word = |word: &str| match word.parse::<char>() {
        Ok(single) => symbol(single),
        Err(_) => word.parse().ok().filter(|value| in_numbers && *value > 0 && within(value)),
    };
    let is_bare_list =
        |mark: &&Mark| matches!(mark, Mark::Word(text) if !text.contains('/') && !mark.is_blank());
    let takes_lists = !in_numbers
        && (!marks.iter().any(Mark::is_blank)
            || marks.iter().filter(is_bare_list).count() >= FEWEST_CANDIDATE_LISTS);
    for (index, mark) in marks.iter().enumerate() {
        if let Mark::Single(single) = mark
            && let Some(value) = symbol(*single)
        {
            grid.cells.push(value);
            continue;
        }
        let listed: Option<Vec<u8>> = match mark {
            _ if mark.is_blank() => {
                grid.cells.push(0);
                continue;
            }
            Mark::Word(text) if text.contains('/') => {
                text.split_terminator('/').filter(|part| !part.is_empty()).map(word).collect()
            }
            Mark::Word(text) if takes_lists => text.chars().map(symbol).collect(),
            Mark::Word(text) => word(text).map(|value| vec![value]),
            _ => None,
        };
        let distinct =
            |values: &Vec<u8>| (1..values.len()).all(|at| !values[..at].contains(&values[at]));
        let Some(listed) = listed.filter(distinct) else {
            let cell = Cell::new(index / size, index % size);
            let hint = if mark.is_letter() { " (for other symbols, use --symbols)" } else { "" };
            return Err(format!(
                "{cell} holds {mark}, which is no value of a {size}x{size} grid{hint}"
            ));
        };
        grid.push_candidates(&listed);
    }
    Ok(grid)
}
