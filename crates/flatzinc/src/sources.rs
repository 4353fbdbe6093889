//! Names the parts of the model as the file has them, for a strategy that declines it.

use crate::output::Output;
use arcwise_core::lowering::Origin;
use arcwise_core::{Model, Var};
use std::sync::Arc;

/// A constraint is cited with at most this many of its variables.
const MOST_VARIABLES_NAMED: usize = 3;

/// Only what costs next to nothing to keep, since most models are never declined.
pub(crate) struct Sources {
    /// The predicate of each constraint of the file.
    pub(crate) predicates: Vec<Arc<str>>,
    /// For each constraint of the model, its place in `predicates` if it has one.
    pub(crate) items: Vec<Option<u32>>,
    pub(crate) outputs: Arc<[Output]>,
}

impl Sources {
    pub(crate) fn cite(&self, model: &Model, origin: Origin) -> Option<String> {
        match origin {
            Origin::Constraint(index) => self.constraint(model, index),
            Origin::Variable(var) => {
                let named = self.variable(var).map(|name| format!("the variable `{name}`"));
                named.or_else(|| {
                    let user = model.constraints().iter().position(|it| it.scope().contains(&var));
                    Some(format!("a variable of {}", self.constraint(model, user?)?))
                })
            }
        }
    }

    fn constraint(&self, model: &Model, index: usize) -> Option<String> {
        let item = (*self.items.get(index)?)? as usize;
        let scope = model.constraints()[index].scope().iter().take(4 * MOST_VARIABLES_NAMED);
        let mut names: Vec<_> = scope.filter_map(|&var| self.variable(var)).collect();
        names.dedup();
        if names.len() > MOST_VARIABLES_NAMED {
            names.splice(MOST_VARIABLES_NAMED.., ["...".to_owned()]);
        }
        let on = if names.is_empty() { "" } else { " on " };
        let (number, predicate) = (item + 1, &self.predicates[item]);
        Some(format!("constraint {number} (`{predicate}`{on}{})", names.join(", ")))
    }

    /// Only output variables keep their names. The others' mean nothing to a modeller.
    fn variable(&self, var: Var) -> Option<String> {
        self.outputs.iter().find_map(|output| output.name_of(var))
    }
}
