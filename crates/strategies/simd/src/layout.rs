//! Recognises a 9x9 sudoku in a model, by its structure.

use crate::board::CellRole;
use crate::digits::{self, ALL, Digits};
use crate::groups::{CellSet, Groups, Units};
use crate::state::CELLS;
use arcwise_core::lowering::{Primitive, lower_without_listing};
use arcwise_core::{CompileError, Deadline, Domain, Givens, Model, Var};

/// What a model asks beyond classic sudoku.
pub(crate) struct Layout {
    /// The cells that may not take every digit, with the digits that they may.
    pub(crate) restrictions: Vec<(usize, Digits)>,
    pub(crate) groups: Option<Groups>,
}

impl Layout {
    /// Reads `model`, or says why it is no sudoku.
    pub(crate) fn recognise(model: &Model, deadline: Deadline) -> Result<Self, CompileError> {
        model.validate()?;
        let within_digits =
            |domain: &Domain| domain.ranges().all(|range| *range.start() >= 1 && *range.end() <= 9);
        if model.domains().len() != CELLS || !model.domains().iter().all(within_digits) {
            return Err(unsupported("81 variables with values from 1 to 9"));
        }
        let lowered = lower_without_listing(model, deadline)?;
        let other_rule = |origin| {
            let name = model.cite(origin);
            unsupported(&format!("no rule but that groups of cells all differ, unlike {name}"))
        };
        let group = |(index, primitive)| {
            cells_that_differ(primitive).ok_or_else(|| lowered.origins.of_primitive(index))
        };
        let groups: Result<Vec<_>, _> = lowered.primitives.iter().enumerate().map(group).collect();
        let mut groups = groups.map_err(other_rule)?;
        if lowered.domains.len() > CELLS {
            return Err(other_rule(lowered.origins.of_variable(Var::new(CELLS))));
        }
        groups.sort_unstable();
        groups.dedup();

        if !Units::CLASSIC.iter().all(|unit| groups.binary_search(&unit).is_ok()) {
            return Err(unsupported("its rows, columns and 3x3 boxes"));
        }
        groups.retain(|&group| !Units::CLASSIC.contains(group));

        let allowed = lowered.domains.iter().map(digits::within).enumerate();
        let mut restrictions: Vec<_> = allowed.filter(|&(_, digits)| digits != ALL).collect();
        // Ten cells cannot all differ, which a search would be slow to find out.
        if groups.iter().any(|group| group.count_ones() > 9) {
            restrictions.push((0, 0));
        }
        Ok(Self { restrictions, groups: Groups::new(&groups) })
    }

    /// The least that `puzzles` need of the cells.
    pub(crate) fn cell_role(&self, puzzles: &[Givens<'_>]) -> CellRole {
        if self.groups.is_some() {
            CellRole::Narrowed
        } else if self.restrictions.is_empty() && puzzles.iter().all(|it| it.domains().is_empty()) {
            CellRole::Unused
        } else {
            CellRole::Fixed
        }
    }
}

fn unsupported(need: &str) -> CompileError {
    CompileError::Unsupported(format!("it runs only 9x9 sudoku, with {need}"))
}

/// The scope of a primitive that says only that some cells all differ.
fn cells_that_differ(primitive: &Primitive) -> Option<CellSet> {
    let Primitive::AllDifferent(all_different) = primitive else { return None };
    if !all_different.offsets().windows(2).all(|pair| pair[0] == pair[1]) {
        return None;
    }
    let mut scope = primitive.as_constraint().scope().iter().map(|var| var.index());
    scope.try_fold(0, |cells, cell| (cell < CELLS).then(|| cells | 1 << cell))
}
