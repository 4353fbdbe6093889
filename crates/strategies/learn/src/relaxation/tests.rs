//! Branch and bound alone, and the support, against brute force and against search with no relaxation.

use super::Support;
use crate::engine::Engine;
use crate::fact::Fact;
use crate::{LearnPlan, Options, Session};
use arcwise_constraints::Modelling;
use arcwise_constraints::filters::{Arithmetic, Cycle, Extreme, Extremum, Membership};
use arcwise_constraints::operation::Operation;
use arcwise_core::{
    AllDifferent, Clause, Deadline, Domain, Element, Givens, Limits, Linear, Literal, Mdd, Model,
    Plan, Relation, Status, Strategy, Table, Tracker, Var,
};
use arcwise_propagate::Propagate;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::ops::ControlFlow;

/// The best value of the objective, and the nodes that it took to prove.
fn optimize(model: &Model) -> (Option<i64>, u64) {
    let options = Options { is_free: true, has_all_modes: true, ..Options::default() };
    let plan = LearnPlan::new(model, options, Deadline::NEVER).unwrap();
    let mut sink = |solution: &[i64]| {
        model.check(Givens::NONE, solution).unwrap();
        ControlFlow::Continue(())
    };
    let mut tracker = Tracker::new(&Limits::NONE, &mut sink);
    let mut session = Session::new(&plan, model.objective(), Givens::NONE);
    while !session.advance(0, &mut tracker).unwrap() {
        assert!(tracker.nodes() < 20_000);
        session.search_relaxed(&mut tracker).unwrap();
    }
    (session.bound(), tracker.nodes())
}

fn add_constraint(model: &mut Model, all: &[Var], random: &mut Random) {
    let [a, b, c, d] = all.sample_array(random).unwrap();
    let mut small = || random.random_range(-3..=4);
    let (condition, terms) = (Literal::equals(d, small()), [a, b, c].map(|var| (small(), var)));
    let relation = [Relation::AtMost, Relation::AtLeast, Relation::Equal, Relation::NotEqual]
        [small() as usize % 4];
    let (p, q, rows) = (small(), small(), [(); 40].map(|()| [small(), small()]));
    match random.random_range(0..17) {
        0 | 1 => model.add(Linear::new(terms, relation, p)),
        2 => model.add(Linear::new(terms, relation, p).only_if(!condition)),
        3 => model.add(Linear::new([terms[0]], relation, p).only_if(!condition)),
        4 => model.add(Linear::new([(1, a), (q % 3, b)], Relation::Equal, p)),
        5 => model.add(Clause::new([!Literal::equals(a, p), !condition])),
        6 => model.add(Clause::new([Literal::equals(a, p), Literal::equals(b, q), condition])),
        7 => model.add(Table::new([a, b], rows)),
        8 => model.add(Element::new([b, c, b, c], a, d).starting_at(-1)),
        9 => model.add(AllDifferent::with_offsets([(a, 0), (b, p % 2), (c, 0), (d, 0)])),
        10 => model.add(Extremum::new(
            [Extreme::Largest, Extreme::Smallest][p as usize % 2],
            vec![a, b, c],
        )),
        11 => model.add(Arithmetic::new(Operation::Product, [a, if p > 1 { a } else { b }, c])),
        12 => {
            let operation =
                [Operation::Magnitude, Operation::Quotient, Operation::Power][p as usize % 3];
            let two = model.variable([2]);
            model.add(Arithmetic::new(operation, [a, two, c]));
        }
        13 => model.add(Membership::new(a, [p, q, 1].into(), !condition)),
        14 => model.add(Table::new([a, b, c], rows.map(|[x, y]| [x, y, (x * y + p) % 3]))),
        15 => {
            let step = |&sum: &i64, _, value: i64| Some((sum * q + value).rem_euclid(3));
            let diagram = Mdd::build(
                &[a, b, c, d],
                model.domains(),
                0,
                step,
                |&sum| sum != 1,
                Deadline::NEVER,
            );
            model.add(diagram.unwrap());
        }
        _ => model.add(Cycle::new(vec![a, b, c, d], -1, p > 0)),
    }
}

