//! Random models, listed and optimised against `propagate`.

use super::random_model::{Case, KINDS, SIEVE};
use super::{ALL_MODES, run, sorted};
use crate::searcher::LearnSearcher;
use crate::{LearnPlan, Options, Session, audit};
use arcwise_constraints::Modelling;
use arcwise_core::{
    Crew, Deadline, Givens, Limits, Model, Objective, RestartPolicy, Status, Tracker, Var,
};
use arcwise_propagate::Propagate;
use rand::RngExt;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

const MOST_SOLUTIONS: u64 = 200;
/// A case that takes `propagate` longer than this is passed over.
const ORACLE_NODES: u64 = 20_000;

fn options(seed: u64) -> [Options; 2] {
    [Options { seed, ..Options::PLAIN }, Options { seed, ..ALL_MODES }]
}

fn restricted(case: &Case) -> Model {
    case.model.restricted(Givens::from_domains(&case.givens))
}

/// Adds `count` constraints, and notes their kinds.
fn constrain(case: &mut Case, count: usize, kinds: &mut BTreeSet<usize>) {
    for _ in 0..count {
        let kind = case.random.random_range(0..KINDS);
        kinds.extend(case.add(kind).then_some(kind));
    }
}

/// Runs `session` to its end, interrupted by limits of every kind, and lets `between` act on it at
/// each pause. Gives its solutions.
fn finish(session: &mut Session<'_>, mut between: impl FnMut(&mut Session<'_>)) -> Vec<Vec<i64>> {
    let mut found = Vec::new();
    let mut sink = |solution: &[i64]| {
        found.push(solution.to_vec());
        ControlFlow::Continue(())
    };
    for turn in 1..2000 {
        let limits = Limits::NONE.with_nodes(40 * turn).with_solutions(turn);
        if session.advance(session.work() + 5000, &mut Tracker::new(&limits, &mut sink)) == Ok(true)
        {
            return found;
        }
        between(session);
    }
    panic!("the search does not end");
}

/// The solutions and the bound that five workers come to, which meet every few conflicts. In step,
/// they do the same twice.
fn together(
    case: &Case,
    options: Options,
    objective: Option<Objective>,
) -> (Vec<Vec<i64>>, Option<i64>) {
    let options = Options { restarts: Some(RestartPolicy::Luby(2)), ..options };
    let plan = LearnPlan::new(&case.model, options, Deadline::NEVER).unwrap();
    let is_in_step = options.seed.is_multiple_of(2);
    let run = || {
        let (crew, mut found) = (Crew::new(NonZeroUsize::new(4)), Vec::new());
        let crew = Some(if is_in_step { crew.in_step() } else { crew });
        let searcher = LearnSearcher { plan: &plan, crew, turn: 2000 };
        let givens = Givens::from_domains(&case.givens);
        let outcome = searcher.run(objective, givens, &Limits::NONE, &mut |solution| {
            case.model.check(givens, solution).unwrap();
            found.push(solution.to_vec());
            ControlFlow::Continue(())
        });
        assert_eq!(outcome.status, Status::Exhausted);
        (found, outcome)
    };
    let (found, outcome) = run();
    assert!(!is_in_step || run() == (found.clone(), outcome), "{options:?} does not repeat");
    (found, outcome.bound())
}

fn failures(session: &Session<'_>) -> u64 {
    session.statistics(0).get("failures").unwrap()
}

