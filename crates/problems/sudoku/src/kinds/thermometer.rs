//! Lines that rise from a bulb.

use crate::drawing::{Colour, Figure, GREY, Mark};
use crate::{Field, Rule, RuleKind};

pub(super) static THERMOMETER: RuleKind =
    RuleKind::new("thermometer", "Each cell is greater than the one before it.")
        .with_fields(&[Field::CELLS])
        .with_constraints(|rule, encoder| encoder.each_pair([rule.cells()], |a, b| a < b))
        .with_marks(|rule, _| marks(rule, GREY));

pub(super) static SLOW_THERMOMETER: RuleKind =
    RuleKind::new("slow-thermometer", "No cell is smaller than the one before it.")
        .with_fields(&[Field::CELLS])
        .with_constraints(|rule, encoder| encoder.each_pair([rule.cells()], |a, b| a <= b))
        .with_marks(|rule, _| marks(rule, 0xB5_CC_F2));

fn marks(rule: &Rule, colour: Colour) -> Vec<Mark> {
    let bulb = Mark::bulb(rule.cells()[0], Figure::Circle, colour, colour);
    vec![Mark::thick_line(rule.cells(), colour), bulb]
}
