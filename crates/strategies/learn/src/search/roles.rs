//! The modes of search, and how each worker of a portfolio weighs them.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Follows the model's hints.
    Guided,
    /// Follows conflicts.
    Active,
    /// Looks for a better solution near the best.
    Neighbourhood,
    /// Raises the bound.
    Cores,
    /// Solves the linear relaxation at each node, and follows it.
    Relaxed,
    /// Rules out values by the linear relaxation, once.
    Presolve,
}

impl Mode {
    pub const COUNT: usize = 6;
}

/// How one worker shares out its time.
#[derive(Clone, Copy)]
pub(crate) struct Role {
    /// What the usual share of each [`Mode`] is multiplied by. With 0, the mode is left to others.
    weights: [f64; Mode::COUNT],
    /// The conflicts of the shortest episode.
    pub restart_unit: u64,
    /// The part of its turns that go to starting afresh, while the search has stalled.
    pub climbing: f64,
}

/// Guided, active, neighbourhood, cores, relaxed, presolve. Two workers that ran the same relaxation
/// or the same cores would mostly repeat each other, so those come up only once in a while.
const HELPERS: [Role; 7] = [
    Role { weights: [0.0, 1.0, 1.0, 0.0, 2.0, 0.0], restart_unit: 128, climbing: 0.7 },
    Role { weights: [0.0, 0.1, 8.0, 0.0, 0.0, 0.0], restart_unit: 64, climbing: 1.0 },
    Role { weights: [0.0, 1.0, 0.0, 0.0, 0.0, 0.0], restart_unit: 16, climbing: 0.0 },
    Role { weights: [0.0, 0.2, 0.0, 16.0, 0.0, 0.0], restart_unit: 64, climbing: 0.0 },
    Role { weights: [8.0, 1.0, 0.0, 0.0, 0.0, 0.0], restart_unit: 64, climbing: 0.0 },
    Role { weights: [0.0, 0.1, 8.0, 0.0, 0.0, 0.0], restart_unit: 32, climbing: 0.0 },
    Role { weights: [0.0, 1.0, 0.0, 0.0, 0.0, 0.0], restart_unit: 512, climbing: 0.0 },
];

impl Role {
    pub(super) const ALONE: Self =
        Self { weights: [1.0; Mode::COUNT], restart_unit: 64, climbing: 0.0 };

    /// That of a session that only looks for good solutions.
    pub const CLIMB: Self = Self { weights: [0.5, 0.5, 3.0, 0.0, 0.0, 0.0], ..Self::ALONE };

    /// It leaves the relaxation to its first helper. A mode that only one of the two runs has twice its
    /// usual share there, so that every mode goes about twice as fast.
    pub(super) const LEADER: Self = Self { weights: [2.0, 1.0, 1.0, 2.0, 0.0, 2.0], ..Self::ALONE };

    /// That of the helper with this `number`, from 1.
    pub fn of_helper(number: usize) -> Self {
        HELPERS[(number - 1) % HELPERS.len()]
    }

    pub(super) fn weight(&self, mode: Mode) -> f64 {
        self.weights[mode as usize]
    }
}
