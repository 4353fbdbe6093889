//! Cells that are greater or smaller than others.

use crate::drawing::Mark;
use crate::{Cell, Field, Rule, RuleKind, Shape};

pub(super) static GREATER_THAN: RuleKind =
    RuleKind::new("greater-than", "The first of the two cells is the greater.")
        .with_fields(&[Field::PAIR])
        .with_constraints(|rule, encoder| encoder.each_pair([rule.cells()], |a, b| a > b))
        .with_marks(|rule, _| vec![sign(rule.cells()[0], rule.cells()[1])]);

pub(super) static MINIMUM: RuleKind = RuleKind::new(
    "minimum",
    "Each cell is smaller than those of its neighbours that are not listed.",
)
.with_fields(&[Field::CELLS])
.with_constraints(|rule, encoder| encoder.each_pair(border(rule, encoder.shape()), |a, b| a < b))
.with_marks(|rule, rules| marks(rule, rules.shape(), |inside, outside| sign(outside, inside)));

pub(super) static MAXIMUM: RuleKind = RuleKind::new(
    "maximum",
    "Each cell is greater than those of its neighbours that are not listed.",
)
.with_fields(&[Field::CELLS])
.with_constraints(|rule, encoder| encoder.each_pair(border(rule, encoder.shape()), |a, b| a > b))
.with_marks(|rule, rules| marks(rule, rules.shape(), sign));

/// Each listed cell with each neighbour that is not listed.
fn border(rule: &Rule, shape: Shape) -> impl Iterator<Item = [Cell; 2]> {
    let cells = rule.cells();
    let pairs =
        cells.iter().flat_map(move |&cell| shape.neighbours(cell).map(move |next| [cell, next]));
    pairs.filter(|pair| !cells.contains(&pair[1]))
}

fn sign(greater: Cell, smaller: Cell) -> Mark {
    Mark::Inequality { greater, smaller }
}

fn marks(rule: &Rule, shape: Shape, sign: fn(Cell, Cell) -> Mark) -> Vec<Mark> {
    let signs = border(rule, shape).map(|[inside, outside]| sign(inside, outside));
    signs.chain([Mark::shade(rule.cells(), 0xD8_D8_D8)]).collect()
}
