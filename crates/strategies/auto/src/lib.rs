//! The strategy that chooses among the others.

mod large_grid;
mod relay;

use arcwise_core::{AllDifferent, CompileError, Deadline, Domain, Model, Plan, Strategy};
use arcwise_propagate::Propagate;
use arcwise_simd::Simd;
use relay::{Relay, Schedule};
use std::any::Any;

/// Up to this many values in all, `dlx` is the fastest on a model of all-different constraints.
const MOST_VALUES_FOR_DLX: u64 = 1024;

/// Above this many values in all, `sat` is too slow to load to be worth a turn.
const MOST_VALUES_FOR_SAT: u64 = 1 << 18;

/// The first turn of `propagate` is several times what the hardest variant sudoku need. That of
/// `sat` takes a fraction as long.
const GENERAL: Schedule =
    Schedule { dlx_nodes: None, propagate_nodes: |_| 300_000, sat_nodes: Some(10_000) };

/// `dlx` gives way early, since it cannot see that some variables are short of values.
const SMALL: Schedule = Schedule { dlx_nodes: Some(5_000), ..GENERAL };

/// Runs what measures fastest for the kind of model at hand.
///
/// 9x9 sudoku go to `simd`, and other small models of all-different constraints to
/// `dlx`. The rest go to `propagate`. A search that stalls is passed to another
/// strategy, by a count of nodes and never by the clock, unless it follows hints or optimises.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Auto;

impl Auto {
    /// The strategy. It has no options.
    pub const fn new() -> Self {
        Self
    }
}

impl Strategy for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        match Simd::new().compile(model, deadline) {
            Err(CompileError::Unsupported(_)) => {}
            compiled => return compiled,
        }
        match schedule(model) {
            Some(schedule) => Ok(Box::new(Relay::new(model, schedule, deadline)?)),
            None => Propagate::new().compile(model, deadline),
        }
    }
}

/// The turns that suit `model`, or `None` if `propagate` should have it alone.
fn schedule(model: &Model) -> Option<Schedule> {
    let values = model.domains().iter().map(Domain::size).fold(0, u64::saturating_add);
    if large_grid::suits(model) {
        Some(large_grid::SCHEDULE)
    } else if !model.hints().is_empty() || values > MOST_VALUES_FOR_SAT {
        None
    } else if values <= MOST_VALUES_FOR_DLX && has_only_all_different(model) {
        Some(SMALL)
    } else {
        Some(GENERAL)
    }
}

/// Whether `model` has no other kind of constraint. Lowering would tell too, but may take long, and
/// a wrong guess here only costs time.
pub(crate) fn has_only_all_different(model: &Model) -> bool {
    model.constraints().iter().all(|constraint| (&**constraint as &dyn Any).is::<AllDifferent>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcwise_core::{Givens, Limits, Status};
    use arcwise_solve::Solver;

    #[test]
    fn it_keeps_the_contract_of_a_strategy() {
        arcwise_testkit::Checker::new().with_rounds(60).check_strategy(&Auto::new()).unwrap();
    }

    #[test]
    fn pigeons_that_stall_dlx_and_sat_are_refuted() {
        let mut model = Model::new();
        let mut pigeons = model.variables(20, 1..=19);
        pigeons.extend(model.variables(2, 1..=40));
        model.add(AllDifferent::new(pigeons));
        let solver = Solver::new(&model, &Auto::new()).unwrap();
        let outcome = solver.solve(Givens::NONE, &Limits::NONE.with_nodes(20_000)).outcome;
        assert_eq!((outcome.status, outcome.solutions), (Status::Exhausted, 0));
    }
}
