//! Propagation with no search, for a strategy that starts from its result.

use super::SearchPlan;
use crate::engine::{Engine, Halt, Network};
use arcwise_core::{Conflict, Deadline, Domain, Givens, Status, Store, Tracker, Var};

impl SearchPlan {
    /// What the strongest propagators leave of every domain under `givens`, those of auxiliary
    /// variables included. `None` if there is no solution.
    pub fn reduce(
        &self,
        givens: Givens<'_>,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<Option<Vec<Domain>>, Status> {
        let under = |network| self.engine_under(network, givens, tracker.deadline());
        let Some(mut engine) = self.network.as_ref().and_then(under) else { return Ok(None) };
        if !Halt::survived(engine.propagate(tracker))? {
            return Ok(None);
        }
        let domain = |var| Domain::from_ranges(engine.store.runs(var).map(|run| run.0..=run.1));
        Ok(Some((0..engine.store.variable_count()).map(Var::new).map(domain).collect()))
    }

    /// An engine with its strongest propagators about to run, unless `givens` empty a domain.
    pub(crate) fn engine_under<'a>(
        &self,
        network: &'a Network,
        givens: Givens<'_>,
        deadline: Deadline,
    ) -> Option<Engine<'a>> {
        let mut engine = Engine::new(network);
        engine.reset();
        engine.strengthen();
        engine.store.set_deadline(deadline);
        self.apply(givens, &mut engine.store).ok().map(|()| engine)
    }

    /// Entries for variables that the model does not have are ignored.
    pub(super) fn apply(&self, givens: Givens<'_>, store: &mut Store) -> Result<(), Conflict> {
        let is_known = |var: Var| var.index() < self.model_variables;
        for (var, value) in givens.fixed().filter(|given| is_known(given.0)) {
            store.assign(var, value)?;
        }
        let mut narrowed = givens.domains().iter().filter(|given| is_known(given.0));
        narrowed.try_for_each(|(var, allowed)| store.restrict(*var, allowed))
    }
}
