//! A FlatZinc file, read.

use crate::ParseError;
use crate::build::build;
use crate::output::Output;
use crate::read::read;
use crate::unbounded::Unbounded;
use arcwise_core::{Model, Var};
use std::sync::Arc;

/// A FlatZinc model: what to search, and what to show of each solution.
pub struct Problem {
    pub(crate) model: Model,
    pub(crate) outputs: Arc<[Output]>,
    pub(crate) unbounded: Option<Unbounded>,
}

impl Problem {
    /// Reads FlatZinc, as text or as JSON. Its search annotations become the model's hints, warm
    /// start and policy for restarts.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let (model, outputs, unbounded) = build(read(text)?);
        Ok(Self { model, outputs, unbounded })
    }

    /// The model, with its objective and hints. Its variables are not the file's: equal ones are
    /// merged, and those that nothing needs are left out.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The [`model`](Self::model) alone.
    pub fn into_model(self) -> Model {
        self.model
    }

    /// What a solution shows: each name, the shape of its array, and its variables in the model.
    #[doc(hidden)]
    pub fn shown(&self) -> impl Iterator<Item = (&str, Vec<usize>, &[Var])> {
        self.outputs.iter().map(|output| {
            let (name, shape) = output.name_and_shape();
            (name, shape, &output.variables[..])
        })
    }

    /// The same problem, whose solutions also show any objective, as `name`.
    #[doc(hidden)]
    pub fn showing_objective(self, name: &str) -> Self {
        let objective = self.model.objective().map(|goal| vec![goal.var()]);
        let shown = objective.map(|variables| Output::new(name, &[], false, variables));
        Self { outputs: self.outputs.iter().cloned().chain(shown).collect(), ..self }
    }

    /// Whether the model cuts some variable to 64 bits, so that exhausting it proves nothing about
    /// the file. [`solve`](Self::solve) allows for this.
    pub fn has_unbounded_variables(&self) -> bool {
        self.unbounded.is_some()
    }
}
