//! Sudoku in the `line` format, as external solvers read and print it.

use arcwise::lab::LineFormat;
use arcwise::sudoku::formats::{Format, Record};
use arcwise::sudoku::{Puzzle, Rules, Shape};
use arcwise::{Givens, Model};

/// Always in the default symbols, whatever the input was written in.
pub struct SudokuLines;

impl LineFormat for SudokuLines {
    fn write_puzzle(&self, model: &Model, givens: Givens<'_>, line: &mut Vec<u8>) {
        let mut write = || -> anyhow::Result<()> {
            // A line shows no rules, so the plain ones will do.
            let shape = Shape::new(model.domains().len().isqrt())?;
            let mut puzzle = Puzzle::new(Rules::new(shape), givens.bytes().to_vec())?;
            for (var, marks) in givens.domains() {
                puzzle.restrict(shape.cell(*var), marks.clone())?;
            }
            Ok(Format::Line.write(line, &Record::of(&puzzle))?)
        };
        write().expect("externals are only raced on sudoku, and any sudoku fits on a line");
    }

    fn read_solution(&self, model: &Model, line: &str) -> Option<Vec<i64>> {
        let values: Option<Vec<i64>> = match line.contains(' ') {
            true => line.split_whitespace().map(|number| number.parse().ok()).collect(),
            false => line.chars().map(|symbol| symbol.to_digit(36).map(i64::from)).collect(),
        };
        values.filter(|values| values.len() == model.domains().len())
    }
}