/// Gives the kinds of constraint that it met, and how many conflicts.
fn list(seeds: Range<u64>) -> (BTreeSet<usize>, u64) {
    let (mut kinds, mut conflicts) = (BTreeSet::new(), 0);
    for seed in seeds {
        let mut case = Case::new(seed, 22);
        (0..22).for_each(|_| _ = case.add(SIEVE));
        constrain(&mut case, 6, &mut kinds);
        let (expected, outcome) = loop {
            constrain(&mut case, 4, &mut kinds);
            let limits = Limits::NONE.with_nodes(ORACLE_NODES).with_solutions(MOST_SOLUTIONS);
            let (found, outcome) = run(&Propagate::new(), &restricted(&case), limits);
            if outcome.status != Status::Stopped {
                break (sorted(found), outcome);
            }
        };
        if outcome.status.gave_up() {
            continue;
        }
        case.add_advice();
        for options in options(seed) {
            let plan = LearnPlan::new(&case.model, options, Deadline::NEVER).unwrap();
            let mut session = Session::new(&plan, None, Givens::from_domains(&case.givens));
            let found = sorted(finish(&mut session, |_| {}));
            assert!(found == expected, "seed {seed}, {options:?}\n{}", case.model);
            conflicts += failures(&session);
            assert!(sorted(together(&case, options, None).0) == expected, "together: {options:?}");
        }
        let witnesses: Vec<_> = expected.into_iter().step_by(4).collect();
        let audited = audit(&restricted(&case), &witnesses, 1, seed);
        assert!(audited.is_ok(), "seed {seed}: {audited:?}\n{}", case.model);
    }
    (kinds, conflicts)
}

/// Gives how many conflicts it met.
fn optimise(seeds: Range<u64>) -> u64 {
    let mut conflicts = 0;
    for seed in seeds {
        let mut case = Case::new(seed, 18);
        (0..12).for_each(|_| _ = case.add(SIEVE));
        constrain(&mut case, 7, &mut BTreeSet::new());
        case.add_advice();
        let cost = case.cost();
        let var = if seed % 7 == 0 { Var::new(0) } else { case.model.variable_for(cost) };
        let objective =
            if case.random.random() { Objective::Minimize(var) } else { Objective::Maximize(var) };
        let mut model = restricted(&case);
        model.set_objective(objective);
        // A searcher may be given an objective that its model does not have.
        if seed % 14 > 0 {
            case.model.set_objective(objective);
        }
        let (steps, outcome) =
            run(&Propagate::new(), &model, Limits::NONE.with_nodes(ORACLE_NODES));
        if outcome.status.gave_up() {
            continue;
        }
        let optimum = steps.last().unwrap()[var.index()];
        let is_better = |a, b| objective.better_than(b).contains(a);
        for options in options(seed) {
            let plan = LearnPlan::new(&case.model, options, Deadline::NEVER).unwrap();
            let givens = Givens::from_domains(&case.givens);
            let mut session = Session::new(&plan, Some(objective), givens);
            let rival = (seed % 3 == 0).then(|| &steps[steps.len() / 2]);
            let mut offered = None;
            let found = finish(&mut session, |session| {
                assert!(!is_better(optimum, session.bound().unwrap()), "seed {seed}: the bound");
                rival.inspect(|solution| _ = session.beat(solution));
                offered = rival;
            });
            found.iter().for_each(|solution| model.check(Givens::NONE, solution).unwrap());
            assert!(found.is_sorted_by(|a, b| is_better(b[var.index()], a[var.index()])));
            let values = found.iter().chain(offered).map(|solution| solution[var.index()]);
            let best = values.reduce(|a, b| objective.better_of(a, b));
            let ending = (best, session.bound());
            assert_eq!(ending, (Some(optimum), Some(optimum)), "seed {seed}, {options:?}\n{model}");
            conflicts += failures(&session);
            let (found, bound) = together(&case, options, Some(objective));
            assert!(found.is_sorted_by(|a, b| is_better(b[var.index()], a[var.index()])));
            let ending = (found.last().map(|best| best[var.index()]), bound);
            assert_eq!(ending, (Some(optimum), Some(optimum)), "together: {options:?}");
        }
    }
    conflicts
}

#[test]
fn it_lists_what_propagate_lists() {
    let (kinds, conflicts) = list(0..10);
    assert!(kinds.len() == KINDS && conflicts > 500, "{conflicts} conflicts with {kinds:?}");
}

#[test]
fn it_proves_the_optimum_that_propagate_proves() {
    let conflicts = optimise(0..20);
    assert!(conflicts > 500, "{conflicts} conflicts");
}

#[test]
#[ignore = "takes minutes"]
fn a_long_campaign_finds_no_difference() {
    for start in (100..2000).step_by(10) {
        let conflicts = list(start..start + 10).1 + optimise(start..start + 10);
        println!("ten seeds from {start}: {conflicts} conflicts");
    }
}
