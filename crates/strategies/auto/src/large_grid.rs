//! What `auto` runs on a large grid: `propagate` for a while, then `sat` if that stalls.
//!
//! Propagation finishes easy and sparse grids long before their clauses could be loaded. A grid
//! that is near half full can hold it up for hours, and there clause learning wins. The switch is
//! by a count of nodes, so the answers do not depend on the machine.

use crate::features::has_only_all_different;
use crate::relay::Schedule;
use arcwise_core::Model;
use std::ops::RangeInclusive;

/// From a 12x12 grid to a 64x64 one.
const CELLS: RangeInclusive<usize> = 144..=4096;

/// Once `sat` has a large grid, it keeps it.
pub(crate) const SCHEDULE: Schedule =
    Schedule { dlx_nodes: None, propagate_nodes: patience, sat_nodes: None };

/// Whether `model` is like a large Latin square: many variables, about as many values each as a
/// side of their square has cells, and no rule but all-different.
pub(crate) fn suits(model: &Model) -> bool {
    let cells = model.domains().len();
    CELLS.contains(&cells)
        && model.hints().is_empty()
        && model.domains().iter().all(|domain| domain.size() <= cells.isqrt() as u64)
        && has_only_all_different(model)
}

/// The nodes that `propagate` gets. The more cells are open, the larger and slower the clauses,
/// and the likelier that propagation gets through.
fn patience(open_cells: u64) -> u64 {
    1000 + open_cells.pow(3) / 4096
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Auto;
    use arcwise_core::{Givens, Limits, Linear, Relation, Strategy, Var};
    use arcwise_dlx::Dlx;
    use arcwise_solve::Solver;
    use arcwise_sudoku::{Rules, Shape};

    fn grid(size: usize) -> Model {
        Rules::new(Shape::new(size).unwrap()).model()
    }

    #[test]
    fn only_a_large_grid_of_all_different_groups_is_relayed() {
        assert!(suits(&grid(16)) && !suits(&grid(9)));
        let mut killer = grid(16);
        killer.add(Linear::sum([0, 1].map(Var::new), Relation::Equal, 9));
        assert!(!suits(&killer));
    }

    #[test]
    fn an_empty_large_grid_is_filled_in_few_nodes() {
        let model = grid(25);
        for strategy in [&Auto::new() as &dyn Strategy, &Dlx::new()] {
            let solver = Solver::new(&model, strategy).unwrap();
            let answer = solver.solve(Givens::NONE, &Limits::FIRST.with_nodes(100_000));
            assert_eq!(model.check(Givens::NONE, &answer.solutions[0]), Ok(()));
        }
    }
}
