//! Each propagator against brute force, on values spread over one word, several, and all of `i64`.

use super::*;
use arcwise_backtrack::Backtrack;
use arcwise_core::{
    Automaton, Clause, Domain, Element, Linear, Literal, Relation, SearchHint, Table, ValueOrder,
    Var, VariableOrder,
};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const POOLS: [&[i64]; 6] = [
    &[0, 1],
    &[1, 2, 3, 4, 5],
    &[-3, -2, -1, 0, 1, 2, 3],
    &[-70, -1, 0, 1, 63, 64, 65, 130],
    &[-5000, -1, 0, 1, 2, 5000, 70_000],
    &[i64::MIN, i64::MIN + 1, -1, 0, 1, i64::MAX - 1, i64::MAX],
];

/// The raw material of one random model.
struct Case {
    model: Model,
    variables: Vec<Var>,
    pool: &'static [i64],
    random: Random,
}

impl Case {
    fn value(&mut self) -> i64 {
        *self.pool.choose(&mut self.random).unwrap()
    }

    fn var(&mut self) -> Var {
        *self.variables.choose(&mut self.random).unwrap()
    }

    fn scope(&mut self, shortest: usize) -> Vec<Var> {
        let length = self.random.random_range(shortest..=self.variables.len());
        self.variables.sample(&mut self.random, length).copied().collect()
    }

    fn literal(&mut self) -> Literal {
        let literal = Literal::equals(self.var(), self.value());
        if self.random.random() { literal } else { !literal }
    }
}

/// With a hint, the optional propagators run from the start. A propagator that is domain consistent
/// on its own lets the search meet no conflict, unless at the root.
fn check(is_domain_consistent: impl Fn(&[i64]) -> bool, add: impl Fn(&mut Case)) {
    for seed in 0..144 {
        let (mut random, pool) = (Random::seed_from_u64(seed), POOLS[seed as usize % POOLS.len()]);
        let mut model = Model::new();
        let mut domain =
            || pool.iter().copied().filter(|_| random.random_ratio(3, 4)).collect::<Domain>();
        let count = if pool.len() == 2 { 8 } else { 4 };
        let variables: Vec<Var> = (0..count).map(|_| model.variable(domain())).collect();
        let mut case = Case { model, variables, pool, random };
        add(&mut case);
        let (order, scope) =
            ([ValueOrder::Random, ValueOrder::UpperHalf][seed as usize / 6 % 2], case.scope(1));
        case.model.add_hint(SearchHint::new(scope, VariableOrder::MostValues, order));
        let (mut found, outcome) = run(&Propagate::new(), &case.model, Limits::NONE);
        found.sort();
        assert_eq!(found, run(&Backtrack::new(), &case.model, Limits::NONE).0, "seed {seed}");
        if is_domain_consistent(pool) {
            assert!(
                counter(&outcome, "failures") <= u64::from(found.is_empty()),
                "{:?}",
                case.model
            );
        }
    }
}

#[test]
fn linears_agree_with_brute_force() {
    let relations = [Relation::Equal, Relation::NotEqual, Relation::AtMost, Relation::AtLeast];
    for coefficients in [&[1, -1][..], &[1, -1, 2, -2, 3, i64::MIN]] {
        check(
            |_| false,
            |case| {
                let scope = case.scope(1).into_iter();
                let terms: Vec<_> = scope
                    .map(|var| (*coefficients.choose(&mut case.random).unwrap(), var))
                    .collect();
                let linear =
                    Linear::new(terms, *relations.choose(&mut case.random).unwrap(), case.value());
                let linear =
                    if case.random.random() { linear.only_if(case.literal()) } else { linear };
                case.model.add(linear);
            },
        );
    }
}

#[test]
fn an_offset_equality_is_domain_consistent() {
    check(
        |pool| pool[0] > -100,
        |case| {
            let terms = [(1, case.variables[0]), (-1, case.variables[1])];
            let offset = case.value();
            case.model.add(Linear::new(terms, Relation::Equal, offset));
        },
    );
}

#[test]
fn many_clauses_on_the_same_variables_agree_with_brute_force() {
    check(
        |_| false,
        |case| {
            for _ in 0..14 {
                let literals: Vec<_> =
                    (0..case.random.random_range(2..6)).map(|_| case.literal()).collect();
                case.model.add(Clause::new(literals));
            }
        },
    );
}

#[test]
fn all_different_agrees_with_brute_force() {
    check(
        |_| false,
        |case| {
            let scope = case.scope(2).into_iter();
            let terms: Vec<_> =
                scope.map(|var| (var, case.random.random_range(-1..=2) / 2)).collect();
            case.model.add(AllDifferent::with_offsets(terms));
        },
    );
}

#[test]
fn elements_agree_with_brute_force() {
    check(
        |_| false,
        |case| {
            let are_constants = case.random.random();
            let entry = |case: &mut Case| {
                let value = case.value();
                if are_constants { case.model.variable([value]) } else { case.var() }
            };
            let array: Vec<_> = (0..4).map(|_| entry(case)).collect();
            let element = Element::new(array, case.var(), case.var()).starting_at(case.value());
            case.model.add(element);
        },
    );
}

#[test]
fn a_table_is_domain_consistent() {
    check(
        |_| true,
        |case| {
            let scope = case.scope(2);
            let count = case.random.random_range(1..200);
            let rows: Vec<Vec<i64>> =
                (0..count).map(|_| scope.iter().map(|_| case.value()).collect()).collect();
            case.model.add(Table::new(scope, rows));
        },
    );
}

#[test]
fn a_diagram_is_domain_consistent() {
    check(
        |_| true,
        |case| {
            let modulus = case.random.random_range(2..200);
            let step = move |state: &i64, _, value: i64| {
                Some((state * 7 + value % modulus).rem_euclid(modulus))
            };
            let automaton = Automaton::new(case.scope(1), 0, step, |state| state % 5 == 0);
            case.model.add(automaton);
        },
    );
}

#[test]
fn a_table_too_large_for_row_sets_keeps_its_rows() {
    let rows: Vec<_> =
        (0..1440).map(|row| vec![row / 2, row * 7 % 6001, row * 11 % 6007]).collect();
    let mut model = Model::new();
    let scope = model.variables(3, 0..=7000);
    model.add(Linear::sum([scope[1], scope[2]], Relation::AtMost, 300));
    model.add(Table::new(scope, &rows));
    let mut expected: Vec<_> = rows.into_iter().filter(|row| row[1] + row[2] <= 300).collect();
    let mut found = solutions(&model);
    found.sort();
    expected.sort();
    assert!(!found.is_empty() && found == expected);
}

#[test]
fn hall_sets_are_found_without_search() {
    for (crowded, free) in [(Domain::from([1, 3, 5]), 1..=9), ((100..=102).into(), 100..=1 << 40)] {
        let mut model = Model::new();
        let last = model.variable(free);
        let others = model.variables(3, crowded);
        model.add(AllDifferent::new(others.into_iter().chain([last])));
        model.add_hint(SearchHint::new([last], VariableOrder::Listed, ValueOrder::Min));
        let (found, outcome) = run(&Propagate::new(), &model, Limits::FIRST);
        assert_eq!((found.len(), counter(&outcome, "failures")), (1, 0));
    }
}
