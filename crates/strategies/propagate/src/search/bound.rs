//! The bound that each solution puts on the objective.

use arcwise_core::engine::{Atom, SearchStore};
use arcwise_core::{Conflict, Objective, Store};

/// After this many improvements with no restart between them, the search probes the objective.
const STEPS_BEFORE_PROBING: u32 = 16;

pub(super) struct Bound {
    objective: Objective,
    /// What the next solution must satisfy.
    improvement: Option<Atom>,
    /// How many improvements have come in quick succession.
    streak: u32,
}

impl Bound {
    pub fn new(objective: Objective) -> Self {
        Self { objective, improvement: None, streak: 0 }
    }

    pub fn objective(&self) -> Objective {
        self.objective
    }

    pub fn record(&mut self, solution: &[i64]) {
        self.streak = self.streak.saturating_add(1);
        self.improvement = Some(match self.objective {
            Objective::Minimize(var) => !Atom::at_least(var, solution[var.index()]),
            Objective::Maximize(var) => !Atom::at_most(var, solution[var.index()]),
        });
    }

    pub fn enforce(&self, store: &mut SearchStore) -> Result<(), Conflict> {
        self.improvement.map_or(Ok(()), |atom| atom.enforce(store))
    }

    /// Whether solutions come so easily that small steps could go on for ever.
    pub fn wants_probe(&self) -> bool {
        self.streak > STEPS_BEFORE_PROBING
    }

    pub fn end_streak(&mut self) {
        self.streak = 0;
    }

    /// Objective probing: a decision that asks for a far better value, twice as far with each
    /// success, but at most half of what is left.
    pub fn probe(&self, store: &Store) -> Option<Atom> {
        let var = self.objective.var();
        let (min, max) = (store.min(var), store.max(var));
        if !self.wants_probe() || min == max {
            return None;
        }
        let stride = 1_u64 << (self.streak - STEPS_BEFORE_PROBING).min(63);
        let stride = stride.min(max.abs_diff(min).div_ceil(2));
        Some(match self.objective {
            Objective::Minimize(_) => Atom::at_most(var, max.wrapping_sub_unsigned(stride)),
            Objective::Maximize(_) => Atom::at_least(var, min.wrapping_add_unsigned(stride)),
        })
    }
}
