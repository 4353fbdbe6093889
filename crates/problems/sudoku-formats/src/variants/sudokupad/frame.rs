//! Where the grid lies on SudokuPad's board, which may have cells around it for clues.

use crate::variants::draft::Draft;
use crate::variants::json::{is_blank, list, number, optional_list, text, wrong};
use crate::variants::shape::shape_of;
use arcwise_sudoku::{Cell, Shape};
use itertools::Itertools;
use serde_json::Value;

pub(super) struct Frame<'a> {
    pub(super) shape: Shape,
    /// The cell of the board that is r1c1.
    origin: Cell,
    board: Vec<&'a [Value]>,
    /// In the cells of the board.
    regions: Vec<Vec<Cell>>,
}

impl<'a> Frame<'a> {
    pub(super) fn of(puzzle: &'a Value, metadata: &Value) -> Result<Self, String> {
        let rows = list(&puzzle["cells"], "rows")?.iter().map(|row| list(row, "cells"));
        let board: Vec<&[Value]> = rows.try_collect()?;
        let regions = optional_list(&puzzle["regions"], "regions")?.iter().map(places);
        let regions: Vec<Option<Vec<Cell>>> = regions.try_collect()?;
        let regions = regions.into_iter().flatten().filter(|cells| !cells.is_empty()).collect_vec();

        let whole = [board.len(), board.iter().map(|row| row.len()).max().unwrap_or_default()];
        let (origin, [rows, columns]) = inner_square(&regions).unwrap_or((Cell::new(0, 0), whole));
        // SudokuMaker sets the flag on any custom grid, and gives the rows as hidden cages.
        let has_lines = is_blank(&metadata["norowcol"]);
        let largest_region = regions.iter().map(Vec::len).filter(|&it| it < rows * columns).max();
        let count = match largest_region {
            Some(cells) if !has_lines => cells,
            cells => rows.max(columns).max(cells.unwrap_or_default()),
        };
        // The board does not say what the values are, but a solution shows them.
        let digits = text(&metadata["solution"]);
        let digits = digits.chars().map(|digit| digit.to_digit(10).map(i64::from));
        let digits: Option<Vec<i64>> = digits.collect();
        let digits = digits.filter(|all| all.len() == rows * columns);
        let has_zero = board.iter().copied().flatten().any(|cell| number(&cell["value"]) == Ok(0));
        let values = match digits.and_then(|all| all.into_iter().minmax().into_option()) {
            Some((least, most)) if most - least + 1 >= count as i64 => least.min(1)..=most,
            _ if has_zero => 0..=count as i64 - 1,
            _ => 1..=count as i64,
        };
        Ok(Self { shape: shape_of(rows, columns, values, has_lines)?, origin, board, regions })
    }

    fn inside(&self, place: Cell) -> Option<Cell> {
        let row = place.row.checked_sub(self.origin.row)?;
        let cell = Cell::new(row, place.column.checked_sub(self.origin.column)?);
        self.shape.contains(cell).then_some(cell)
    }

    /// The cells of a list of places, if all are in the grid.
    pub(super) fn cells(&self, value: &Value) -> Result<Option<Vec<Cell>>, String> {
        Ok(places(value)?.and_then(|all| all.into_iter().map(|it| self.inside(it)).collect()))
    }

    /// Returns whether there are digits outside the grid too.
    pub(super) fn add_givens(&self, draft: &mut Draft) -> Result<bool, String> {
        let mut has_others = false;
        for (row, cells) in self.board.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate().filter(|it| !is_blank(&it.1["value"])) {
                match self.inside(Cell::new(row, column)) {
                    Some(place) => draft.clues.push((place, vec![number(&cell["value"])?])),
                    None => has_others = true,
                }
            }
        }
        Ok(has_others)
    }

    pub(super) fn add_regions(&self, draft: &mut Draft) -> Result<(), String> {
        let cells = |all: &Vec<Cell>| all.iter().map(|&it| self.inside(it)).collect();
        let regions: Option<Vec<Vec<Cell>>> = self.regions.iter().map(cells).collect();
        let mut regions = regions.ok_or("a region reaches outside the grid")?;
        // One that holds every cell only draws the border.
        regions.retain(|cells| cells.len() < self.shape.cell_count());
        if regions.iter().flatten().all_unique() {
            return draft.set_regions(regions);
        }
        draft.set_regions(Vec::new())?;
        regions.iter().try_for_each(|cells| draft.add_on("extra-region", cells))
    }
}

/// The corner and the sides of the square that the regions fill, if they fill one as a sudoku's do.
fn inner_square(regions: &[Vec<Cell>]) -> Option<(Cell, [usize; 2])> {
    let span = |of: fn(&Cell) -> usize| regions.iter().flatten().map(of).minmax().into_option();
    let ((top, bottom), (left, right)) = (span(|cell| cell.row)?, span(|cell| cell.column)?);
    let side = regions.len();
    let fills = [bottom - top, right - left] == [side - 1; 2]
        && regions.iter().all(|cells| cells.len() == side);
    fills.then_some((Cell::new(top, left), [side; 2]))
}

/// A list of `[row, column]`, unless one is above or left of the board.
fn places(value: &Value) -> Result<Option<Vec<Cell>>, String> {
    let place = |value: &Value| match list(value, "coordinates")? {
        [row, column] => {
            let [row, column] = [number(row)?, number(column)?].map(|it| u16::try_from(it).ok());
            Ok(row.zip(column).map(|(row, column)| Cell::new(row.into(), column.into())))
        }
        _ => Err(wrong(value, "a row and a column")),
    };
    // In the shorthand, an empty list reads as one that holds `{}`.
    let places = optional_list(value, "cells")?.iter().filter(|place| !place.is_object());
    places.map(place).collect()
}
