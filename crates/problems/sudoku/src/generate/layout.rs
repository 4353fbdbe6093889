//! The rules of a grid, indexed by cell for quick inference.

use crate::Rules;
use crate::constraints::mask;
use arcwise_core::{Constraint, Model};
use std::sync::Arc;

/// Cells are numbered row by row, and sets of values are masks.
pub(super) struct Layout {
    pub(super) size: usize,
    pub(super) all_values: u64,
    /// The sets of cells that must differ.
    pub(super) groups: Vec<Vec<usize>>,
    /// The rules that are not groups.
    pub(super) others: Vec<OtherRule>,
    pub(super) cells: Vec<Neighbourhood>,
}

/// A rule that is known only by its `is_satisfied`.
pub(super) struct OtherRule {
    pub(super) constraint: Arc<dyn Constraint>,
    /// The scope without repeats, ascending.
    pub(super) cells: Vec<usize>,
}

/// What bears on one cell.
#[derive(Clone, Default)]
pub(super) struct Neighbourhood {
    pub(super) groups: Vec<usize>,
    pub(super) others: Vec<usize>,
    /// The cells that it must differ from, ascending.
    pub(super) peers: Vec<usize>,
}

impl Layout {
    /// `model` is that of `rules`, which has a constraint for each group before any other. What
    /// it says of variables beside the grid is left out.
    pub(super) fn new(rules: &Rules, model: &Model) -> Self {
        let shape = rules.shape();
        let is_in_grid = |cell: &usize| *cell < shape.cell_count();
        let (groups, others) = model.constraints().split_at(rules.named_groups().len());
        let mut groups: Vec<_> = groups.iter().map(cells_of).collect();
        groups.iter_mut().for_each(|cells| cells.retain(is_in_grid));
        let others: Vec<_> = (others.iter())
            .map(|each| OtherRule { constraint: each.clone(), cells: cells_of(each) })
            .filter(|rule| rule.cells.iter().all(is_in_grid))
            .collect();
        let mut cells = vec![Neighbourhood::default(); shape.cell_count()];
        for (index, group) in groups.iter().enumerate() {
            for &cell in group {
                cells[cell].groups.push(index);
                cells[cell].peers.extend(group.iter().filter(|&&peer| peer != cell));
            }
        }
        for (index, rule) in others.iter().enumerate() {
            rule.cells.iter().for_each(|&cell| cells[cell].others.push(index));
        }
        for cell in &mut cells {
            cell.peers.sort_unstable();
            cell.peers.dedup();
        }
        let all_values = mask::such_that(shape.size() as i64, |_| true);
        Self { size: shape.size(), all_values, groups, others, cells }
    }

    /// Whether `group` must hold every value.
    pub(super) fn is_house(&self, group: &[usize]) -> bool {
        group.len() == self.size
    }

    pub(super) fn houses(&self) -> impl Iterator<Item = &[usize]> {
        self.groups.iter().map(Vec::as_slice).filter(|group| self.is_house(group))
    }

    pub(super) fn are_peers(&self, cell: usize, other: usize) -> bool {
        self.cells[cell].peers.binary_search(&other).is_ok()
    }
}

fn cells_of(constraint: &Arc<dyn Constraint>) -> Vec<usize> {
    let mut cells: Vec<usize> = constraint.scope().iter().map(|var| var.index()).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
