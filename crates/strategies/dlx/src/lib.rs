//! Exact cover: Knuth's Algorithm X, with secondary items and colours, on bitmasks.
//!
//! A variable is a primary item with an option for each value. A value of an all-different is an
//! item too: primary in a permutation, and otherwise secondary. Any other constraint becomes a
//! decision diagram, whose edges are options that must agree on colours.

mod conflicts;
mod cover;
mod encoding;
mod lists;
mod matrix;
mod search;
mod stack;
#[cfg(test)]
mod tests;

use arcwise_core::lowering::{Forms, lower_to_choices};
use arcwise_core::{CompileError, Deadline, Model, Plan, Strategy};

/// Covers the item with the fewest options first. It runs any model whose values can be listed.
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
        let lowered = lower_to_choices(model, Forms::BASIC, deadline)?;
        Ok(Box::new(search::DlxPlan::new(lowered, deadline)?))
    }
}