#[test]
fn it_finds_the_optimum_under_every_kind_of_constraint() {
    let (mut random, mut feasible) = (Random::seed_from_u64(0), 0);
    for case in 0..1500 {
        let mut model = Model::new();
        let mut domain = |_| {
            [vec![0, 1], vec![-2, 0, 1, 4], vec![-1, 0, 1, 2], vec![-1, 0, 1, 2], vec![-1, 2]]
                .choose(&mut random)
                .unwrap()
                .clone()
        };
        let domains: Vec<Vec<i64>> = (0..5).map(&mut domain).collect();
        let all: Vec<_> = domains
            .iter()
            .map(|values| model.variable(values.iter().copied().collect::<Domain>()))
            .collect();
        let total = model.variable(-1000..=1000);
        let weights: Vec<i64> = all.iter().map(|_| random.random_range(-20..=20)).collect();
        model.add(Linear::new(
            weights.iter().copied().zip(all.clone()).chain([(-1, total)]),
            Relation::Equal,
            0,
        ));
        (0..=case % 3).for_each(|_| add_constraint(&mut model, &all, &mut random));

        let mut points = vec![Vec::new()];
        for values in &domains {
            points = points
                .iter()
                .flat_map(|point| values.iter().map(move |&it| [&point[..], &[it]].concat()))
                .collect();
        }
        let totals = points.into_iter().filter_map(|mut point| {
            let sum = point.iter().zip(&weights).map(|(value, weight)| value * weight).sum();
            point.push(sum);
            point.resize(model.domains().len(), 2);
            let holds = |it: &std::sync::Arc<dyn arcwise_core::Constraint>| {
                it.is_satisfied(
                    &it.scope().iter().map(|var| point[var.index()]).collect::<Vec<_>>(),
                )
            };
            model.constraints().iter().all(holds).then_some(sum)
        });
        let best = if case % 2 == 0 { totals.min() } else { totals.max() };
        if case % 2 == 0 {
            model.minimize(total);
        } else {
            model.maximize(total);
        }
        assert_eq!(optimize(&model).0, best, "case {case}");
        feasible += usize::from(best.is_some());
    }
    assert!(feasible > 700, "{feasible}");
}

/// Knapsacks are deep enough for reduced costs, cuts and learning to meet.
#[test]
fn it_proves_knapsacks_in_few_nodes() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..10 {
        let weights: Vec<i64> = (0..40).map(|_| random.random_range(10..100)).collect();
        let profits: Vec<i64> =
            weights.iter().map(|it| 5 * it + random.random_range(0..200)).collect();
        let mut best = [0; 1001];
        for (&weight, &profit) in weights.iter().zip(&profits).flat_map(|item| [item; 2]) {
            for room in (weight as usize..best.len()).rev() {
                best[room] = best[room].max(best[room - weight as usize] + profit);
            }
        }
        let mut model = Model::new();
        let (counts, total) = (model.variables(40, 0..=2), model.variable(0..=100_000));
        model.add(Linear::new(weights.into_iter().zip(counts.clone()), Relation::AtMost, 1000));
        model.add(Linear::new(
            profits.into_iter().zip(counts).chain([(-1, total)]),
            Relation::Equal,
            0,
        ));
        model.maximize(total);
        let (found, nodes) = optimize(&model);
        assert_eq!(found, Some(best[1000]));
        assert!(nodes < 3000, "{nodes}");
    }
}

fn optimum_without_relaxation(model: &Model) -> Option<i64> {
    let plan = LearnPlan::new(model, Options::PLAIN, Deadline::NEVER).unwrap();
    let mut sink = |_: &[i64]| ControlFlow::Continue(());
    let mut session = Session::new(&plan, model.objective(), Givens::NONE);
    assert!(session.advance(u64::MAX, &mut Tracker::new(&Limits::NONE, &mut sink)).unwrap());
    session.bound()
}

#[test]
fn larger_models_keep_their_optimum_whatever_the_size_of_the_weights() {
    let (mut random, mut feasible) = (Random::seed_from_u64(2), 0);
    for case in 0..100 {
        let (mut model, size) = (Model::new(), [9, 1 << 20, 1 << 34, 1 << 50][case % 4]);
        let (all, total) = (model.variables(10, -2..=3), model.variable(-30 * size..=30 * size));
        (0..6).for_each(|_| add_constraint(&mut model, &all, &mut random));
        let mut terms =
            || all.iter().map(|&var| (random.random_range(-size..=size), var)).collect::<Vec<_>>();
        model.add(Linear::new(terms(), Relation::AtMost, -size));
        model.add(Linear::new(terms().into_iter().chain([(-1, total)]), Relation::Equal, 0));
        model.minimize(total);
        let best = optimum_without_relaxation(&model);
        assert_eq!(optimize(&model).0, best, "case {case}");
        feasible += usize::from(best.is_some());
    }
    assert!(feasible > 40, "{feasible}");
}

