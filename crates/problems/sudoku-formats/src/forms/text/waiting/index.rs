//! The index that pandas puts before the cells of each puzzle, where no header announces it.

use crate::forms::text::split::split_cells;
use crate::grid::{Decoder, Mark, is_square};
use arcwise_sudoku::Shape;

pub(super) const GUESSED: &str =
    "this line has a field more than a puzzle has cells, so its first is taken for an index";

/// The cells after `index`, if the line is that and a field for each cell of a puzzle.
pub(super) fn cells_after(index: char, text: &str) -> Option<Vec<Mark>> {
    let rest = text.trim_start().strip_prefix(index)?;
    let is_field = rest.starts_with([',', ';', '\t', ' ']) && rest.len() > Shape::MAX_SIZE;
    let marks = is_field.then(|| split_cells(text).marks)?;
    let cells = marks.get(1..).filter(|cells| cells.len() > Shape::MAX_SIZE + 1)?;
    let is_whole = is_square(cells.len()) || cells.len() == 2 * 81;
    let is_apart =
        rest.len() >= cells.len() + cells.iter().filter(|cell| **cell != Mark::Empty).count();
    // A separator at the end of the line makes a field more too.
    let has_empty_end = cells.iter().position(|cell| *cell == Mark::Empty) == Some(cells.len() - 1);
    (is_whole && is_apart && !has_empty_end).then(|| cells.to_vec())
}

/// The line without its first field, if by its givens that is an index and not a cell too many.
pub(super) fn without_likely<'a>(text: &'a str, decoder: &Decoder) -> Option<&'a str> {
    let grid = decoder.clone().flat(&cells_after('0', text)?).ok()?;
    text.trim_start().get(2..).filter(|_| !decoder.settings().has_clash(grid.size, &grid.cells))
}
