//! The regions that a jigsaw puts in place of the boxes.

use super::Rule;
use crate::{Cell, Shape};

// The names of the rules that change the regions.
pub(crate) const JIGSAW: &str = "jigsaw";
pub(crate) const NO_BOXES: &str = "no-boxes";

/// The label of a cell that is in no region.
const NO_REGION: char = '.';

pub(crate) fn labels(rule: &Rule) -> impl Iterator<Item = char> {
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
