//! Checks a filled grid against the rules, and names what it breaks.

use crate::{Cell, ClashFinder, Rules, Shape};
use arcwise_core::{Givens, Model, Violation};
use std::fmt;

/// Checks any number of grids under the same rules. It does not search.
#[derive(Clone, Debug)]
pub struct Verifier {
    shape: Shape,
    model: Model,
    clashes: ClashFinder,
}

/// The first rule that a grid breaks. It displays as `row 1: r1c2=4 r1c7=4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    rule: String,
    cells: Vec<(Cell, u8)>,
}

impl Breach {
    /// The name of the rule. Besides the puzzle's own there are `filled grid` and `givens`.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The cells at fault, with their values; 0 is a blank.
    pub fn cells(&self) -> &[(Cell, u8)] {
        &self.cells
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:", self.rule)?;
        self.cells.iter().try_for_each(|(cell, value)| match value {
            0 => write!(formatter, " {cell} is blank"),
            _ => write!(formatter, " {cell}={value}"),
        })
    }
}

impl std::error::Error for Breach {}

impl Verifier {
    /// A verifier for grids under `rules`.
    pub fn new(rules: &Rules) -> Self {
        Self { shape: rules.shape(), model: rules.model(), clashes: ClashFinder::new(rules) }
    }

    /// Checks that `cells`, row by row, are filled, agree with `givens`, and keep every rule.
    pub fn check(&self, givens: Givens<'_>, cells: &[u8]) -> Result<(), Breach> {
        let value = |cell: Cell| cells.get(self.shape.var(cell).index()).copied().unwrap_or(0);
        let breach = |rule: &str, cells: Vec<Cell>| Breach {
            rule: rule.to_owned(),
            cells: cells.into_iter().map(|cell| (cell, value(cell))).collect(),
        };
        let values: Vec<_> = cells.iter().copied().map(i64::from).collect();
        self.model.check(givens, &values).map_err(|violation| match violation {
            Violation::Constraint { name, scope, .. } => {
                let whole_scope = || scope.iter().map(|&var| self.shape.cell(var)).collect();
                let repeat = self.clashes.find_within(&scope, cells);
                breach(
                    &name,
                    repeat.map_or_else(whole_scope, |(first, second)| vec![first, second]),
                )
            }
            Violation::Value { var, value } if (1..=self.shape.size() as i64).contains(&value) => {
                breach("givens", vec![self.shape.cell(var)])
            }
            Violation::Value { var, .. } => breach("filled grid", vec![self.shape.cell(var)]),
            _ => breach("filled grid", Vec::new()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GRID: [u8; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];

    #[test]
    fn each_kind_of_fault_is_named_with_its_cells() {
        let mut rules = Rules::new(Shape::new(4).unwrap());
        let check = |rules: &Rules, givens: &[u8], change: Option<(usize, u8)>| {
            let mut cells = GRID;
            change.into_iter().for_each(|(index, value)| cells[index] = value);
            let checked = Verifier::new(rules).check(Givens::from_bytes(givens), &cells);
            checked.map_or_else(|breach| breach.to_string(), |()| "valid".into())
        };
        assert_eq!(check(&rules, &[0, 2], None), "valid");
        assert_eq!(check(&rules, &[0, 3], None), "givens: r1c2=2");
        assert_eq!(check(&rules, &[], Some((5, 0))), "filled grid: r2c2 is blank");
        assert_eq!(check(&rules, &[], Some((0, 3))), "row 1: r1c1=3 r1c3=3");
        rules.add_named("diagonal").unwrap();
        assert_eq!(check(&rules, &[], None), "diagonal: r2c2=4 r3c3=4");
    }
}
