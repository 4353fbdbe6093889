//! `local` against `propagate`, and on models that only a good walk solves in few moves.

use crate::Local;
use crate::walk::Random;
use arcwise_constraints::filters::{Arithmetic, Extreme, Extremum, Lookup};
use arcwise_constraints::operation::Operation;
use arcwise_core::{
    AllDifferent, Clause, Deadline, Domain, Element, Givens, Limits, Linear, Literal, Model,
    Objective, Predicate, Relation, Status, Strategy, Table, Var,
};
use arcwise_propagate::Propagate;
use arcwise_testkit::Checker;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use std::ops::ControlFlow;
use std::time::Duration;

/// The solutions that `strategy` reports, each of them checked, and how the search ended.
fn run(strategy: &dyn Strategy, model: &Model, limits: Limits) -> (Vec<Vec<i64>>, Status) {
    let plan = strategy.compile(model, Deadline::NEVER).unwrap();
    let mut found = Vec::new();
    let mut sink = |values: &[i64]| {
        assert_eq!(model.check(Givens::NONE, values), Ok(()));
        found.push(values.to_vec());
        ControlFlow::Continue(())
    };
    let outcome = match model.objective() {
        Some(goal) => plan.searcher().optimize(goal, Givens::NONE, &limits, &mut sink),
        None => plan.searcher().search(Givens::NONE, &limits, &mut sink),
    };
    (found, outcome.status)
}

fn is_solved_within(moves: u64, model: &Model) -> bool {
    run(&Local::new(), model, Limits::FIRST.with_nodes(moves)).0.len() == 1
}

fn queens(size: i64) -> Model {
    let mut model = Model::new();
    let files = model.variables(size as usize, 1..=size);
    for slope in [0, 1, -1] {
        let lines = files.iter().zip(0..).map(|(&file, rank)| (file, slope * rank));
        model.add(AllDifferent::with_offsets(lines));
    }
    model
}

/// A Latin square with blocks of `rows` by `columns`, which has `percent` of a solution given.
fn blocked_square(rows: usize, columns: usize, percent: u32, random: &mut Random) -> Model {
    let (size, mut model) = (rows * columns, Model::new());
    let mut symbols = Vec::from_iter(1..=size as i64);
    symbols.shuffle(random);
    for (row, column) in (0..size * size).map(|cell| (cell / size, cell % size)) {
        let symbol = symbols[(row % rows * columns + row / rows + column) % size];
        model.variable(if random.random_ratio(percent, 100) {
            symbol..=symbol
        } else {
            1..=size as i64
        });
    }
    for group in 0..size {
        let cell = |(row, column)| Var::new(row * size + column);
        let in_block =
            |at| (group / rows * rows + at / columns, group % rows * columns + at % columns);
        model.add(AllDifferent::new((0..size).map(|at| cell((group, at)))));
        model.add(AllDifferent::new((0..size).map(|at| cell((at, group)))));
        model.add(AllDifferent::new((0..size).map(in_block).map(cell)));
    }
    model
}

/// A few permutations that overlap at random, with offsets, around a solution.
fn permutations(random: &mut Random) -> Model {
    let (mut model, mut planted) = (Model::new(), Vec::new());
    let size = random.random_range(2..=4);
    for index in 0..size * 2 {
        planted.push((model.variable(index..=index + size - 1), index, index % size));
    }
    // One variable is in no group.
    model.variable([3, 7]);
    for _ in 0..random.random_range(1..=9) {
        planted.shuffle(random);
        let holders = (0..size).filter_map(|value| planted.iter().find(|it| it.2 == value));
        model.add(AllDifferent::with_offsets(holders.map(|&(var, low, _)| (var, -low))));
    }
    model
}

/// Each kind of definition, on a few inputs, with a demand on what follows from them.
fn definitions(random: &mut Random) -> Model {
    let mut model = Model::new();
    let mut numbers = model.variables(3, 0..=3);
    let mut truths = vec![Literal::equals(numbers[0], 1), !Literal::equals(numbers[1], 2)];
    for _ in 0..4 {
        numbers.shuffle(random);
        truths.shuffle(random);
        let (a, b, c) = (numbers[0], numbers[1], numbers[2]);
        let kind = random.random_range(0..8);
        let new = model.variable(if kind < 6 { -2..=9 } else { 0..=1 });
        let truth = Literal::equals(new, 1);
        match kind {
            0 => model.add(Linear::new([(2, a), (-4, b), (2, new)], Relation::Equal, 2)),
            1 => model.add(Arithmetic::new(Operation::Product, [a, b, new])),
            2 => model.add(Extremum::new(Extreme::Smallest, vec![new, a, b])),
            3 => model.add(Element::new([a, b, a], c, new)),
            4 => model.add(Lookup::new(a, [5, 0, 2].into(), 0, new)),
            5 => model.add(Table::new([a, new], [[0, 3], [1, 3], [3, -1]])),
            6 => {
                model.add(Linear::new([(1, a), (-1, b)], Relation::AtMost, 0).only_if(truth));
                model.add(Linear::new([(1, a), (-1, b)], Relation::AtLeast, 1).only_if(!truth));
            }
            _ => {
                model.add(Clause::new([truths[0], truths[1], !truth]));
                truths[..2].iter().for_each(|&input| model.add(Clause::new([!input, truth])));
            }
        }
        if kind < 6 { numbers.push(new) } else { truths.push(truth) }
    }
    model.add(Clause::new(truths.iter().rev().take(2).map(|&truth| !truth)));
    model
}

