//! Users' constraints that have no rewrite, are too large to list, and can only be asked whether they
//! hold. They give no reasons, so reasons are found by asking them again with fewer values.

use super::{Context, Propagator};
use arcwise_constraints::narrowing::{Narrowing, Reason};
use arcwise_core::engine::Domains;
use arcwise_core::{Conflict, Constraint, Var};
use std::sync::Arc;

/// The last free variable of a check has its values tried one by one if it has no more than this.
const MOST_VALUES_TRIED: u64 = 1024;

/// Shortening a reason takes a call for each variable, so a longer scope goes without.
pub(super) const LONGEST_SHORTENED: usize = 128;

/// A constraint with only `is_satisfied` and `is_possible`.
pub(crate) struct Checked {
    pub constraint: Arc<dyn Constraint>,
    /// The scope without repeats.
    pub variables: Vec<Var>,
}

impl Checked {
    /// The fixed variables, but for `tried` and for those without which `values` are still impossible.
    fn blame(
        &self,
        reason: &mut Reason<'_, Context<'_>>,
        mut values: Vec<Option<i64>>,
        tried: Option<Var>,
    ) {
        let scope = self.constraint.scope();
        for &var in self.variables.iter().filter(|&&var| Some(var) != tried) {
            let Some(value) = reason.store.value(var) else { continue };
            let set = |values: &mut [Option<i64>], to| {
                values.iter_mut().zip(scope).filter(|it| *it.1 == var).for_each(|it| *it.0 = to);
            };
            if scope.len() <= LONGEST_SHORTENED {
                set(&mut values, None);
                if !self.constraint.is_possible(&values) {
                    continue;
                }
                set(&mut values, Some(value));
            }
            reason.is_fixed(var);
        }
    }
}

impl Propagator for Checked {
    fn propagate(&self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let scope = self.constraint.scope();
        let partial: Vec<_> = scope.iter().map(|&var| context.value(var)).collect();
        let open: Vec<_> =
            self.variables.iter().filter(|&&it| context.value(it).is_none()).take(2).collect();
        let with = |value: i64| partial.iter().map(move |known| known.unwrap_or(value));
        let holds = |value| self.constraint.is_satisfied(&with(value).collect::<Vec<_>>());
        match open[..] {
            [&free] if context.size(free) <= MOST_VALUES_TRIED => {
                let deadline = context.deadline;
                context.retain(
                    free,
                    |value| deadline.has_passed() || holds(value),
                    |r, value| {
                        self.blame(r, with(value).map(Some).collect(), Some(free));
                    },
                )
            }
            [] if holds(0) => Ok(()),
            [_, ..] if self.constraint.is_possible(&partial) => Ok(()),
            _ => Err(context.fail(|r| self.blame(r, partial.clone(), None))),
        }
    }
}
