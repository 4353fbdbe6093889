use super::*;
use arcwise_core::{AllDifferent, Linear, Relation};
use std::time::Duration;

fn solver(model: &Model) -> Solver {
    Solver::new(model, &Propagate::new()).unwrap()
}

/// There are 40 ways for 7 queens, and 92 for 8.
fn queens(count: i64) -> Model {
    let mut model = Model::new();
    let rows = model.variables(count as usize, 1..=count);
    for slope in [-1, 0, 1] {
        model.add(AllDifferent::with_offsets(rows.iter().copied().zip((0..).map(|at| at * slope))));
    }
    model
}

/// The samples of one sampler, after `work`.
fn samples(model: &Model, seed: u64, work: u64) -> Moments {
    let lowered = lower_with_propagators(model, Deadline::NEVER).unwrap();
    let plan = compile_lowered(&Propagate::new(), model, lowered, Deadline::NEVER).unwrap();
    let mut sampler = Sampler::new(model, plan.descent(Deadline::NEVER).unwrap().unwrap(), seed);
    sampler.advance(work).unwrap();
    sampler.moments
}

#[test]
fn intervals_hold_the_true_count_and_the_mean_is_unbiased() {
    let (model, mut all, mut held) = (queens(8), Moments::NONE, 0);
    for seed in 0..60 {
        let moments = samples(&model, seed, 25_000);
        let ratio = moments.mean().to_f64() / 92.0;
        held += usize::from(ratio.max(1.0 / ratio) <= moments.spread());
        assert!(moments.spread() < 1.7, "{}", moments.spread());
        all = all.plus(moments);
    }
    assert!(held >= 55, "{held}");
    assert!((all.mean().to_f64() / 92.0 - 1.0).abs() < 0.04, "{}", all.mean());
}

#[test]
fn a_small_count_is_exact() {
    let estimate = Estimator::new().estimate(&solver(&queens(7)), Givens::NONE, &Limits::NONE);
    let Ok(Estimate::Counted(outcome)) = estimate else { panic!("{estimate:?}") };
    assert_eq!((outcome.status, outcome.solutions), (Status::Exhausted, 40));
}

#[test]
fn wide_domains_and_givens_are_sampled_alike_on_any_threads() {
    let mut model = Model::new();
    let [a, b, c] = [(); 3].map(|()| model.variable(0..=1_000_000));
    model.add(Linear::new([(1, a), (1, b)], Relation::AtMost, 1_000_000));
    let (solver, givens) = (solver(&model), [(c, [1, 5, 9].into())]);
    let estimate = |estimator: Estimator| {
        estimator.estimate(&solver, Givens::from_domains(&givens), &Limits::NONE).unwrap()
    };
    let first = estimate(Estimator::new().with_threads(1));
    assert_eq!(first, estimate(Estimator::new().with_threads(3)));
    assert_ne!(first, estimate(Estimator::new().with_seed(1)));
    let Estimate::Sampled { count, low, high, is_cut_short: false } = first else { panic!() };
    assert!(low < count && count < high && (count.to_f64() / 1.5e12 - 1.0).abs() < 0.05, "{count}");
}

#[test]
fn with_no_time_there_is_no_estimate() {
    let limits = Limits::NONE.with_time(Duration::ZERO);
    let estimate = Estimator::new().estimate(&solver(&queens(30)), Givens::NONE, &limits);
    assert!(matches!(estimate, Ok(Estimate::Counted(it)) if it.status == Status::OutOfTime));
}
