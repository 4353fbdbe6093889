//! NumPy's `.npy` arrays. A puzzle's number stands in for its line.

mod layout;

use super::form::{Claim, Form, Step};
use crate::found::Findings;
use crate::grid::{Decoder, Grid, Mark};
use crate::input::{Buffer, NUMPY_ARRAY, Spool};
use crate::{ReadError, Symbols};
use arcwise_sudoku::Cell;
use layout::Layout;
use std::io::{Read, Seek, SeekFrom};

/// Cells that are read at a time: few enough for a chunk, and enough to be worth a seek each.
const STREAMED_CELLS: usize = 1 << 12;
const GATHERED_CELLS: usize = 1 << 18;

const CUT_SHORT: &str = "the NumPy array is cut short here";

pub(super) fn open(head: &[u8]) -> Claim {
    Claim::when(head.starts_with(NUMPY_ARRAY), Npy::default())
}

#[derive(Default)]
struct Npy {
    layout: Option<Layout>,
    puzzles_read: u64,
    /// All of an array that is saved column by column.
    spool: Spool,
}

impl Form for Npy {
    fn step(&mut self, buffer: &mut Buffer, findings: &mut Findings) -> Result<Step, ReadError> {
        let starved = |buffer: &Buffer, number| match buffer.has_ended() {
            true => Err(ReadError::refused(number, CUT_SHORT)),
            false => Ok(Step::NeedsInput),
        };
        let Some(layout) = &self.layout else {
            let header =
                layout::header_length(buffer.rest()).and_then(|length| buffer.rest().get(..length));
            let Some(header) = header else { return starved(buffer, 1) };
            let layout = Layout::parse(header, findings.decoder.settings().options.fixed_size());
            self.layout = Some(layout.map_err(|cause| ReadError::refused(1, cause))?);
            buffer.consume_binary(header.len());
            return Ok(Step::Advanced);
        };
        let (left, puzzle_bytes) =
            (layout.puzzles - self.puzzles_read, layout.cells * layout.width);
        if left == 0 {
            return Ok(Step::Finished);
        }
        let at_most = |count: usize| left.min(count as u64) as usize;
        let numbers = if layout.is_column_major() {
            if !self.spool.fill(buffer, layout.puzzles.saturating_mul(puzzle_bytes as u64))? {
                return starved(buffer, 1);
            }
            gather(
                layout,
                &mut self.spool,
                self.puzzles_read,
                at_most(GATHERED_CELLS / layout.cells),
            )?
        } else {
            let count =
                at_most((buffer.rest().len() / puzzle_bytes).min(STREAMED_CELLS / layout.cells));
            if count == 0 {
                return starved(buffer, self.puzzles_read + 1);
            }
            let numbers = layout.numbers(&buffer.rest()[..count * puzzle_bytes])?;
            buffer.consume_binary(count * puzzle_bytes);
            numbers
        };
        for numbers in numbers.chunks_exact(layout.cells) {
            self.puzzles_read += 1;
            let grid = grid(numbers, &mut findings.decoder);
            findings.record(self.puzzles_read, grid);
        }
        Ok(Step::Advanced)
    }
}

/// The numbers of `count` puzzles from `first` on, out of an array that has each cell's together.
fn gather(
    layout: &Layout,
    spool: &mut Spool,
    first: u64,
    count: usize,
) -> std::io::Result<Vec<f64>> {
    let mut numbers = vec![0.0; count * layout.cells];
    let mut bytes = vec![0; count * layout.width];
    for cell in 0..layout.cells {
        let place = layout.place(first * layout.cells as u64 + cell as u64);
        spool.file().seek(SeekFrom::Start(place * layout.width as u64))?;
        spool.file().read_exact(&mut bytes)?;
        for (puzzle, number) in layout.numbers(&bytes)?.into_iter().enumerate() {
            numbers[puzzle * layout.cells + cell] = number;
        }
    }
    Ok(numbers)
}

/// A blank is 0, -1 or NaN.
fn grid(numbers: &[f64], decoder: &mut Decoder) -> Result<Grid, String> {
    let size = numbers.len().isqrt();
    let is_gap = |number: f64| number == -1.0 || number.is_nan();
    let is_cell =
        |number: f64| is_gap(number) || f64::from(number as u8) == number && number <= size as f64;
    if let Some(at) = numbers.iter().position(|&number| !is_cell(number)) {
        let (cell, number) = (Cell::new(at / size, at % size), numbers[at]);
        return Err(format!("{cell} holds {number}, which is no value of a {size}x{size} grid"));
    }
    let options = &decoder.settings().options;
    if size > 9 || options.symbols.is_some() {
        let mark = |&number: &f64| {
            if is_gap(number) { Mark::Empty } else { Mark::field(&(number as u8).to_string()) }
        };
        return decoder.flat(&numbers.iter().map(mark).collect::<Vec<_>>());
    }
    if numbers.contains(&0.0) && numbers.contains(&-1.0) {
        return Err(format!("it has both -1 and 0: if 0 is a value, use --symbols 0-{}", size - 1));
    }
    let cells = numbers.iter().map(|&number| number as u8).collect();
    Ok(Grid { cells, ..Grid::new(size, Symbols::default()) })
}
