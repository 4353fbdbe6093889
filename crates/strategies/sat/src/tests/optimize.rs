//! Optimisation on models that are too wide to list.

use super::{compile, run};
use crate::sums::SumEncoding;
use arcwise_constraints::{NoOverlap, Operand};
use arcwise_core::*;
use arcwise_propagate::Propagate;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Half of the machines are stated with expressions, and half with the global.
fn job_shop(size: usize, longest: i64, random: &mut ChaCha8Rng) -> Model {
    let (mut model, horizon) = (Model::new(), (size * size) as i64 * longest / 2);
    let (end, mut machines) = (model.variable(0..=horizon), vec![Vec::new(); size]);
    for _ in 0..size {
        let starts = model.variables(size, 0..=horizon);
        let mut route: Vec<_> = (0..size).collect();
        route.shuffle(random);
        for (step, machine) in route.into_iter().enumerate() {
            let duration = random.random_range(1..=longest);
            model.add((starts[step] + duration).at_most(*starts.get(step + 1).unwrap_or(&end)));
            machines[machine].push((starts[step], duration));
        }
    }
    for tasks in machines.iter().step_by(2) {
        model.add(NoOverlap::new(tasks.clone()));
    }
    for tasks in machines.iter().skip(1).step_by(2) {
        for (place, &(a, a_takes)) in tasks.iter().enumerate() {
            for &(b, b_takes) in &tasks[..place] {
                model.add((a + a_takes).at_most(b).or((b + b_takes).at_most(a)));
            }
        }
    }
    model.set_objective(Objective::Minimize(end));
    model
}

#[test]
fn job_shops_have_the_optimum_that_propagation_finds() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    // The last is too wide for ladders.
    for (size, longest) in [(3, 9), (4, 99), (3, 99_999)] {
        let model = job_shop(size, longest, random);
        let [found, expected] = [
            &compile(&model, SumEncoding::Auto) as &dyn Plan,
            &*Propagate::new().compile(&model, Deadline::NEVER).unwrap(),
        ]
        .map(|plan| run(plan, model.objective(), Givens::NONE, &Limits::NONE));
        assert_eq!(found.1.status, Status::Exhausted);
        found.0.iter().for_each(|values| model.check(Givens::NONE, values).unwrap());
        assert_eq!(found.0.last().unwrap()[0], expected.0.last().unwrap()[0]);
    }
}

#[test]
fn the_whole_of_i64_is_crossed_in_strides_and_no_bound_is_false() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.variable(i64::MIN..=i64::MAX));
    let is_on = Literal::equals(model.variable([1]), 1);
    // Under a condition, so that only search finds the bound.
    model.add(Linear::new([(1, x), (-1, y)], Relation::AtMost, -12_345).only_if(is_on));
    let formula = compile(&model, SumEncoding::Auto);
    for (goal, best) in
        [(Objective::Maximize(x), i64::MAX - 12_345), (Objective::Minimize(y), i64::MIN + 12_345)]
    {
        let (found, outcome) =
            run(&formula, Some(goal), Givens::NONE, &Limits::NONE.with_nodes(100_000));
        assert_eq!((outcome.status, found.last().unwrap()[goal.var()]), (Status::Exhausted, best));
        let cut_short = Limits::NONE.with_solutions(outcome.solutions);
        let bound = run(&formula, Some(goal), Givens::NONE, &cut_short).1.bound().unwrap();
        assert!(!goal.better_than(bound).contains(best) && bound.abs_diff(best) < 12_345);
    }
}
