//! Remembers what was explored before each restart, so that nothing is explored twice.

use arcwise_core::Conflict;
use arcwise_core::engine::{Atom, SearchStore};

/// A decision on the way from the root to the present node.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub decision: Atom,
    /// Whether everything below it has been explored, so that its opposite now holds.
    pub is_refuted: bool,
}

/// The branches at which the search restarted. In each, a refuted decision may not hold together
/// with all of the unrefuted ones before it.
#[derive(Default)]
pub(super) struct Nogoods {
    branches: Vec<Vec<Step>>,
}

impl Nogoods {
    pub fn clear(&mut self) {
        self.branches.clear();
    }

    pub fn record(&mut self, branch: &[Step]) {
        if let Some(last) = branch.iter().rposition(|step| step.is_refuted) {
            self.branches.push(branch[..=last].to_vec());
        }
    }

    /// Drops what the root has settled for good. The store is at the root, and at a fixpoint.
    pub fn simplify(&mut self, root: &SearchStore) {
        for branch in &mut self.branches {
            let is_dead_end =
                |step: &Step| !step.is_refuted && step.decision.truth(root) == Some(false);
            branch.truncate(branch.iter().position(is_dead_end).unwrap_or(branch.len()));
            branch.retain(|step| step.decision.truth(root) != Some(!step.is_refuted));
        }
        self.branches.retain(|branch| branch.iter().any(|step| step.is_refuted));
    }

    #[inline]
    pub fn enforce(&self, store: &mut SearchStore) -> Result<(), Conflict> {
        self.branches.iter().try_for_each(|branch| enforce_branch(branch, store))
    }
}

fn enforce_branch(branch: &[Step], store: &mut SearchStore) -> Result<(), Conflict> {
    // The one unrefuted decision so far that is not yet true.
    let mut open: Option<Atom> = None;
    for &Step { decision, is_refuted } in branch {
        match (is_refuted, decision.truth(store), open) {
            (true, Some(true) | None, None) => (!decision).enforce(store)?,
            (true, Some(true), Some(open)) => return (!open).enforce(store),
            (false, Some(false), _) | (false, None, Some(_)) => break,
            (false, None, None) => open = Some(decision),
            _ => {}
        }
    }
    Ok(())
}