/// The shortest tour of points in clusters, where subtours are cheap. Skipping a point has a price.
fn tour(nodes: i64, may_skip: bool, random: &mut Random) -> Model {
    let points: Vec<_> = (0..nodes)
        .map(|node| (node / 3 * 50 + random.random_range(0..30), random.random_range(0..60i64)))
        .collect();
    let mut model = Model::new();
    let (next, legs) =
        (model.variables(points.len(), 1..=nodes), model.variables(points.len(), 0..=1000));
    for (node, (x, y)) in points.iter().enumerate() {
        let mut lengths: Vec<_> =
            points.iter().map(|to| (x - to.0).abs() + (y - to.1).abs()).collect();
        lengths[node] = random.random_range(0..120);
        model.add(Table::new([next[node], legs[node]], (1..).zip(lengths).map(<[i64; 2]>::from)));
    }
    model.add(Cycle::new(next, 1, may_skip));
    model.minimize(arcwise_constraints::sum(legs));
    model
}

#[test]
fn subtour_rows_keep_the_best_tour_and_prove_it() {
    let mut random = Random::seed_from_u64(3);
    for case in 0..24 {
        let model = tour(8, case % 2 == 0, &mut random);
        assert_eq!(optimize(&model).0, optimum_without_relaxation(&model), "case {case}");
    }
    assert!(optimize(&tour(24, false, &mut random)).1 < 2000);
}

/// What [`Support`] shows of `model`, or `None` if propagation alone refutes it.
fn support(model: &Model) -> Option<(Engine, Vec<Fact>)> {
    let options = Options { has_all_modes: true, ..Options::default() };
    let plan = LearnPlan::new(model, options, Deadline::NEVER).unwrap();
    let (mut engine, mut sink) = (plan.engine.clone()?, |_: &[i64]| ControlFlow::Continue(()));
    engine.propagate(&mut Tracker::new(&Limits::NONE, &mut sink)).ok()?;
    let mut support = Support::new(&plan.constraints(), engine.reading(), Deadline::NEVER).unwrap();
    let facts = (0..100).find_map(|_| support.advance(&mut 0)).unwrap();
    Some((engine, facts))
}

#[test]
fn no_solution_uses_a_value_outside_the_support() {
    let (mut random, mut narrowed) = (Random::seed_from_u64(1), 0);
    for case in 0..1500 {
        let mut model = Model::new();
        let mut domain =
            || (-1..=3).filter(|&it| it == case % 4 || random.random()).collect::<Domain>();
        let all: Vec<_> = (0..5).map(|_| model.variable(domain())).collect();
        model.add(AllDifferent::new(all[..4 + case as usize % 2].iter().copied()));
        (0..case % 3).for_each(|_| add_constraint(&mut model, &all, &mut random));
        let Some((mut engine, facts)) = support(&model) else { continue };
        narrowed += usize::from(!facts.is_empty());
        let is_open = facts.into_iter().all(|fact| engine.add_fact(fact).is_ok());
        let plan = Propagate::new().compile(&model, Deadline::NEVER).unwrap();
        plan.searcher().search(Givens::NONE, &Limits::NONE, &mut |solution| {
            let is_kept = |var: &Var| engine.reading().contains(*var, solution[var.index()]);
            assert!(is_open && all.iter().all(is_kept), "case {case}");
            ControlFlow::Continue(())
        });
    }
    assert!(narrowed > 30, "{narrowed}");
}

#[test]
fn counting_refutes_what_clauses_cannot() {
    let mut model = Model::new();
    let (pigeons, spare) = (model.variables(15, 1..=14), model.variables(2, 1..=30));
    model.add(AllDifferent::new(pigeons.into_iter().chain(spare)));
    let plan = LearnPlan::new(&model, crate::tests::ALL_MODES, Deadline::NEVER).unwrap();
    let limits = Limits::NONE.with_nodes(50_000);
    let outcome = plan.searcher().search(Givens::NONE, &limits, &mut |_| ControlFlow::Break(()));
    assert_eq!((outcome.status, outcome.solutions), (Status::Exhausted, 0));
}
