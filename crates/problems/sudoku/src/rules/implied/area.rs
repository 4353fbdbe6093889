//! Parts of the grid in which it is known how often each value comes.

use crate::{Cell, Rules, Shape};
use arcwise_core::Var;

/// The cells of a whole number of houses that do not overlap, so each value equally often.
pub(super) struct Area {
    pub(super) contains: Vec<bool>,
    pub(super) houses: usize,
}

impl Area {
    pub(super) fn new<'a>(shape: Shape, houses: impl IntoIterator<Item = &'a [Var]>) -> Self {
        let mut area = Self { contains: vec![false; shape.cell_count()], houses: 0 };
        for house in houses {
            house.iter().for_each(|var| area.contains[var.index()] = true);
            area.houses += 1;
        }
        area
    }

    pub(super) fn overlap(&self, house: &[Var]) -> usize {
        house.iter().filter(|var| self.contains[var.index()]).count()
    }
}

fn to_vars(shape: Shape, sets: Vec<Vec<Cell>>) -> Vec<Vec<Var>> {
    sets.into_iter().map(|set| set.into_iter().map(|cell| shape.var(cell)).collect()).collect()
}

/// Every run of neighbouring rows or columns that is at most `longest`.
pub(super) fn runs(shape: Shape, longest: usize) -> Vec<Area> {
    let mut areas = Vec::new();
    for lines in [shape.partition(|cell| cell.row), shape.partition(|cell| cell.column)] {
        let lines = to_vars(shape, lines);
        let runs = (1..=longest).flat_map(|length| lines.windows(length));
        areas.extend(runs.map(|run| Area::new(shape, run.iter().map(Vec::as_slice))));
    }
    areas
}

/// The regions that hold every value.
pub(super) fn full_regions(rules: &Rules) -> Vec<Vec<Var>> {
    let mut regions = to_vars(rules.shape, rules.regions());
    regions.retain(|region| region.len() == rules.shape.size());
    regions
}
