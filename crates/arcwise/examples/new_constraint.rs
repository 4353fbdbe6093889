//! A new rule: checked with the test kit, added to a sudoku, and run on every general strategy.

use arcwise::sudoku::{Rules, Shape};
use arcwise::{BuiltIn, Constraint, Givens, Limits, Solver, Var, testkit};
use std::error::Error;

/// The values rise and fall in turn along a line.
struct Zigzag(Vec<Var>);

impl Constraint for Zigzag {
    fn scope(&self) -> &[Var] {
        &self.0
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values.array_windows().all(|[a, b, c]| b > a.max(c) || b < a.min(c))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    testkit::check_constraint(Zigzag(testkit::variables::<4>().into()), 1..=9)?;

    let shape = Shape::new(4)?;
    let top_row = shape.cells().filter(|cell| cell.row == 0).map(|cell| shape.var(cell));
    let mut rules = Rules::new(shape);
    rules.add_constraint("zigzag", Zigzag(top_row.collect()))?;
    let model = rules.model();

    for strategy in BuiltIn::general() {
        let answer = Solver::new(&model, strategy.as_ref())?.solve(Givens::NONE, &Limits::NONE);
        println!("{}: {} grids", strategy.name(), answer.solutions.len());
        // 10 of the 24 orders of a row zigzag, and each begins 12 of the 288 grids.
        assert_eq!(answer.solutions.len(), 120);
    }
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
