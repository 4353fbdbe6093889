//! The short way to solve sudoku: `auto`, every core, and no limit on time.

use crate::{Auto, CompileError, Givens, Limits, Solver};
use arcwise_sudoku::{Puzzle, Rules, Shape};
use rayon::prelude::*;
use std::sync::{Arc, OnceLock};

/// One solution of `puzzle`, or `None` if it has none.
///
/// To choose the strategy or set limits, use a [`Solver`] on the rules' model.
pub fn solve(puzzle: &Puzzle) -> Result<Option<Puzzle>, CompileError> {
    let answer = solver_for(puzzle.rules())?.solve(puzzle.givens(), &Limits::FIRST);
    Ok(filled(puzzle, &answer.solutions))
}

/// [`solve`] for each of `puzzles`, in parallel. Their sizes and rules may differ.
pub fn solve_batch(puzzles: &[Puzzle]) -> Result<Vec<Option<Puzzle>>, CompileError> {
    let answers = by_rules(puzzles, |solver, givens| solver.solve_batch(givens, &Limits::FIRST))?;
    Ok(puzzles
        .iter()
        .zip(answers)
        .map(|(puzzle, answer)| filled(puzzle, &answer.solutions))
        .collect())
}

/// How many solutions each of `puzzles` has, up to `limit` (0 for none), in parallel. With a limit
/// of 2, a count of 1 means unique.
pub fn count_batch(puzzles: &[Puzzle], limit: u64) -> Result<Vec<u64>, CompileError> {
    let limits = Limits::NONE.with_solutions(limit);
    let outcomes = by_rules(puzzles, |solver, givens| solver.count_batch(givens, &limits))?;
    Ok(outcomes.into_iter().map(|outcome| outcome.solutions).collect())
}

fn filled(puzzle: &Puzzle, solutions: &[Vec<i64>]) -> Option<Puzzle> {
    let cells = solutions.first()?.iter().map(|&value| value as u8).collect();
    Puzzle::new(Arc::clone(puzzle.rules()), cells).ok()
}

/// Compiling takes longer than solving a classic puzzle, so that one plan is kept.
fn solver_for(rules: &Rules) -> Result<Arc<Solver>, CompileError> {
    static CLASSIC: OnceLock<Result<Arc<Solver>, CompileError>> = OnceLock::new();
    let compile = || Solver::new(&rules.model(), &Auto::new()).map(Arc::new);
    let is_classic = rules.is_classic() && rules.shape() == Shape::CLASSIC;
    if is_classic { CLASSIC.get_or_init(compile).clone() } else { compile() }
}

/// Calls `work` on each run of puzzles that share their rules, and joins the results in order.
fn by_rules<T: Send>(
    puzzles: &[Puzzle],
    work: impl Fn(&Solver, &[Givens<'_>]) -> Vec<T> + Sync,
) -> Result<Vec<T>, CompileError> {
    let runs: Vec<_> = puzzles.chunk_by(|a, b| a.rules() == b.rules()).collect();
    let work_on = |run: &[Puzzle]| {
        let givens: Vec<_> = run.iter().map(Puzzle::givens).collect();
        solver_for(run[0].rules()).map(|solver| work(&solver, &givens))
    };
    let results: Result<Vec<_>, _> = runs.into_par_iter().map(work_on).collect();
    Ok(results?.into_iter().flatten().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_may_mix_rules() {
        let plain = Rules::new(Shape::new(4).unwrap());
        let mut diagonal = plain.clone();
        diagonal.add_named("diagonal").unwrap();
        let open = |rules: &Rules| Puzzle::new(rules.clone(), vec![0; 16]).unwrap();
        let clashing = Puzzle::new(plain.clone(), vec![1; 16]).unwrap();
        let puzzles = [open(&plain), clashing, open(&diagonal), open(&plain)];
        assert_eq!(count_batch(&puzzles, 0).unwrap(), [288, 0, 48, 288]);
        let solutions = solve_batch(&puzzles).unwrap();
        assert_eq!(solutions, puzzles.iter().map(|each| solve(each).unwrap()).collect::<Vec<_>>());
        assert_eq!(
            solutions.iter().map(Option::is_some).collect::<Vec<_>>(),
            [true, false, true, true]
        );
    }
}
