//! A model as text.

use super::{Model, Origin};
use crate::{CompileError, Constraint, Objective, Var};
use std::fmt;
use std::sync::Arc;

/// A message quotes this many characters of a constraint.
const LONGEST_QUOTE: usize = 80;

impl Model {
    /// Lets a front end name the parts of the model when a message needs them, and not before.
    #[doc(hidden)]
    pub fn set_glossary(
        &mut self,
        glossary: impl Fn(&Self, Origin) -> Option<String> + Send + Sync + 'static,
    ) {
        self.glossary = Some(Arc::new(glossary));
    }

    /// What a message calls `origin`: the name that the user gave it, or else its text.
    #[doc(hidden)]
    pub fn cite(&self, origin: Origin) -> String {
        let known = self.glossary.as_ref().and_then(|glossary| glossary(self, origin));
        known.unwrap_or_else(|| match origin {
            Origin::Variable(var) => format!("the variable `{}`", self.variable_name(var)),
            Origin::Constraint(index) => match self.names.get(index) {
                Some(Some(name)) => format!("`{name}`"),
                Some(None) => quote(&self.describe(self.constraints[index].as_ref())),
                None => {
                    let implied = self.implied[index - self.names.len()].as_ref();
                    format!("the implied constraint {}", quote(&self.describe(implied)))
                }
            },
        })
    }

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
    CompileError::Malformed(format!("in {}: {cause}", quote(text)))
}

fn quote(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("`{start}{ellipsis}`")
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
