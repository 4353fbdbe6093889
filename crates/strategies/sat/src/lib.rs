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

impl Strategy for Sat {
    fn name(&self) -> &str {
        "sat"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(formula::Formula::new(model, deadline)?))
    }
}
