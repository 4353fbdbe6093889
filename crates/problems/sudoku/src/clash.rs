//! Finds two givens that cannot both stand, without searching.

use crate::{Cell, Rules, Shape};

/// Looks for a value that is given twice where [`Rules::groups`] allows it once.
#[derive(Clone, Debug)]
pub struct ClashFinder {
    shape: Shape,
    groups: Vec<Vec<Cell>>,
}

impl ClashFinder {
    /// A finder for any number of grids under `rules`.
    pub fn new(rules: &Rules) -> Self {
        Self { shape: rules.shape(), groups: rules.groups() }
    }

    /// The first two cells that clash. `cells` is the grid row by row, with 0 for a blank.
    pub fn find(&self, cells: &[u8]) -> Option<(Cell, Cell)> {
        let value = |cell: Cell| cells.get(self.shape.var(cell).index()).copied().unwrap_or(0);
        self.groups.iter().find_map(|group| {
            group.iter().enumerate().filter(|(_, cell)| value(**cell) != 0).find_map(
                |(place, &cell)| {
                    let earlier =
                        group[..place].iter().find(|&&other| value(other) == value(cell))?;
                    Some((*earlier, cell))
                },
            )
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
