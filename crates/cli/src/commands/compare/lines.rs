//! Sudoku in the `line` format, as external solvers read and print it.

use arcwise::lab::LineFormat;
use arcwise::sudoku::formats::{Format, Record};
use arcwise::sudoku::{Puzzle, Rules, Shape};
use arcwise::{Givens, Model};

/// Refuses a grid whose rows and values cannot be told from the length of its line.
pub fn require_fit(shape: Shape) -> anyhow::Result<()> {
    anyhow::ensure!(
        [shape.rows(), shape.columns()] == [shape.size(); 2],
        "--external needs square grids with as many values as rows, not a {shape} grid"
    );
    Ok(())
}

/// Always in the default symbols, whatever the input was written in.
pub struct SudokuLines;

impl LineFormat for SudokuLines {
    fn write_puzzle(&self, _: &Model, givens: Givens<'_>, line: &mut Vec<u8>) {
        let mut write = || -> anyhow::Result<()> {
            // A line shows no rules, so the plain ones will do.
            let shape = Shape::new(givens.bytes().len().isqrt())?;
            let mut puzzle = Puzzle::new(Rules::new(shape), givens.bytes().to_vec())?;
            for (var, marks) in givens.domains() {
                puzzle.restrict(shape.cell(*var), marks.clone())?;
            }
            Ok(Format::Line.write(line, &Record::of(&puzzle))?)
        };
        write().expect("externals race only on grids that `require_fit` accepts");
    }

    fn read_solution(&self, model: &Model, line: &str) -> Option<Vec<i64>> {
        let values: Option<Vec<i64>> = match line.contains(' ') {
            true => line.split_whitespace().map(|number| number.parse().ok()).collect(),
            false => line.chars().map(|symbol| symbol.to_digit(36).map(i64::from)).collect(),
        };
        values.filter(|values| values.len() == model.domains().len())
    }
}
