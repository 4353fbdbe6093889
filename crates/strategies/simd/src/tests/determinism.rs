//! A puzzle's answer depends on nothing but the puzzle.

use super::*;
use crate::board::LANES;
use crate::lanes::Kernel;
use crate::layout::Layout;
use crate::pool::WIDENS_AT;
use crate::searcher::Patient;

const MANY: Limits = Limits::NONE.with_solutions(400);

/// From nearly empty to nearly determined, then some with a given that is no digit, then the traps.
fn mixed_puzzles(model: &Model) -> Vec<Vec<u8>> {
    let mut random = random(5);
    let grid = full_grid(model, &mut random);
    let ordinary = (8..32).map(|clues| puzzle_from(&grid, clues, &mut random));
    let no_digits = [10, 16, 17, 129].map(|given| [&[0; 40][..], &[given], &[0; 40]].concat());
    ordinary.chain(no_digits).chain(TRAPS.map(|(line, _)| parse(line))).collect()
}

/// Classic sudoku with a restriction, which makes the cells fixed.
fn odd_corner() -> Model {
    classic_on(|cell| if cell == 80 { [1, 3, 5, 7, 9].into() } else { (1..=9).into() })
}

#[test]
fn every_instruction_set_answers_as_the_portable_kernel_does() {
    for model in [classic(), diagonal(), anti_knight(), odd_corner()] {
        let layout = Layout::recognise(&model, Deadline::NEVER).unwrap();
        let puzzles = mixed_puzzles(&model);
        let limits = Limits::NONE.with_solutions(WIDENS_AT + 300).with_nodes(4000);
        let mut answers = Kernel::available().map(|kernel| {
            search_batch(&mut Patient::new(&layout, kernel), &puzzles, &limits, true)
        });
        let portable = answers.next().unwrap();
        for (puzzle, (solutions, _)) in puzzles.iter().zip(&portable) {
            let givens = Givens::from_bytes(puzzle);
            solutions.iter().take(3).for_each(|solution| model.check(givens, solution).unwrap());
        }
        assert!(portable.iter().any(|(_, outcome)| outcome.solutions > WIDENS_AT));
        assert!(answers.all(|answer| answer == portable));
    }
}

#[test]
fn scouts_and_neighbours_change_no_answer() {
    let all_limits = [
        Limits::FIRST.with_nodes(3000),
        Limits::NONE.with_solutions(2).with_nodes(3000),
        MANY.with_nodes(3000),
        Limits::NONE.with_nodes(70),
    ];
    for model in [classic(), diagonal()] {
        let (plan, puzzles) = (plan(&model), mixed_puzzles(&model));
        let mut searcher = plan.searcher();
        for limits in all_limits {
            let together = search_batch(&mut *searcher, &puzzles, &limits, true);
            let counted = search_batch(&mut *searcher, &puzzles, &limits, false);
            for ((puzzle, answer), (_, outcome)) in puzzles.iter().zip(together).zip(counted) {
                // Copies keep in step, so they leave no lane for a scout.
                let copies = vec![puzzle.clone(); LANES];
                assert!(search_batch(&mut *searcher, &copies, &limits, true)[0] == answer);
                assert!(
                    search(&mut *plan.searcher(), Givens::from_bytes(puzzle), &limits) == answer
                );
                assert_eq!(outcome, answer.1);
            }
        }
    }
}

#[test]
fn cells_that_allow_everything_change_no_answer() {
    // So it is no matter whether a neighbour has domains.
    let (model, limits) = (classic(), MANY.with_nodes(3000));
    let (plan, anything) = (plan(&model), [(Var::new(0), (1..=9).into())]);
    for puzzle in mixed_puzzles(&model) {
        let givens = Givens::from_bytes(&puzzle);
        let with_cells = search(&mut *plan.searcher(), givens.with_domains(&anything), &limits);
        assert!(search(&mut *plan.searcher(), givens, &limits) == with_cells);
    }
}

#[test]
fn no_solution_comes_twice() {
    let limits = Limits::NONE.with_solutions(5000);
    let (mut solutions, _) = search(&mut *plan(&classic()).searcher(), Givens::NONE, &limits);
    solutions.sort();
    solutions.dedup();
    assert_eq!(solutions.len(), 5000);
}
