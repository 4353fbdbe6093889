//! The strategy that chooses among the others.

mod check_first;
mod kernel;
mod large_grid;
mod lazy_plan;
mod relay;
mod sat_oracle;
#[cfg(test)]
mod tests;

use arcwise_core::lowering::{Lowered, lower_briefly, lower_with_propagators};
use arcwise_core::{AllDifferent, CompileError, Deadline, Domain, Model, Plan, Strategy};
use arcwise_propagate::{Propagate, compile_lowered};
use arcwise_simd::SimdPlan;
use check_first::CheckFirst;
use kernel::Kernel;
use relay::{Relay, Schedule};
use sat_oracle::SatOracle;
use std::any::Any;

/// Steps of listing that are not worth putting off: about a millisecond.
const BRIEF_LISTING: u64 = 1 << 17;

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
/// 9x9 sudoku go to `simd`, and other small models of all-different constraints to `dlx`. The rest
/// go to `propagate`, which first tries without listing the solutions of large predicates. A search
/// that stalls gets help from another strategy, by a count of nodes and never by the clock.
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
        match SimdPlan::new(model, deadline) {
            Ok(simd) => return Ok(Box::new(Kernel::new(model, simd, kernel::PATIENCE))),
            Err(CompileError::Unsupported(_)) => {}
            Err(error) => return Err(error),
        }
        let (lowered, postponed) = lower_briefly(model, BRIEF_LISTING, deadline)?;
        if postponed == 0 {
            return compile_general(model, lowered, deadline);
        }
        let checked = compile_lowered(&Propagate::new(), model, lowered, None, deadline)?;
        Ok(Box::new(CheckFirst::new(model, checked, postponed)))
    }
}

/// The plan for `model` with every listing made.
fn compile_listed(model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
    compile_general(model, lower_with_propagators(model, deadline)?, deadline)
}

fn compile_general(
    model: &Model,
    lowered: Lowered,
    deadline: Deadline,
) -> Result<Box<dyn Plan>, CompileError> {
    let takes_turns = model.hints().is_empty() && model.objective().is_none();
    let oracle = if takes_turns { None } else { SatOracle::new(model, sat_oracle::PATIENCE) };
    let oracle = oracle.map(|oracle| Box::new(oracle) as _);
    let propagate = compile_lowered(&Propagate::new(), model, lowered, oracle, deadline)?;
    match schedule(model) {
        Some(schedule) => Ok(Box::new(Relay::new(model, propagate, schedule, deadline)?)),
        None => Ok(propagate),
    }
}

fn value_count(model: &Model) -> u64 {
    model.domains().iter().map(Domain::size).fold(0, u64::saturating_add)
}

/// The turns that suit `model`, or `None` if `propagate` should have it alone.
fn schedule(model: &Model) -> Option<Schedule> {
    let values = value_count(model);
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
