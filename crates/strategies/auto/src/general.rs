//! The plan for a model that the kernel declines.

use crate::features::{has_only_all_different, value_count};
use crate::large_grid;
use crate::relay::{Relay, Schedule};
use crate::sat_oracle::{self, SatOracle};
use arcwise_core::lowering::{Lowered, lower_with_propagators};
use arcwise_core::{CompileError, Deadline, Model, Plan};
use arcwise_propagate::{Propagate, compile_lowered};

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

/// The plan for `model` with every listing made.
pub(crate) fn compile_listed(
    model: &Model,
    deadline: Deadline,
) -> Result<Box<dyn Plan>, CompileError> {
    compile_general(model, lower_with_propagators(model, deadline)?, deadline)
}

pub(crate) fn compile_general(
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
