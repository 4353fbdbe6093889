//! Every encoding of sums, comparisons and elements against brute force.

use super::{ENCODINGS, brute_force, compile, run, solutions};
use crate::sums::SumEncoding;
use arcwise_core::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const RELATIONS: [Relation; 4] =
    [Relation::Equal, Relation::NotEqual, Relation::AtMost, Relation::AtLeast];

/// Small domains, and constraints on them that mostly hold for one assignment.
pub(super) fn draw(
    random: &mut ChaCha8Rng,
    declared: impl Fn(&Domain) -> Domain,
) -> (Model, Vec<(Var, Domain)>) {
    let (mut model, mut windows, mut room) = (Model::new(), Vec::new(), 500);
    let largest = *[2, 3, 6].choose(random).unwrap();
    while room > 1 {
        let (low, stride) = (random.random_range(-4..=4), *[1, 1, 1, 2, 7].choose(random).unwrap());
        let window: Domain =
            (0..random.random_range(2..=largest)).map(|at| low + stride * at).collect();
        room /= window.size();
        windows.push((model.variable(declared(&window)), window));
    }
    let planted: Vec<i64> = windows
        .iter()
        .map(|it| it.1.iter().collect::<Vec<_>>())
        .map(|it| *it.choose(random).unwrap())
        .collect();
    let variables: Vec<_> = windows.iter().map(|it| it.0).collect();
    for _ in 0..random.random_range(1..=3) {
        let length = random.random_range(1..=variables.len());
        let scope: Vec<_> = variables.sample(random, length).copied().collect();
        let [a, b] = [(); 2].map(|()| *variables.choose(random).unwrap());
        match random.random_range(0..10) {
            0 => model.add(Element::new(scope, a, b).starting_at(planted[a] - 1)),
            1 => model.add(AllDifferent::with_offsets(scope.into_iter().zip([0, 1, -2]))),
            2 => model.add(Clause::new([
                !Literal::equals(a, planted[a]),
                Literal::equals(b, planted[b]),
            ])),
            _ => {
                let heaviest = *[1, 1, 3, 40].choose(random).unwrap();
                let terms: Vec<_> = scope
                    .iter()
                    .map(|&var| (random.random_range(-heaviest..=heaviest), var))
                    .collect();
                let total: i64 = terms.iter().map(|&(by, var)| by * planted[var]).sum();
                let constant = total + *[0, 0, 1, -2].choose(random).unwrap();
                let linear = Linear::new(terms, *RELATIONS.choose(random).unwrap(), constant);
                let condition = random.random_bool(0.3).then(|| Literal::equals(a, planted[a]));
                model.add(condition.into_iter().fold(linear, Linear::only_if));
            }
        }
    }
    (model, windows)
}

#[test]
fn each_encoding_finds_each_solution_once() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..50 {
        let model = draw(random, Domain::clone).0;
        let expected = brute_force(&model);
        for sums in ENCODINGS {
            assert_eq!(solutions(&model, sums, Givens::NONE), expected, "{sums:?} on\n{model}");
        }
    }
}

/// The givens leave few values of domains that take a ladder, a word, or all of one.
#[test]
fn wide_variables_keep_their_solutions_and_their_optimum() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let with_holes = Domain::from_ranges([-999_999..=-77, -40..=41, 99..=1 << 40]);
    for declared in [Domain::from(-10..=60), with_holes, Domain::from(i64::MIN + 2..=i64::MAX - 1)]
    {
        for _ in 0..8 {
            let (model, windows) = draw(random, |_| declared.clone());
            let givens = Givens::from_domains(&windows);
            let expected = brute_force(&model.restricted(givens));
            let formula = compile(&model, SumEncoding::Auto);
            let limit = Limits::NONE.with_solutions(40);
            let (found, outcome) = run(&formula, None, givens, &limit);
            assert!(found.iter().all(|it| expected.contains(it)), "{model}");
            assert!((1..found.len()).all(|at| !found[..at].contains(&found[at])), "{model}");
            assert_eq!(outcome.solutions as usize, expected.len().min(40), "{model}");

            let goal = Objective::Maximize(windows[0].0);
            let best = run(&formula, Some(goal), givens, &Limits::NONE).0.pop().map(|it| it[0]);
            assert_eq!(best, expected.iter().map(|it| it[0]).max(), "{model}");
        }
    }
}

#[test]
fn sums_at_the_ends_of_i64_do_not_wrap() {
    let ends = Domain::from([i64::MIN, i64::MIN + 1, -1, 0, i64::MAX - 1, i64::MAX]);
    for (relation, constant) in
        RELATIONS.into_iter().flat_map(|it| [(it, i64::MIN), (it, i64::MAX)])
    {
        let mut model = Model::new();
        let [x, y] = [(); 2].map(|()| model.variable(ends.clone()));
        let [a, b] = [(); 2].map(|()| model.variable(-1..=1));
        model.add(Linear::new([(1, x), (-2, y), (i64::MIN, a), (i64::MAX, b)], relation, constant));
        let expected = brute_force(&model);
        for sums in ENCODINGS {
            assert_eq!(solutions(&model, sums, Givens::NONE), expected, "{sums:?} on\n{model}");
        }
    }
}

#[test]
fn every_bound_on_a_count_of_booleans_is_exact() {
    for (relation, constant) in RELATIONS.into_iter().flat_map(|it| (-3..=3).map(move |k| (it, k)))
    {
        let mut model = Model::new();
        let flags = model.variables(5, 0..=1);
        model.add(Linear::new([1, -1, 1, -1, 1].into_iter().zip(flags), relation, constant));
        assert_eq!(
            solutions(&model, SumEncoding::Auto, Givens::NONE),
            brute_force(&model),
            "{model}"
        );
    }
}

#[test]
fn a_long_sum_of_one_is_a_group() {
    for (relation, count) in [(Relation::Equal, 261), (Relation::AtMost, 262)] {
        let mut model = Model::new();
        let flags = model.variables(261, 0..=1);
        model.add(Linear::sum(flags, relation, 1));
        let formula = compile(&model, SumEncoding::Auto);
        assert!(formula.clauses.is_empty());
        let outcome = run(&formula, None, Givens::NONE, &Limits::NONE).1;
        assert_eq!((outcome.status, outcome.solutions), (Status::Exhausted, count));
    }
}
