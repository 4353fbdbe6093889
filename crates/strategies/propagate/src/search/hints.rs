//! How far a branch has got through the model's hints.

use arcwise_core::engine::SearchStore;
use arcwise_core::{SearchHint, Var};

/// Every hinted variable before this point is fixed.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    hint: usize,
    position: usize,
}

impl Cursor {
    /// The first hint that has an open variable, with its variables from that one on.
    pub fn advance<'a>(
        &mut self,
        hints: &'a [SearchHint],
        store: &SearchStore,
    ) -> Option<(&'a SearchHint, &'a [Var])> {
        loop {
            let hint = hints.get(self.hint)?;
            let rest = &hint.variables()[self.position..];
            if let Some(fixed) = rest.iter().position(|&var| store.value(var).is_none()) {
                self.position += fixed;
                return Some((hint, &rest[fixed..]));
            }
            *self = Self { hint: self.hint + 1, position: 0 };
        }
    }
}
