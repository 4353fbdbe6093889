//! A model as text.

use super::Model;
use crate::{CompileError, Constraint, Objective, Var};
use std::fmt;

/// A message quotes this many characters of a constraint.
const LONGEST_QUOTE: usize = 80;

impl Model {
    fn describe(&self, constraint: &dyn Constraint) -> String {
        constraint.describe(&|var| self.variable_name(var))
    }

    pub(super) fn reject_mistake(&self, constraint: &dyn Constraint) -> Result<(), CompileError> {
        constraint
            .mistake(&self.domains)
            .map_or(Ok(()), |cause| Err(malformed(&self.describe(constraint), &cause)))
    }
}

/// The error for the constraint that reads as `text`.
pub(crate) fn malformed(text: &str, cause: &str) -> CompileError {
    let quote: String = text.chars().take(LONGEST_QUOTE).collect();
    let ellipsis = if quote.len() < text.len() { "..." } else { "" };
    CompileError::Malformed(format!("in `{quote}{ellipsis}`: {cause}"))
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, domain) in self.domains.iter().enumerate() {
            writeln!(formatter, "{} in {domain}", self.variable_name(Var::new(index)))?;
        }
        for (constraint, name) in self.constraints.iter().zip(&self.names) {
            let label = name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
            writeln!(formatter, "{label}{}", self.describe(constraint.as_ref()))?;
        }
        for constraint in &self.implied {
            writeln!(formatter, "implied: {}", self.describe(constraint.as_ref()))?;
        }
        let Some(objective) = self.objective else { return Ok(()) };
        let goal = match objective {
            Objective::Minimize(_) => "minimize",
            Objective::Maximize(_) => "maximize",
        };
        writeln!(formatter, "{goal} {}", self.variable_name(objective.var()))
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let constraints: Vec<_> =
            self.constraints.iter().map(|each| (each.name(), each.scope())).collect();
        formatter
            .debug_struct("Model")
            .field("domains", &self.domains)
            .field("constraints", &constraints)
            .field("objective", &self.objective)
            .finish_non_exhaustive()
    }
}
