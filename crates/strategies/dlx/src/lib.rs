//! Exact cover: Knuth's Algorithm X, with secondary items, colours and multiplicities, on bitmasks.
//!
//! Over 0/1 variables, each of which is an option, "exactly one" is a primary item, "at most one"
//! a secondary item, and any other bound on a plain sum an item with multiplicities.
//!
//! Any other variable is a primary item with an option for each value. A value of an all-different
//! is an item too: primary in a permutation, and otherwise secondary. Any other constraint becomes a
//! decision diagram, whose edges are options that must agree on colours.

mod booleans;
mod branching;
mod checks;
mod colours;
mod conflicts;
mod cover;
mod encoding;
mod forecast;
mod kernel;
mod lists;
mod matrix;
mod monitor;
mod quotas;
mod search;
mod stack;
mod state;
#[cfg(test)]
mod tests;
mod usages;
mod values;

pub use monitor::Pause;
pub use search::{DlxPlan, DlxSearcher};

use arcwise_core::lowering::lower;
use arcwise_core::{CompileError, Deadline, Model, Plan, Strategy};
use booleans::Booleans;
use kernel::Handover;

/// Covers the item with the fewest options first. It runs any model whose values can be listed,
/// and is at its best on sums of 0/1 variables that are exactly or at most 1.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Dlx;

impl Dlx {
    /// The strategy. It has no options.
    pub const fn new() -> Self {
        Self
    }
}

impl Strategy for Dlx {
    fn name(&self) -> &str {
        "dlx"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(compile(model, Handover::WhereItPays, deadline)?))
    }
}

fn compile(model: &Model, handover: Handover, deadline: Deadline) -> Result<DlxPlan, CompileError> {
    let lowered = lower(model, deadline)?;
    DlxPlan::new(model, &lowered, &Booleans::of(&lowered, deadline)?, handover, deadline)
}
