//! The strategy that chooses among the others.

use crate::large_grid::{self, LargeGrid};
use crate::{CompileError, Deadline, Model, Plan, Strategy};

/// Runs what measures fastest for the kind of model at hand.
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
        if large_grid::suits(model, deadline) {
            return Ok(Box::new(LargeGrid::new(model, deadline)?));
        }
        match crate::Simd::new().compile(model, deadline) {
            Err(CompileError::Unsupported(_)) => crate::Propagate::new().compile(model, deadline),
            compiled => compiled,
        }
    }
}
