//! The solutions are the right ones, and limits are kept.

use super::*;
use crate::board::LANES;
use arcwise_backtrack::Backtrack;
use arcwise_core::Status;
use std::time::Duration;

/// Checks that both find the same solutions, and gives their number.
fn agree_with_backtracking(model: &Model, givens: Givens<'_>) -> usize {
    let oracle = Backtrack::new().compile(model, Deadline::NEVER).unwrap();
    let (expected, _) = search(&mut *oracle.searcher(), givens, &Limits::NONE);
    let (mut found, outcome) = search(&mut *plan(model).searcher(), givens, &Limits::NONE);
    found.sort();
    assert_eq!(found, expected, "{givens:?}");
    assert_eq!((outcome.status, outcome.solutions), (Status::Exhausted, found.len() as u64));
    found.len()
}

fn assert_varied(counts: &[usize]) {
    assert!(counts.contains(&0) && counts.contains(&1) && counts.iter().any(|&count| count > 1));
}

#[test]
fn solutions_are_those_of_backtracking() {
    let mut random = random(1);
    for (model, clues) in [(classic(), 52), (diagonal(), 48), (windoku(), 46), (anti_knight(), 46)]
    {
        let grid = full_grid(&model, &mut random);
        let puzzles = (0..20).map(|_| {
            let mut puzzle = puzzle_from(&grid, clues, &mut random);
            // With two digits gone, there are at least two ways to put them back.
            if random.random() {
                puzzle.iter_mut().filter(|digit| **digit < 3).for_each(|digit| *digit = 0);
            }
            puzzle
        });
        let counts =
            puzzles.map(|cells| agree_with_backtracking(&model, Givens::from_bytes(&cells)));
        assert_varied(&counts.collect::<Vec<_>>());
    }
}

#[test]
fn further_groups_of_any_size_are_enforced() {
    let mut random = random(2);
    let counts = (0..45).map(|case| {
        let mut model = classic();
        let grid = full_grid(&model, &mut random);
        for _ in 0..3 {
            let mut cells: Vec<usize> = (0..81).collect();
            cells.shuffle(&mut random);
            let holder = |digit| cells.iter().copied().find(|&cell| grid[cell] == digit);
            model.add(AllDifferent::new((1..=1 + case % 9).filter_map(holder).map(Var::new)));
        }
        agree_with_backtracking(&model, Givens::from_bytes(&puzzle_from(&grid, 42, &mut random)))
    });
    assert_varied(&counts.collect::<Vec<_>>());
}

#[test]
fn the_hidden_windows_of_windoku_are_found() {
    let mut puzzle = [0; 81];
    // No stated group holds both, but the cells of rows 2 to 4 outside the windows must differ.
    (puzzle[9], puzzle[22]) = (7, 7);
    let givens = Givens::from_bytes(&puzzle);
    let (_, outcome) = search(&mut *plan(&windoku()).searcher(), givens, &Limits::NONE);
    assert_eq!((outcome.status, outcome.solutions, guesses(&outcome)), (Status::Exhausted, 0, 0));
}

#[test]
fn pencilmarks_restrict_cells() {
    let (model, mut random) = (classic(), random(3));
    let grid = full_grid(&model, &mut random);
    let counts = (0..30).map(|_| {
        let puzzle = puzzle_from(&grid, 36, &mut random);
        let marks = (0..81).map(|cell| {
            let others = (0..=10).filter(|_| random.random_ratio(2, 3));
            let values = others.chain([i64::from(grid[cell])]);
            (Var::new(cell), Domain::from_ranges(values.map(|value| value..=value)))
        });
        let marks: Vec<_> = marks.collect();
        agree_with_backtracking(&model, Givens::from_bytes(&puzzle).with_domains(&marks))
    });
    assert_varied(&counts.collect::<Vec<_>>());
}

#[test]
fn odd_givens_mean_what_they_do_elsewhere() {
    let model = classic();
    let grid = full_grid(&model, &mut random(4));
    let outside = [(Var::new(81), Domain::from(1..=1))];
    let too_long = [&grid[..], &[5, 200]].concat();
    assert_eq!(agree_with_backtracking(&model, Givens::from_bytes(&grid[..72])), 1);
    assert_eq!(agree_with_backtracking(&model, Givens::from_bytes(&too_long)), 1);
    assert_eq!(
        agree_with_backtracking(&model, Givens::from_bytes(&grid).with_domains(&outside)),
        1
    );
    for no_digit in [10, 16, 17, 129, 255] {
        assert_eq!(agree_with_backtracking(&model, Givens::from_bytes(&[no_digit])), 0);
    }
}

#[test]
fn two_clashing_givens_are_refuted_without_a_guess() {
    let plan = plan(&diagonal());
    for (first, second) in [(0, 1), (0, 8), (0, 9), (0, 72), (0, 10), (1, 9), (0, 80), (8, 72)] {
        let mut puzzle = [0; 81];
        (puzzle[first], puzzle[second]) = (7, 7);
        let (_, outcome) =
            search(&mut *plan.searcher(), Givens::from_bytes(&puzzle), &Limits::NONE);
        assert_eq!(
            (outcome.status, outcome.solutions, guesses(&outcome)),
            (Status::Exhausted, 0, 0)
        );
    }
}

#[test]
fn sparse_traps_take_few_guesses_however_they_are_turned() {
    let plan = plan(&classic());
    let limits = Limits::NONE.with_solutions(2).with_nodes(20_000);
    for (line, solutions) in TRAPS {
        let cells = parse(line);
        let turned = (0..18).map(|turn| {
            let moved = |line: usize, bands: usize| (line + 3 * bands) % 9;
            let source = |row, column| moved(row, turn % 3) * 9 + moved(column, turn / 3);
            let cell =
                |at: usize| if turn < 9 { source(at / 9, at % 9) } else { source(at % 9, at / 9) };
            (0..81).map(|at| cells[cell(at)]).collect()
        });
        let turned: Vec<_> = turned.collect();
        for (_, outcome) in search_batch(&mut *plan.searcher(), &turned, &limits, false) {
            assert_eq!((outcome.status.gave_up(), outcome.solutions), (false, solutions), "{line}");
        }
    }
}

#[test]
fn a_time_limit_stops_every_endless_search_of_a_batch() {
    let limits = Limits::NONE.with_time(Duration::from_millis(1));
    let answers =
        search_batch(&mut *plan(&classic()).searcher(), &vec![vec![]; LANES + 4], &limits, false);
    assert!(answers.iter().all(|(_, outcome)| outcome.status == Status::OutOfTime));
}

#[test]
fn a_node_limit_allows_exactly_that_many_guesses() {
    let plan = plan(&classic());
    let run = |limits: Limits| search(&mut *plan.searcher(), Givens::NONE, &limits).1;
    let limits = Limits::NONE.with_solutions(300);
    let needed = guesses(&run(limits));
    assert_eq!(run(limits.with_nodes(needed)).status, Status::Stopped);
    let short = run(limits.with_nodes(needed - 1));
    assert_eq!((short.status, guesses(&short)), (Status::OutOfNodes, needed - 1));
}

#[test]
fn the_sink_can_stop_the_search() {
    let mut calls = 0;
    let outcome = plan(&classic()).searcher().search(Givens::NONE, &Limits::NONE, &mut |_| {
        calls += 1;
        if calls < 100 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((outcome.status, outcome.solutions, calls), (Status::Stopped, 100, 100));
}
