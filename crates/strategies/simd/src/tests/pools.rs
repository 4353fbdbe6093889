//! Searches with so many solutions that they get every lane.

use super::*;
use crate::SimdPlan;
use crate::batch::MOST_WAITING;
use crate::pool::WIDENS_AT;
use crate::search::PROLIFIC;
use arcwise_core::Status;
use std::time::Duration;

/// A grid of `model` that has lost just enough clues to have `least` solutions.
fn puzzle_with(least: u64, model: &Model, seed: u64) -> Vec<u8> {
    let (mut puzzle, plan) = (full_grid(model, &mut random(seed)), plan(model));
    let limits = Limits::NONE.with_solutions(least);
    let mut cells: Vec<usize> = (0..81).collect();
    cells.shuffle(&mut random(seed));
    for cell in cells {
        puzzle[cell] = 0;
        if search(&mut *plan.searcher(), Givens::from_bytes(&puzzle), &limits).1.solutions == least
        {
            break;
        }
    }
    puzzle
}

/// Every solution, in order of value, from searches that are too small for a pool.
fn without_a_pool(
    searcher: &mut dyn Searcher,
    puzzle: &[u8],
    marks: &[(Var, Domain)],
) -> Vec<Vec<i64>> {
    let givens = Givens::from_bytes(puzzle).with_domains(marks);
    let (mut solutions, outcome) =
        search(searcher, givens, &Limits::NONE.with_solutions(PROLIFIC - 1));
    if outcome.status == Status::Exhausted {
        solutions.sort();
        return solutions;
    }
    let open = puzzle.iter().position(|&given| given == 0).unwrap();
    let with = |digit| [&puzzle[..open], &[digit], &puzzle[open + 1..]].concat();
    (1..=9).flat_map(|digit| without_a_pool(searcher, &with(digit), marks)).collect()
}

#[test]
fn a_pool_lists_what_small_searches_do() {
    for model in [classic(), diagonal(), anti_knight()] {
        let (plan, puzzle) = (plan(&model), puzzle_with(4 * WIDENS_AT, &model, 6));
        let (grid, _) = search(&mut *plan.searcher(), Givens::from_bytes(&puzzle), &Limits::FIRST);
        let all_but_one =
            |cell: usize| (1..=9).filter(|&value| value != grid[0][cell] % 9 + 1).collect();
        let marks: Vec<_> =
            (0..81).step_by(11).map(|cell| (Var::new(cell), all_but_one(cell))).collect();
        for marks in [&[], &marks[..]] {
            let givens = Givens::from_bytes(&puzzle).with_domains(marks);
            let (mut found, outcome) = search(&mut *plan.searcher(), givens, &Limits::NONE);
            found.sort();
            assert!(outcome.solutions > WIDENS_AT + PROLIFIC);
            assert!(found == without_a_pool(&mut *plan.searcher(), &puzzle, marks));
        }
    }
}

#[test]
fn a_limit_on_solutions_only_cuts_the_listing_short() {
    let (plan, puzzle) = (plan(&classic()), puzzle_with(3 * PROLIFIC, &classic(), 7));
    let (all, _) = search(&mut *plan.searcher(), Givens::from_bytes(&puzzle), &Limits::NONE);
    for limit in (PROLIFIC - 2..PROLIFIC + 30).chain([all.len() as u64]) {
        let (limits, puzzles) = (Limits::NONE.with_solutions(limit), [puzzle.clone()]);
        let (listed, outcome) =
            search_batch(&mut *plan.searcher(), &puzzles, &limits, true).remove(0);
        assert_eq!(listed, all[..limit as usize]);
        assert_eq!((outcome.status, outcome.solutions), (Status::Stopped, limit));
        assert_eq!(search_batch(&mut *plan.searcher(), &puzzles, &limits, false)[0].1, outcome);
    }
}

#[test]
fn every_search_that_waits_gets_its_turn() {
    let (plan, puzzle) = (plan(&classic()), puzzle_with(2 * PROLIFIC, &classic(), 8));
    let alone = search(&mut *plan.searcher(), Givens::from_bytes(&puzzle), &Limits::NONE).1;
    let limits = Limits::NONE.with_time(Duration::from_secs(3600));
    let answers =
        search_batch(&mut *plan.searcher(), &vec![puzzle; 3 * MOST_WAITING], &limits, false);
    assert!(answers.iter().all(|(_, outcome)| *outcome == alone));
}

#[test]
fn a_pool_that_runs_dry_loses_and_repeats_nothing() {
    let (model, puzzle) = (classic(), puzzle_with(20 * PROLIFIC, &classic(), 9));
    let (givens, patient) = (Givens::from_bytes(&puzzle), plan(&model));
    let (mut all, _) = search(&mut *patient.searcher(), givens, &Limits::NONE);
    all.sort();
    let (simd, mut late_stalls) = (SimdPlan::new(&model, Deadline::NEVER).unwrap(), 0);
    for patience in 8..24 {
        let mut found = Vec::new();
        let sink: &mut arcwise_core::Sink<'_> = &mut |solution| {
            found.push(solution.to_vec());
            ControlFlow::Continue(())
        };
        if let Err(stall) =
            simd.impatient_searcher(patience).search_one(givens, &Limits::NONE, Some(sink))
        {
            late_stalls += usize::from(stall.outcome.solutions >= PROLIFIC);
            for cube in &stall.rest {
                found.extend(
                    search(&mut *patient.searcher(), Givens::from_domains(cube), &Limits::NONE).0,
                );
            }
        }
        found.sort();
        assert!(found == all, "with a patience of {patience}");
    }
    assert!(late_stalls > 0);
}
