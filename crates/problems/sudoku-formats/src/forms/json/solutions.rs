//! Gives puzzles the solutions that stand beside them.

use crate::Problem;
use crate::found::Found;
use crate::grid::Grid;

/// Why a member of a list is invalid if it holds nothing.
pub(super) const MISSING: &str = "no puzzle in this member of the list";

pub(super) fn count_records(found: &[Found]) -> usize {
    found.iter().filter(|found| found.is_record()).count()
}

pub(super) fn grids(found: &[Found]) -> impl Iterator<Item = &Grid> {
    found
        .iter()
        .filter_map(|found| if let Found::Grid(_, grid) = found { Some(grid) } else { None })
}

pub(super) fn is_filled(grid: &Grid) -> bool {
    !grid.cells.contains(&0)
}

/// Whether `found` is a puzzle, and a filled grid that keeps its givens.
pub(super) fn is_solved_puzzle(found: &[Found]) -> bool {
    let solves = |puzzle: &Grid, solution: &Grid| {
        let mut cells = puzzle.cells.iter().zip(&solution.cells);
        puzzle.size == solution.size
            && is_filled(solution)
            && !is_filled(puzzle)
            && cells.all(|(&given, &value)| given == 0 || given == value)
    };
    matches!(found, [Found::Grid(_, a), Found::Grid(_, b)] if solves(a, b) || solves(b, a))
}

/// `puzzles`, each with the solution at its place in `solutions`, or a warning of why not.
pub(super) fn paired(puzzles: Vec<Found>, solutions: Vec<Found>) -> Vec<Found> {
    let mut solutions = solutions.into_iter().filter(Found::is_record);
    let mut all = Vec::with_capacity(puzzles.len());
    for mut found in puzzles {
        let solution = match found.is_record().then(|| solutions.next()).flatten() {
            Some(Found::Grid(_, solution)) => Some(Ok(solution)),
            Some(Found::Invalid(problem)) => {
                Some(problem.to_string()).filter(|cause| cause != MISSING).map(Err)
            }
            _ => None,
        };
        if let Found::Grid(line, grid) = &mut found
            && let Some(Err(doubt)) = solution.map(|solution| grid.set_solution(solution))
        {
            all.push(Found::Warning(Problem::new(*line, doubt)));
        }
        all.push(found);
    }
    all
}
