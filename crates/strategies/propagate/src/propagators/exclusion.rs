//! Disequalities between two variables, gathered into one propagator for each variable.

use crate::engine::{Builder, Cost, Memory, RunStatus, StatefulPropagator, Wake};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Var};

/// Says that `other` is not `var + offset`.
struct Exclusion {
    var: Var,
    other: Var,
    offset: i64,
}

#[derive(Default)]
pub(super) struct Exclusions(Vec<Exclusion>);

impl Exclusions {
    /// Adds `x != y + offset`, unless the offset has no negative.
    pub fn add(&mut self, x: Var, y: Var, offset: i64) -> bool {
        let Some(negated) = offset.checked_neg() else { return false };
        self.0.push(Exclusion { var: y, other: x, offset });
        self.0.push(Exclusion { var: x, other: y, offset: negated });
        true
    }

    pub fn post(mut self, builder: &mut Builder) {
        self.0.sort_by_key(|exclusion| exclusion.var);
        for same in self.0.chunk_by(|a, b| a.var == b.var) {
            let others = same.iter().map(|each| (each.other, each.offset)).collect();
            // One watch for each disequality keeps the variable's degree what the model says.
            let watches = same.iter().map(|each| (each.var, Wake::Fixed));
            builder.add(Excludes { var: same[0].var, others }, Cost::Low, watches);
        }
    }
}

struct Excludes {
    var: Var,
    others: Box<[(Var, i64)]>,
}

impl StatefulPropagator for Excludes {
    fn run(&self, store: &mut SearchStore, _: &mut Memory) -> Result<RunStatus, Conflict> {
        let Some(value) = store.value(self.var) else { return Ok(RunStatus::Fixpoint) };
        for &(other, offset) in &self.others {
            if let Some(forbidden) = value.checked_add(offset) {
                store.remove(other, forbidden)?;
            }
        }
        Ok(RunStatus::Fixpoint)
    }
}