#[test]
fn it_keeps_the_contract_of_a_strategy() {
    Checker::new().with_rounds(60).check_strategy(&Local::new()).unwrap();
}

#[test]
fn it_finds_every_solution_of_a_small_model_once() {
    let mut random = Random::seed_from_u64(1);
    for round in 0..120 {
        let model = match round % 3 {
            0 => permutations(&mut random),
            1 => blocked_square(2, 3, 45, &mut random),
            _ => definitions(&mut random),
        };
        let mut all = run(&Propagate::new(), &model, Limits::NONE).0;
        let limits = Limits::NONE.with_solutions(all.len() as u64);
        let moves = if all.is_empty() { 100 } else { 500_000 };
        let mut found = run(&Local::new().with_seed(round), &model, limits.with_nodes(moves)).0;
        all.sort();
        found.sort();
        assert_eq!(found, all, "{model}");
    }
}

#[test]
fn it_reaches_the_optimum_of_a_small_model_and_does_not_say_so() {
    let mut random = Random::seed_from_u64(2);
    for round in 0..100 {
        let mut model = definitions(&mut random);
        let var = Var::new(random.random_range(0..model.domains().len()));
        model.set_objective([Objective::Minimize(var), Objective::Maximize(var)][round % 2]);
        let best = run(&Propagate::new(), &model, Limits::NONE).0.pop().map(|best| best[var]);
        let (found, status) = run(&Local::new(), &model, Limits::NONE.with_nodes(1000));
        assert_eq!(found.last().map(|last| last[var]), best, "{model}");
        assert!(status.gave_up());
    }
}

#[test]
fn with_no_solution_it_gives_up_and_claims_nothing() {
    let mut clashing = Model::new();
    let pair = clashing.variables(2, 1..=1);
    clashing.add(AllDifferent::new(pair));
    let mut wide = Model::new();
    let vars = wide.variables(1, 0..=i64::MAX);
    wide.add(Predicate::new(vars, |_| false));
    for model in [clashing, queens(3), wide] {
        assert_eq!(run(&Local::new(), &model, Limits::NONE), (vec![], Status::Inconclusive));
    }
}

#[test]
fn a_large_square_takes_few_moves() {
    assert!(is_solved_within(20_000, &blocked_square(5, 5, 25, &mut Random::seed_from_u64(3))));
}

#[test]
fn many_queens_take_few_moves() {
    assert!(is_solved_within(2000, &queens(1000)));
}

#[test]
fn swaps_find_a_magic_square() {
    let mut model = Model::new();
    let cells = model.variables(100, 1..=100);
    model.add(AllDifferent::new(cells.clone()));
    for line in 0..10 {
        model.add(Linear::sum((0..10).map(|at| cells[line * 10 + at]), Relation::Equal, 505));
        model.add(Linear::sum((0..10).map(|at| cells[at * 10 + line]), Relation::Equal, 505));
    }
    assert!(is_solved_within(3000, &model));
}

#[test]
fn defined_variables_follow_and_are_not_searched() {
    // A search of the links one by one would need at least a move for each.
    let mut model = Model::new();
    let input = model.variable(0..=1000);
    let mut last = input;
    for link in 0..300 {
        let next = model.variable(0..=1_000_000);
        match link % 2 {
            0 => model.add(Linear::new([(1, next), (-1, last)], Relation::Equal, 3)),
            _ => model.add(Extremum::new(Extreme::Largest, vec![next, last, input])),
        }
        last = next;
    }
    let other = model.variable(0..=1000);
    model.add(Linear::sum([last, other], Relation::AtLeast, 2000));
    assert!(is_solved_within(20, &model));
}

#[test]
fn a_cycle_of_definitions_is_cut() {
    let mut model = Model::new();
    let ring = model.variables(3, 0..=100);
    let step = model.variable(1..=9);
    model.add(Extremum::new(Extreme::Largest, vec![ring[0], ring[1], step]));
    model.add(Extremum::new(Extreme::Largest, vec![ring[1], ring[2], step]));
    model.add(Extremum::new(Extreme::Largest, vec![ring[2], ring[0], step]));
    model.add(Linear::sum([ring[0], step], Relation::Equal, 50));
    assert!(is_solved_within(1000, &model));
}

#[test]
fn a_wide_objective_improves_in_strides() {
    let mut model = Model::new();
    let (a, b) = (model.variable(0..=i64::MAX), model.variable(Domain::from(i64::MIN..=i64::MAX)));
    model.add(Linear::new([(3, a), (-1, b)], Relation::AtMost, 0));
    model.add(Linear::new([(3, a), (1, b)], Relation::AtMost, 6_000_000_000));
    model.set_objective(Objective::Maximize(a));
    let found = run(&Local::new(), &model, Limits::NONE.with_nodes(20_000)).0;
    assert_eq!(found.last().map(|best| best[a]), Some(1_000_000_000));
}

#[test]
fn the_seed_decides_the_walk() {
    for model in [queens(30), blocked_square(3, 3, 10, &mut Random::seed_from_u64(4))] {
        let first = |seed| run(&Local::new().with_seed(seed), &model, Limits::FIRST).0;
        assert_eq!(first(1), first(1));
        assert_ne!(first(1), first(2));
    }
}

#[test]
fn a_deadline_that_has_passed_ends_the_search() {
    for model in [queens(30), blocked_square(3, 3, 10, &mut Random::seed_from_u64(5))] {
        let ending = run(&Local::new(), &model, Limits::NONE.with_time(Duration::ZERO));
        assert_eq!(ending, (vec![], Status::OutOfTime));
    }
}
