//! Grids with a cell on each line, as `numpy.savetxt` writes a flat array and pandas a Series.

use crate::forms::text::record::Record;
use crate::grid::Mark;
use arcwise_sudoku::Shape;

/// Fewer numbers than this, one under the other, are counts and titles.
const FEWEST_CELLS: usize = 13;
const MOST_CELLS: usize = 1 << 20;
/// Enough for `-1.000000000000000000e+00` after an index.
const LONGEST_LINE: usize = 40;

/// Lines with their numbers.
type Lines = Vec<(u64, String)>;

/// Consecutive lines that each hold one cell.
#[derive(Default)]
pub(super) struct Column {
    cells: Vec<Mark>,
    /// The first lines, in case they are no grid's.
    lines: Lines,
    count: usize,
    /// Whether each cell has its place before it, from 0.
    has_index: bool,
}

impl Column {
    pub(super) fn len(&self) -> usize {
        self.count
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether it is whole 9x9 grids as it stands.
    pub(super) fn is_classic(&self) -> bool {
        let is_small = |cell: &Mark| cell.is_blank() || cell.number() <= Some(9);
        self.count.is_multiple_of(81) && self.cells.iter().all(is_small)
    }

    /// The next cell and whether it has an index, if the line is no more than that.
    fn cell(&self, text: &str) -> Option<(Mark, bool)> {
        let line = (text.len() <= LONGEST_LINE && !text.trim().is_empty()).then_some(text)?;
        let indexed = line.trim_matches(' ').split_once([',', ';', '\t', ' ']);
        let indexed = indexed.filter(|(index, _)| index.parse() == Ok(self.count));
        let has_index = if self.is_empty() { indexed.is_some() } else { self.has_index };
        let mark = Mark::field(if has_index { indexed?.1 } else { line }.trim());
        let is_short = !matches!(&mark, Mark::Word(word) if word.len() > 2);
        (is_short && (mark.is_blank() || mark.number().is_some())).then_some((mark, has_index))
    }

    pub(super) fn is_continued_by(&self, text: &str) -> bool {
        self.cell(text).is_some()
    }

    /// Takes the line if it is one cell, and says whether it was.
    pub(super) fn take(&mut self, number: u64, text: &str) -> bool {
        let Some((mark, has_index)) = self.cell(text) else { return false };
        self.has_index = has_index;
        self.count += 1;
        self.cells.extend((self.count <= MOST_CELLS).then_some(mark));
        self.lines.extend((self.count < FEWEST_CELLS).then(|| (number, text.to_owned())));
        true
    }

    /// The records with their lines, or else the lines themselves if they are too few.
    pub(super) fn end(self, size: Option<usize>) -> Result<Vec<(u64, Record)>, Lines> {
        let Self { cells, lines, count, .. } = self;
        let Some(&(first, _)) = lines.first().filter(|_| count >= FEWEST_CELLS) else {
            return Err(lines);
        };
        // The highest value tells several small grids from one large one.
        let highest = cells.iter().filter(|cell| !cell.is_blank()).filter_map(Mark::number).max();
        let highest = highest.unwrap_or(0) as usize;
        let fills = |size: &usize| count <= MOST_CELLS && count.is_multiple_of(size * size);
        let sizes = size.map_or(vec![highest, 9, count.isqrt()], |size| vec![size]);
        let is_size = |size: &usize| (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(size);
        let Some(size) = sizes.into_iter().filter(is_size).find(fills) else {
            let cause = match count {
                ..=MOST_CELLS => format!("{count} lines with a cell each make no whole grids"),
                _ => format!("over {MOST_CELLS} lines with a cell each: save a grid on each line"),
            };
            return Ok(vec![(first, Record::Damaged(cause))]);
        };
        let grids = cells.chunks(size * size).map(|grid| Record::Square(grid.to_vec()));
        Ok((first..).step_by(size * size).zip(grids).collect())
    }
}
