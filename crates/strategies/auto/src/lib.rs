//! The strategy that chooses among the others.

mod check_first;
mod features;
mod general;
mod kernel;
mod large_grid;
mod lazy_plan;
mod relay;
mod sat_oracle;
#[cfg(test)]
mod tests;

use arcwise_core::lowering::lower_briefly;
use arcwise_core::{CompileError, Deadline, Model, Plan, Strategy};
use arcwise_propagate::{Propagate, compile_lowered};
use arcwise_simd::SimdPlan;
use check_first::CheckFirst;
use general::compile_general;
use kernel::Kernel;

/// Steps of listing that are not worth putting off: about a millisecond.
const BRIEF_LISTING: u64 = 1 << 17;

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
