//! Grids whose regions are not the usual boxes. [`Rules::regions`] acts on these rules.

use crate::{Cell, Field, FieldType, Rule, RuleKind, Rules, Shape};

/// The label of a cell that is in no region.
const NO_REGION: char = '.';

pub(crate) static NO_BOXES: RuleKind =
    RuleKind::new("no-boxes", "The boxes may repeat values: the grid is a Latin square.");

pub(crate) static JIGSAW: RuleKind = RuleKind::new(
    "jigsaw",
    "Regions replace the boxes. `layout` has a character for each cell: its region, or `.`.",
)
.with_fields(&[Field::new("layout", FieldType::Text)])
.with_check(|rule, rules| check(rule, rules));

fn labels(rule: &Rule) -> impl Iterator<Item = char> {
    rule.text("layout").chars().filter(|label| !label.is_whitespace())
}

/// The regions, in the order of their first cells.
pub(crate) fn jigsaw_regions(rule: &Rule, shape: Shape) -> Vec<Vec<Cell>> {
    let mut regions: Vec<(char, Vec<Cell>)> = Vec::new();
    for (label, cell) in labels(rule).zip(shape.cells()).filter(|(label, _)| *label != NO_REGION) {
        match regions.iter_mut().find(|region| region.0 == label) {
            Some((_, cells)) => cells.push(cell),
            None => regions.push((label, vec![cell])),
        }
    }
    regions.into_iter().map(|(_, cells)| cells).collect()
}

fn check(rule: &Rule, rules: &Rules) -> Result<(), String> {
    let (shape, count) = (rules.shape(), labels(rule).count());
    if rules.has(&JIGSAW) {
        return Err("a grid has one layout; give further regions as `extra-region`".to_owned());
    }
    if count != shape.cell_count() {
        return Err(format!("`layout` has {count} cells, and the grid {}", shape.cell_count()));
    }
    match jigsaw_regions(rule, shape).iter().find(|cells| cells.len() > shape.size()) {
        Some(cells) => Err(format!(
            "the region at {} has {} cells, and there are only {} values",
            cells[0],
            cells.len(),
            shape.size()
        )),
        None => Ok(()),
    }
}
