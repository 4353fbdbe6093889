//! Lines with the same sum in each region that they pass through.

use crate::drawing::Mark;
use crate::{Field, RuleKind};

pub(super) static REGION_SUM: RuleKind = RuleKind::new(
    "region-sum",
    "The borders of boxes or regions cut the line into pieces that have the same sum.",
)
.with_fields(&[Field::CELLS])
.with_constraints(|rule, encoder| {
    let regions = encoder.rules().regions();
    let region_of = |cell| regions.iter().position(|region| region.contains(&cell));
    encoder.equal_sums(rule.cells().chunk_by(|&a, &b| region_of(a) == region_of(b)));
})
.with_marks(|rule, _| vec![Mark::thick_line(rule.cells(), 0x8F_D8_FA)]);
