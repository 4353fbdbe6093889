//! Propagation with no search, for a strategy that starts from its result.

use super::SearchPlan;
use crate::engine::{Engine, Halt};
use arcwise_core::{Domain, Givens, Status, Tracker, Var};

impl SearchPlan {
    /// What the strongest propagators leave of every domain under `givens`, those of auxiliary
    /// variables included. `None` if there is no solution.
    pub fn reduce(
        &self,
        givens: Givens<'_>,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<Option<Vec<Domain>>, Status> {
        let Some(network) = &self.network else { return Ok(None) };
        let mut engine = Engine::new(network);
        engine.reset();
        engine.strengthen();
        let store = &mut engine.store;
        store.set_deadline(tracker.deadline());
        let is_known = |var: Var| var.index() < self.model_variables;
        let mut fixed = givens.fixed().filter(|given| is_known(given.0));
        let mut narrowed = givens.domains().iter().filter(|given| is_known(given.0));
        if fixed.any(|(var, value)| store.assign(var, value).is_err())
            || narrowed.any(|(var, allowed)| store.restrict(*var, allowed).is_err())
        {
            return Ok(None);
        }
        match engine.propagate(tracker) {
            Ok(()) => {}
            Err(Halt::Conflict(_)) => return Ok(None),
            Err(Halt::Limit(status)) => return Err(status),
        }
        let domain = |var| Domain::from_ranges(engine.store.runs(var).map(|run| run.0..=run.1));
        Ok(Some((0..engine.store.variable_count()).map(Var::new).map(domain).collect()))
    }
}
