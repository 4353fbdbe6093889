//! Finds two givens that cannot both stand, without searching.

use crate::{Cell, Rules, Shape};
use arcwise_core::Var;

/// Looks for a value that is given twice where [`Rules::groups`] allows it once.
#[derive(Clone, Debug)]
pub struct ClashFinder {
    shape: Shape,
    groups: Vec<Vec<Var>>,
}

impl ClashFinder {
    /// A finder for any number of grids under `rules`.
    pub fn new(rules: &Rules) -> Self {
        let shape = rules.shape();
        let variables = |group: Vec<Cell>| group.into_iter().map(|cell| shape.var(cell)).collect();
        Self { shape, groups: rules.groups().into_iter().map(variables).collect() }
    }

    /// The first two cells that clash. `cells` is the grid row by row, with 0 for a blank.
    pub fn find(&self, cells: &[u8]) -> Option<(Cell, Cell)> {
        self.groups.iter().find_map(|group| self.find_in(group, cells))
    }

    /// The same, within the group that has just the cells of `scope`, if there is one.
    pub(crate) fn find_within(&self, scope: &[Var], cells: &[u8]) -> Option<(Cell, Cell)> {
        let sorted = |variables: &[Var]| {
            let mut sorted = variables.to_vec();
            sorted.sort_unstable();
            sorted
        };
        let scope = sorted(scope);
        let is_group = self.groups.iter().any(|group| sorted(group) == scope);
        self.find_in(&scope, cells).filter(|_| is_group)
    }

    #[inline]
    fn find_in(&self, group: &[Var], cells: &[u8]) -> Option<(Cell, Cell)> {
        let value = |var: &Var| cells.get(var.index()).copied().unwrap_or(0);
        // Values 64 apart share a bit, so a repeated bit is only a reason to look.
        let mut seen = 0_u64;
        group.iter().enumerate().find_map(|(place, second)| {
            let bit = u64::from(value(second) != 0) << (value(second) % 64);
            let may_repeat = seen & bit != 0;
            seen |= bit;
            let earlier = if may_repeat { &group[..place] } else { &[] };
            let first = earlier.iter().find(|first| value(first) == value(second))?;
            Some((self.shape.cell(*first), self.shape.cell(*second)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clash_depends_on_the_rules() {
        let mut rules = Rules::new(Shape::CLASSIC);
        let mut cells = [0; 81];
        (cells[0], cells[80]) = (5, 5);
        assert_eq!(ClashFinder::new(&rules).find(&cells), None);
        rules.add_named("diagonal").unwrap();
        assert_eq!(ClashFinder::new(&rules).find(&cells), Some((Cell::new(0, 0), Cell::new(8, 8))));
    }
}
