//! Hints, branchers, restarts and optimisation.

use super::*;
use crate::Decision;
use arcwise_core::{
    Linear, Objective, Relation, SearchHint, Status, Store, ValueOrder, Var, VariableOrder,
};
use std::collections::BTreeSet;

/// The Langford pairings of `pairs`, mirror images included. They are few and hard to find.
fn langford(pairs: i64) -> Model {
    let mut model = Model::new();
    let firsts: Vec<_> =
        (1..=pairs).map(|gap| (model.variable(1..=2 * pairs - gap - 1), gap + 1)).collect();
    model.add(AllDifferent::with_offsets(
        firsts.iter().flat_map(|&(var, gap)| [(var, 0), (var, gap)]),
    ));
    model
}

#[test]
fn queens_have_their_known_counts() {
    assert_eq!(
        (1..=8).map(|size| solutions(&queens(size)).len()).collect::<Vec<_>>(),
        [1, 0, 0, 2, 10, 4, 40, 92]
    );
}

#[test]
fn small_and_large_networks_find_the_same_solutions() {
    let sorted = |model: &Model| -> BTreeSet<Vec<i64>> {
        solutions(model).into_iter().map(|values| values[..8].to_vec()).collect()
    };
    let mut model = langford(8);
    let expected = sorted(&model);
    assert_eq!(expected.len(), 300);
    // First the propagators fill several words of a small queue, then they outgrow it.
    for _ in 0..4 {
        for (first, second) in (0..120).map(|index| (index % 8, (index + 1 + index / 20) % 8)) {
            let terms = [(1, Var::new(first)), (1, Var::new(second))];
            model.add(Linear::new(terms, Relation::AtLeast, 3));
        }
        assert_eq!(sorted(&model), expected);
    }
    model.variables(600, 0..=0);
    assert_eq!(sorted(&model), expected);
}

#[test]
fn free_search_starts_with_the_primary_variables() {
    let mut model = Model::new();
    let (narrow, wide) = (model.variable(0..=1), model.variable(0..=9));
    model.add(AllDifferent::new([narrow, wide]));
    assert_eq!(run(&Propagate::new(), &model, Limits::FIRST).0, [[0, 1]]);
    model.set_primary_variables([wide]);
    assert_eq!(run(&Propagate::new(), &model, Limits::FIRST).0, [[1, 0]]);
    assert_eq!(solutions(&model).len(), 18);
}

#[test]
fn a_hundred_queens_need_little_search() {
    let model = queens(100);
    let (found, _) = run(&Propagate::new(), &model, Limits::FIRST.with_nodes(5000));
    assert_eq!(model.check(Givens::NONE, &found[0]), Ok(()));
}

#[test]
fn restarts_neither_lose_nor_repeat_a_solution() {
    let mut model = langford(8);
    let weighted: Vec<_> =
        (1..=8).zip((0..8).map(Var::new)).map(|(gap, var)| (gap * gap * gap, var)).collect();
    let is_kept = |values: &Vec<i64>| {
        weighted.iter().map(|term| term.0 * values[term.1.index()]).sum::<i64>() % 61 == 0
    };
    let all = solutions(&model);
    assert_eq!(all.len(), 300);
    let expected = all.into_iter().filter(is_kept).count();
    let quotient = model.variable(0..=1000);
    model.add(Linear::new(weighted.into_iter().chain([(-61, quotient)]), Relation::Equal, 0));
    let (found, outcome) = run(&Propagate::new(), &model, Limits::NONE);
    assert!(counter(&outcome, "restarts") > 0 && expected > 1);
    assert_eq!((found.len(), found.iter().collect::<BTreeSet<_>>().len()), (expected, expected));
}

#[test]
fn a_hard_search_leaves_no_trace_on_the_next() {
    let plan = Propagate::new().compile(&langford(9), Deadline::NEVER).unwrap();
    let mut searcher = plan.searcher();
    let limits = Limits::NONE.with_nodes(4000);
    let mut search = || searcher.search(Givens::NONE, &limits, &mut |_| ControlFlow::Continue(()));
    assert_eq!(search(), search());
}

#[test]
fn each_value_order_lists_a_domain_in_its_own_way() {
    use ValueOrder::*;
    for (order, expected) in [
        (Min, [-9, 1, 2, 3, 200]),
        (LowerHalf, [-9, 1, 2, 3, 200]),
        (Max, [200, 3, 2, 1, -9]),
        (UpperHalf, [200, 3, 2, 1, -9]),
        (Median, [2, 1, 3, -9, 200]),
        (Middle, [3, 2, 1, -9, 200]),
    ] {
        let mut model = Model::new();
        let var = model.variable([-9, 1, 2, 3, 200]);
        model.add_hint(SearchHint::new([var], VariableOrder::Listed, order));
        assert_eq!(solutions(&model).concat(), expected, "{order:?}");
    }
}

