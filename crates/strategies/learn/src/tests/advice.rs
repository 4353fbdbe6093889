//! Hints, warm starts and policies for restarts.

use super::long_searches::queens;
use super::{AllModes, counter, run};
use crate::Learn;
use arcwise_core::{
    CompileError, Domain, Limits, Model, RestartPolicy, SearchHint, Strategy, ValueOrder, Var,
    VariableOrder,
};
use arcwise_propagate::Propagate;

#[test]
fn a_warm_start_that_is_a_solution_is_the_first() {
    let (mut model, solution) = (queens(8), [5, 7, 1, 3, 8, 6, 4, 2]);
    model.set_warm_start((0..).map(Var::new).zip(solution));
    for strategy in [&Learn::new() as &dyn Strategy, &AllModes] {
        let (found, outcome) = run(strategy, &model, Limits::NONE);
        assert_eq!((&found[0][..], outcome.solutions), (&solution[..], 92));
    }
    model.set_warm_start([(Var::new(8), 1)]);
    assert_eq!(model.validate(), Err(CompileError::UnknownVariable(Var::new(8))));
}

#[test]
fn a_value_that_only_search_refutes_is_skipped() {
    // No solution starts with 1 and 3.
    let mut model = queens(8);
    model.set_warm_start([(0, 1), (1, 3), (2, 99), (7, 5)].map(|(at, it)| (Var::new(at), it)));
    let (found, _) = run(&Learn::new(), &model, Limits::FIRST);
    assert_eq!(found, [[1, 6, 8, 3, 7, 4, 2, 5]]);
}

#[test]
fn each_policy_spaces_the_restarts_as_it_says() {
    let geometric = |base| RestartPolicy::Geometric { base, scale: 10 };
    let luby = [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8];
    let policies: [(_, &dyn Fn(usize) -> u64); 6] = [
        (RestartPolicy::Never, &|_| u64::MAX),
        (RestartPolicy::Constant(40), &|_| 40),
        (RestartPolicy::Linear(15), &|run| 15 * (run as u64 + 1)),
        (geometric(2.0), &|run| 10 << run),
        (geometric(f64::NAN), &|_| 10),
        (RestartPolicy::Luby(25), &|run| 25 * luby[run]),
    ];
    for (policy, length) in policies {
        let mut model = queens(8);
        model.set_restart_policy(policy);
        let outcome = run(&Learn::new(), &model, Limits::NONE).1;
        let (runs, conflicts) = (counter(outcome, "restarts"), counter(outcome, "failures"));
        // The last run is cut short. Any other may overrun by a few conflicts in a row.
        let least: u64 = (0..runs as usize - 1).map(length).sum();
        let most = (least + 3 * runs).saturating_add(length(runs as usize - 1));
        assert!((least.max(100)..=most).contains(&conflicts), "{policy:?}: {outcome:?}");
        assert_eq!(outcome.solutions, 92);
    }
}

#[test]
fn an_order_of_values_picks_what_it_picks_in_propagate() {
    use ValueOrder::*;
    let wide = Domain::from_ranges([-70..=-3, 40..=5000, 1 << 20..=1 << 21]);
    for domain in [Domain::from([1, 2, 3, 9, 40]), Domain::from(0..=1), wide] {
        for order in [Min, Max, Median, Middle, LowerHalf, UpperHalf] {
            let mut model = Model::new();
            let var = model.variable(domain.clone());
            model.add_hint(SearchHint::new([var], VariableOrder::Listed, order));
            let first = |strategy: &dyn Strategy| run(strategy, &model, Limits::FIRST).0;
            assert_eq!(first(&Learn::new()), first(&Propagate::new()), "{order:?} of {domain}");
        }
    }
}
