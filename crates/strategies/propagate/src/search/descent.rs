//! The search tree, for a caller that chooses its own way through it.

use super::SearchPlan;
use super::activity::Activity;
use crate::engine::{Engine, Halt};
use arcwise_core::engine::Atom;
use arcwise_core::{Deadline, Status, Store, Var};

/// A path from the root of the tree, with the domains that propagation leaves at its end.
pub struct Descent<'a> {
    engine: Engine<'a>,
    activity: Activity<'a>,
    /// How many variables are known to be fixed: here, and at each node above.
    fixed: usize,
    path: Vec<usize>,
}

impl SearchPlan {
    /// A descent from the root, or `None` if propagation shows that the model has no solution.
    /// Only `deadline` makes it fail, here or at a later step.
    pub fn descent(&self, deadline: Deadline) -> Result<Option<Descent<'_>>, Status> {
        let Some(network) = &self.network else { return Ok(None) };
        let (mut engine, mut activity) = (Engine::new(network), Activity::new(&network.degrees));
        engine.reset();
        engine.store.set_deadline(deadline);
        activity.reset();
        let stands = Halt::survived(engine.step(|_| Ok(())))?;
        Ok(stands.then_some(Descent { engine, activity, fixed: 0, path: Vec::new() }))
    }
}

impl Descent<'_> {
    /// The domains.
    pub fn store(&self) -> &Store {
        &self.engine.store
    }

    /// The number of decisions on the path.
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// How many times a propagator has run.
    pub fn runs(&self) -> u64 {
        self.engine.runs()
    }

    /// The variable to branch on, by the conflicts so far, or `None` at a solution.
    pub fn choose(&mut self) -> Option<Var> {
        self.activity.set_aside(&self.engine.store, &mut self.fixed);
        self.activity.choose(&self.engine.store, self.fixed)
    }

    /// Adds `decision` to the path, and says whether propagation lets it stand.
    pub fn enter(&mut self, decision: Atom) -> Result<bool, Status> {
        self.path.push(self.fixed);
        self.engine.push_level();
        let entered = self.engine.step(|store| decision.enforce(store));
        if let Err(Halt::Conflict(culprits)) = entered {
            self.activity.blame(culprits);
        }
        Halt::survived(entered)
    }

    /// Takes back all but the first `depth` decisions.
    pub fn return_to(&mut self, depth: usize) {
        for fixed in self.path.drain(depth.min(self.path.len())..).rev() {
            self.engine.pop_level();
            self.fixed = fixed;
        }
    }
}
