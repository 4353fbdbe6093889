//! The globals that run as filters, on instances large enough for their reasons to be resolved.

use super::{AllModes, counter, run};
use crate::{Learn, audit};
use arcwise_constraints::{
    Circuit, Cumulative, Modelling, NoOverlap, Operand, Subcircuit, Task, element, maximum, sum,
};
use arcwise_core::{AllDifferent, Limits, Model, Status, Strategy};
use arcwise_propagate::Propagate;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

/// Optimises a few models that `draw` makes, and audits each with the solutions found on the way.
fn compare(draw: impl Fn(&mut Model, &mut Random)) {
    let mut conflicts = 0;
    for seed in 0..4 {
        let mut model = Model::new();
        draw(&mut model, &mut Random::seed_from_u64(seed));
        let (mut solutions, expected) = run(&Propagate::new(), &model, Limits::NONE);
        for strategy in [&Learn::new() as &dyn Strategy, &AllModes] {
            let (found, outcome) = run(strategy, &model, Limits::NONE);
            let optimum = solutions.last().map(|it| it[model.objective().unwrap().var().index()]);
            assert_eq!((outcome.status, outcome.bound()), (expected.status, optimum), "{model}");
            assert_eq!((expected.status, optimum.is_some()), (Status::Exhausted, true));
            conflicts += counter(outcome, "failures");
            solutions.extend(found);
        }
        audit(&model, &solutions, 2, seed).unwrap();
    }
    assert!(conflicts > 20, "{conflicts} conflicts");
}

#[test]
fn resources_are_scheduled() {
    compare(|model, random| {
        let starts = model.variables(7, 0..=24);
        let durations: Vec<i64> = starts.iter().map(|_| random.random_range(1..=5)).collect();
        let (stretch, is_present) = (model.variable(1..=3), model.variable(0..=1));
        let mut tasks: Vec<_> = (0..6).map(|at| Task::new(starts[at], durations[at])).collect();
        tasks.push(Task::new(starts[6], stretch).only_if(is_present.equals(1)));
        model.add(NoOverlap::new(tasks[3..].to_vec()));
        model.add(Cumulative::new(
            tasks.into_iter().map(|it| (it, random.random_range(1..=4_i64))),
            5,
        ));
        let span = maximum(starts.iter().zip(durations).map(|(start, length)| start + length));
        model.minimize(span * 2 - is_present * stretch * 3);
    });
}

#[test]
fn tours_are_shortest() {
    for may_skip in [false, true] {
        compare(|model, random| {
            let next = model.variables(7, 0..=6);
            if may_skip {
                model.add(Subcircuit::new(next.clone()));
            } else {
                model.add(Circuit::new(next.clone()));
            }
            let mut legs = || [(); 7].map(|()| random.random_range(0..40_i64));
            model.minimize(sum(next.iter().map(|&next| element(legs(), next))));
        });
    }
}

#[test]
fn distinct_wide_values_are_chosen_under_arithmetic() {
    compare(|model, random| {
        let marks = model.variables(5, 1..=5000);
        model.add(AllDifferent::new(marks.clone()));
        model.add(sum(marks.clone()).at_most(random.random_range(18..24_i64)));
        let [a, b, c, d, e] = marks[..] else { unreachable!() };
        model.add((a * b % c).at_least(d / e));
        model.maximize(a * c + (b - d).abs() * e);
    });
}
