//! Odd and even cells.

use crate::drawing::{Figure, GREY, Mark};
use crate::{Field, Rule, RuleKind};

pub(super) static ODD: RuleKind = RuleKind::new("odd", "The cells are odd.")
    .with_fields(&[Field::CELLS])
    .with_constraints(|rule, encoder| encoder.each_cell(rule.cells(), |value| value % 2 == 1))
    .with_marks(|rule, _| marks(rule, Figure::Circle));

pub(super) static EVEN: RuleKind = RuleKind::new("even", "The cells are even.")
    .with_fields(&[Field::CELLS])
    .with_constraints(|rule, encoder| encoder.each_cell(rule.cells(), |value| value % 2 == 0))
    .with_marks(|rule, _| marks(rule, Figure::Square));

fn marks(rule: &Rule, figure: Figure) -> Vec<Mark> {
    rule.cells().iter().map(|&cell| Mark::bulb(cell, figure, GREY, GREY)).collect()
}
