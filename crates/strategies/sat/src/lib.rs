//! Satisfiability: the model as clauses, solved by varisat.
//!
//! Each value of each variable is a literal. Every puzzle gets a fresh solver, which is told only
//! what unit propagation and probing leave open. That is faster than reusing one solver, and
//! makes a puzzle's solutions and their order depend on nothing but the puzzle.

mod diagram;
mod dimacs;
mod formula;
mod groups;
mod interrupt;
mod search;
#[cfg(test)]
mod tests;
mod units;

pub use dimacs::{DimacsError, write_dimacs};

use arcwise_core::lowering::lower_to_choices;
use arcwise_core::{CompileError, Deadline, Model, Plan, Strategy};

/// Clause learning. It runs any model whose values can be listed, and is at its best where search
/// without learning stalls.
///
/// varisat keeps no count of its steps. Under a limit on nodes, one node is a call of the solver or
/// a fixed length of its proof, which is about one conflict.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sat;

impl Sat {
    /// The strategy. It has no options.
    pub const fn new() -> Self {
        Self
    }
}

/// The plan of [`Sat`], unless its groups and diagrams would have over `entries` members and edges.
pub fn compile_if_small(
    model: &Model,
    entries: u64,
    deadline: Deadline,
) -> Result<Box<dyn Plan>, CompileError> {
    let lowered = lower_to_choices(model, formula::FORMS.with_most_entries(entries), deadline)?;
    Ok(Box::new(formula::Formula::of(lowered, deadline)?))
}

impl Strategy for Sat {
    fn name(&self) -> &str {
        "sat"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(formula::Formula::new(model, deadline)?))
    }
}
