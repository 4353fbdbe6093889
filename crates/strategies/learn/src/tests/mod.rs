//! The strategy against brute force and against `propagate`.

mod advice;
mod aliases;
mod audit;
mod differential;
mod globals;
mod long_searches;
mod random_model;
mod users;
mod wide;

use crate::{Learn, LearnPlan, Options};
use arcwise_core::{CompileError, Deadline, Givens, Limits, Model, Outcome, Plan, Strategy};
use arcwise_testkit::Checker;
use std::ops::ControlFlow;

pub(crate) const ALL_MODES: Options =
    Options { is_free: true, has_all_modes: true, ..Options::PLAIN };

/// Every mode of search at once.
struct AllModes;

impl Strategy for AllModes {
    fn name(&self) -> &str {
        "all modes"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(LearnPlan::new(model, ALL_MODES, deadline)?))
    }
}

/// Lists or, with an objective, optimises. Gives the solutions in the order found, each checked.
fn run(strategy: &dyn Strategy, model: &Model, limits: Limits) -> (Vec<Vec<i64>>, Outcome) {
    let (plan, mut found) = (strategy.compile(model, Deadline::NEVER).unwrap(), Vec::new());
    let mut sink = |solution: &[i64]| {
        model.check(Givens::NONE, solution).unwrap();
        found.push(solution.to_vec());
        ControlFlow::Continue(())
    };
    let outcome = match model.objective() {
        Some(objective) => plan.searcher().optimize(objective, Givens::NONE, &limits, &mut sink),
        None => plan.searcher().search(Givens::NONE, &limits, &mut sink),
    };
    (found, outcome)
}

fn counter(outcome: Outcome, name: &str) -> u64 {
    outcome.statistics.get(name).unwrap()
}

fn sorted(mut solutions: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
    solutions.sort_unstable();
    solutions
}

#[test]
fn it_keeps_the_contract_of_a_strategy() {
    Checker::new().with_rounds(300).check_strategy(&Learn::new()).unwrap();
    Checker::new().with_seed(1).with_rounds(100).check_strategy(&AllModes).unwrap();
}
