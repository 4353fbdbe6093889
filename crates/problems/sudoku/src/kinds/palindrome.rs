//! Lines whose two halves match: in their values, or in their sums.

use crate::drawing::{Figure, GREY, Mark};
use crate::{Cell, Field, Rule, RuleKind};

const ZIPPER_COLOUR: u32 = 0xC4_B5_F5;

pub(super) static PALINDROME: RuleKind =
    RuleKind::new("palindrome", "The line reads the same from both ends.")
        .with_fields(&[Field::CELLS])
        .with_constraints(|rule, encoder| encoder.each_pair(opposites(rule), |a, b| a == b))
        .with_marks(|rule, _| vec![Mark::thick_line(rule.cells(), GREY)]);

pub(super) static ZIPPER: RuleKind = RuleKind::new(
    "zipper",
    "Cells equally far from the middle have the same sum. A middle cell holds that sum.",
)
.with_fields(&[Field::CELLS])
.with_constraints(|rule, encoder| {
    encoder.equal_sums(opposites(rule).map(Vec::from).chain(middle(rule).map(|cell| vec![cell])));
})
.with_marks(|rule, _| {
    let bulb =
        middle(rule).map(|cell| Mark::bulb(cell, Figure::Circle, ZIPPER_COLOUR, ZIPPER_COLOUR));
    std::iter::once(Mark::thick_line(rule.cells(), ZIPPER_COLOUR)).chain(bulb).collect()
});

fn opposites(rule: &Rule) -> impl Iterator<Item = [Cell; 2]> {
    let cells = rule.cells();
    (0..cells.len() / 2).map(|index| [cells[index], cells[cells.len() - 1 - index]])
}

fn middle(rule: &Rule) -> Option<Cell> {
    let cells = rule.cells();
    (cells.len() % 2 == 1).then(|| cells[cells.len() / 2])
}
