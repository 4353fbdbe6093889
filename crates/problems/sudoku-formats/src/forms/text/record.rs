//! What lines of text come to, before the cells are decoded.

use super::jigsaw;
use crate::found::{Findings, Found};
use crate::grid::{Decoder, Grid, Mark};
use arcwise_sudoku::Puzzle;

/// Something that takes a puzzle's place, or a doubt about the next such thing.
pub(super) enum Record {
    Cells(OneLine),
    /// The cells of a grid that was written as rows.
    Square(Vec<Mark>),
    /// A puzzle with rules of its own.
    Variant(Box<Puzzle>),
    Damaged(String),
    Warning(String),
}

/// Why rows make no grid.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fault {
    Miscounted,
    Unclear,
    Spaces,
}

impl Fault {
    /// The message, for a part of a run that has `rows` where it should have `meant`.
    pub(super) fn cause(self, (rows, meant): (usize, usize), size: usize) -> String {
        let rows =
            if rows.abs_diff(meant) == 1 && meant < size { size + rows - meant } else { rows };
        match self {
            Self::Miscounted if rows == 1 => lone_cells(size),
            Self::Miscounted => format!("{rows} rows of {size} cells, but a grid has as many rows as columns"),
            Self::Unclear => "it is unclear where this grid starts: mend any typo, remove the rows and columns that are not part of it, or write 0 for its blanks".into(),
            Self::Spaces => "spaces cannot stand for blanks without bars around them: write . or 0".into(),
        }
    }
}

pub(super) fn lone_cells(count: usize) -> String {
    format!("{count} cells are no puzzle, and no grid has them as a row")
}

/// How like a puzzle a grid is whose givens do not clash.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Merit {
    /// Under a fifth of its cells are given, which is fewer than 4 of 16, 8 of 36 or 17 of 81: too
    /// few for a classic puzzle with one solution.
    Sparse,
    Proper,
}

impl Record {
    /// `None`, unless it is a grid whose givens do not clash under the rules that it would have.
    pub(super) fn merit(&self, decoder: &mut Decoder) -> Option<Merit> {
        let Self::Square(marks) = self else { return None };
        let Grid { size, cells, .. } = decoder.square(marks).ok()?;
        let is_sparse = cells.iter().filter(|&&value| value > 0).count() * 5 < cells.len();
        let merit = if is_sparse { Merit::Sparse } else { Merit::Proper };
        (!decoder.settings().has_clash(size, &cells)).then_some(merit)
    }

    pub(super) fn read(self, line: u64, findings: &mut Findings) {
        match self {
            Self::Cells(cells) => cells.read(line, findings),
            Self::Square(marks) => {
                let grid = square(&marks, &mut findings.decoder);
                findings.record(line, grid);
            }
            Self::Variant(puzzle) => {
                findings.extend(Found::variant(line, Ok((*puzzle, Vec::new())), &findings.decoder));
            }
            Self::Damaged(cause) => findings.invalid(line, cause),
            Self::Warning(cause) => findings.warn(line, cause),
        }
    }
}

/// Decodes a grid, unless its rows are plainly something else.
fn square(marks: &[Mark], decoder: &mut Decoder) -> Result<Grid, String> {
    if jigsaw::is_layout(marks) {
        return Err(jigsaw::APART.into());
    }
    let grid = decoder.square(marks)?;
    let (size, settings) = (grid.size, decoder.settings());
    if size > 9
        && settings.options.fixed_size().is_none()
        && marks.iter().all(|mark| mark.is_blank() || matches!(mark, Mark::Single('1'..='9')))
        && grid.cells.iter().filter(|&&value| value > 0).count() > 3 * size
        && settings.has_clash(size, &grid.cells)
    {
        return Err(format!(
            "{size} lines of {size} cells use only 1 to 9: are they 9x9 puzzles cut short, or side by side?"
        ));
    }
    Ok(grid)
}

/// The cells of a puzzle on one line, and what stands beside them.
#[derive(Clone)]
pub(super) struct OneLine {
    pub(super) puzzle: Vec<Mark>,
    /// The cells of the solution, or why they are lost.
    pub(super) solution: Option<Result<Vec<Mark>, String>>,
    /// A label for each cell's region.
    pub(super) layout: Option<String>,
}

impl OneLine {
    pub(super) fn bare(puzzle: Vec<Mark>) -> Self {
        Self { puzzle, solution: None, layout: None }
    }

    /// Whether it is too long, and has too many givens, to be part of a title.
    pub(super) fn is_surely_cells(&self) -> bool {
        let givens = self.puzzle.iter().filter(|mark| matches!(mark, Mark::Single('1'..='9')));
        self.puzzle.len() >= 20 && givens.count() >= 4 && self.puzzle.iter().any(Mark::is_blank)
    }

    fn read(self, line: u64, findings: &mut Findings) {
        if jigsaw::is_layout(&self.puzzle) {
            return findings.invalid(line, jigsaw::APART);
        }
        // The solution goes first: it shows all the symbols, and the decoder remembers them.
        let solution = self.solution.map(|marks| findings.decoder.flat(&marks?));
        let mut grid = findings.decoder.flat(&self.puzzle);
        if let Some(layout) = &self.layout {
            let options = &findings.decoder.settings().options;
            grid = grid.and_then(|grid| jigsaw::with_layout(grid, layout, options));
        }
        if let (Ok(grid), Some(solution)) = (&mut grid, solution)
            && let Err(cause) = grid.set_solution(solution)
        {
            findings.warn(line, cause);
        }
        findings.record(line, grid);
    }
}
