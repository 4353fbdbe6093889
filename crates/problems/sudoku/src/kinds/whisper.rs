//! Lines whose neighbours are far apart.

use crate::drawing::Mark;
use crate::{Field, RuleKind};

pub(super) static WHISPER: RuleKind = RuleKind::new(
    "whisper",
    "Neighbours on the line differ by at least `difference` (half the size, rounded up).",
)
.with_fields(&[Field::CELLS, Field::number("difference").at_least(0).optional()])
.with_constraints(|rule, encoder| {
    let least = rule.optional_number("difference").unwrap_or((encoder.largest() + 1) / 2);
    encoder.each_pair([rule.cells()], |a, b| (a - b).abs() >= least);
})
.with_marks(|rule, _| vec![Mark::thick_line(rule.cells(), 0x8F_E0_8F)]);
