//! The orders of search that a strategy's options impose.

use crate::{Model, SearchHint, ValueOrder, Var, VariableOrder};

/// The orders that a strategy's options put in place of the model's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Orders {
    /// `None` leaves each hint its own.
    pub variables: Option<VariableOrder>,
    /// Likewise.
    pub values: Option<ValueOrder>,
}

impl Orders {
    /// Those of the model.
    pub const NONE: Self = Self { variables: None, values: None };

    /// `hints` in these orders. If there are none to carry an order, a new one does: for the primary
    /// variables of `model`, or else for all.
    pub fn applied_to(self, hints: &[SearchHint], model: &Model) -> Vec<SearchHint> {
        let mut hints = hints.to_vec();
        if hints.is_empty() && (self.variables.is_some() || self.values.is_some()) {
            let variables = match model.primary_variables() {
                [] => (0..model.domains().len()).map(Var::new).collect(),
                primary => primary.to_vec(),
            };
            hints.push(SearchHint::new(
                variables,
                VariableOrder::ConflictWeighted,
                ValueOrder::Min,
            ));
        }
        let reordered = |hint: &SearchHint| {
            let variable_order = self.variables.unwrap_or(hint.variable_order());
            let value_order = self.values.unwrap_or(hint.value_order());
            SearchHint::new(hint.variables().iter().copied(), variable_order, value_order)
        };
        hints.iter().map(reordered).collect()
    }
}