#[test]
fn each_variable_order_starts_with_its_own_variable() {
    use VariableOrder::*;
    let orders =
        [Listed, FewestValues, MostValues, SmallestMin, LargestMax, MaxRegret, MostConstraints];
    for (expected, order) in orders.into_iter().enumerate() {
        let mut model = Model::new();
        let mut variables =
            [5..=7, 5..=6, 1..=9, 0..=2, 20..=22].map(|range| model.variable(range)).to_vec();
        variables.extend([model.variable([1, 8, 9]), model.variable(5..=7)]);
        // Whichever is decided first takes its minimum, which forbids that to all the others.
        let at_minimum = |&var: &Var| {
            arcwise_core::Literal::equals(var, model.domains()[var.index()].min().unwrap())
        };
        let minima: Vec<_> = variables.iter().map(at_minimum).collect();
        for (index, &first) in minima.iter().enumerate() {
            minima[..index]
                .iter()
                .for_each(|&second| model.add(arcwise_core::Clause::new([!first, !second])));
        }
        let spare = model.variable(0..=9);
        model.add(Linear::sum([variables[6], spare], Relation::AtMost, 10));
        model.add_hint(SearchHint::new(variables, order, ValueOrder::Min));
        let first = &run(&Propagate::new(), &model, Limits::FIRST).0[0];
        assert!(minima[expected].holds(first[expected]), "{order:?}");
    }
}

#[test]
fn the_seed_decides_a_random_order_and_free_search_ignores_it() {
    let mut model = Model::new();
    let var = model.variable(1..=20);
    model.add_hint(SearchHint::new([var], VariableOrder::Listed, ValueOrder::Random));
    let order = |strategy: Propagate| run(&strategy, &model, Limits::NONE).0.concat();
    assert_eq!(order(Propagate::new().with_seed(1)), order(Propagate::new().with_seed(1)));
    assert_ne!(order(Propagate::new().with_seed(1)), order(Propagate::new().with_seed(2)));
    assert_eq!(order(Propagate::new().with_free_search(true)), (1..=20).collect::<Vec<_>>());
}

#[test]
fn a_brancher_sets_the_order() {
    let largest_first = Propagate::new().with_brancher(|store: &Store, variables: &[Var]| {
        let &var = variables.iter().find(|&&var| store.value(var).is_none())?;
        Some(Decision::AtLeast(var, store.max(var)))
    });
    let found = run(&largest_first, &queens(7), Limits::NONE).0;
    assert!(found.len() == 40 && found.is_sorted_by(|a, b| a > b));
}

#[test]
fn a_brancher_that_never_learns_cannot_lose_solutions_or_loop() {
    for decision in [Decision::NotEqual(Var::new(0), 3), Decision::Equal(Var::new(99), 1)] {
        let stubborn = Propagate::new().with_brancher(move |_: &Store, _: &[Var]| Some(decision));
        assert_eq!(run(&stubborn, &queens(7), Limits::NONE).0.len(), 40);
    }
}

#[test]
fn the_shortest_golomb_ruler_of_seven_marks_is_proved() {
    let mut model = Model::new();
    let marks: Vec<_> =
        (0..7).map(|mark| model.variable(0..=if mark == 0 { 0 } else { 80 })).collect();
    let mut distances = Vec::new();
    for (index, &right) in marks.iter().enumerate() {
        for &left in &marks[..index] {
            let distance = model.variable(1..=80);
            model.add(Linear::new([(1, right), (-1, left), (-1, distance)], Relation::Equal, 0));
            distances.push(distance);
        }
    }
    model.add(AllDifferent::new(distances));
    model.set_objective(Objective::Minimize(marks[6]));
    model.add_hint(SearchHint::new(marks, VariableOrder::Listed, ValueOrder::Min));
    for is_free in [false, true] {
        let (found, outcome) =
            run(&Propagate::new().with_free_search(is_free), &model, Limits::NONE);
        assert_eq!((found.last().unwrap()[6], outcome.status), (25, Status::Exhausted));
        assert!(found.is_sorted_by(|a, b| a[6] > b[6]));
    }
}

#[test]
fn branching_on_places_finds_what_a_plain_order_finds() {
    for low in [1, 60, -3] {
        let mut model = Model::new();
        let cells = model.variables(10, low..=low + 6);
        model.add(AllDifferent::new(cells[..7].iter().copied()));
        model.add(AllDifferent::new(cells[3..].iter().copied()));
        let weights = [97, -61, 43, -89, 71, -53, 83, -79, 59, -71];
        model.add(Linear::new(weights.into_iter().zip(cells.iter().copied()), Relation::Equal, 1));
        let (mut found, outcome) = run(&Propagate::new(), &model, Limits::NONE);
        found.sort();
        assert!(counter(&outcome, "restarts") > 0 && !found.is_empty());
        model.add_hint(SearchHint::new(cells, VariableOrder::Listed, ValueOrder::Min));
        assert_eq!(found, solutions(&model));
    }
}
