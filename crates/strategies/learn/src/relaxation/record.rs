//! What the relaxation has achieved, which decides how much more work it gets.
//!
//! Bounds are on the cost: the objective, negated if it is maximised.

/// Cutting stops after this many rounds that hardly raise the bound.
const IDLE_ROUNDS: u32 = 3;
/// How much of the count of conflicts outlasts an episode.
const MEMORY: f64 = 0.8;

pub(super) struct Record {
    /// The bound that propagation alone had, and the relaxation's latest at the root.
    naive_bound: f64,
    root_bound: f64,
    /// The root's bound before the first round of cuts, and before the latest.
    before_cuts: Option<(f64, f64)>,
    /// How many more rounds may be idle.
    patience: u32,
    /// The recent conflicts of its episodes, and those that it found itself.
    conflicts: f64,
    refutations: f64,
}

impl Record {
    pub fn new(naive_bound: f64) -> Self {
        Self {
            naive_bound,
            root_bound: naive_bound,
            before_cuts: None,
            patience: IDLE_ROUNDS,
            conflicts: 0.0,
            refutations: 0.0,
        }
    }

    pub fn note_root(&mut self, bound: f64) {
        self.root_bound = self.root_bound.max(bound);
    }

    pub fn note_refutation(&mut self) {
        self.refutations += 1.0;
    }

    /// At an optimum of the root, whether to try another round of cuts.
    pub fn wants_cuts(&mut self, worst: f64) -> bool {
        let bound = self.root_bound;
        let (first, last) = self.before_cuts.unwrap_or((bound, self.naive_bound));
        self.before_cuts = Some((first, bound));

        let scale = (worst - bound).min(bound - self.naive_bound).max(0.1);
        if bound - last < 0.01 * (bound - first) + 1e-3 * scale {
            self.patience = self.patience.saturating_sub(1);
        }
        self.patience > 0
    }

    /// Ends an episode that had `conflicts`, with the cost still open from `best` to `worst`. Gives a
    /// merit from 0 to 1, which is high only if the relaxation closes most of the gap at the root,
    /// nothing else bounds better, and it finds many of the conflicts.
    pub fn end_episode(&mut self, conflicts: u64, (best, worst): (f64, f64)) -> f64 {
        self.conflicts += conflicts as f64;
        let share = ((self.refutations + 4.0) / (self.conflicts + 5.0)).min(1.0);
        (self.conflicts, self.refutations) = (MEMORY * self.conflicts, MEMORY * self.refutations);
        let closed = ((self.root_bound - self.naive_bound)
            / (worst + 1.0 - self.naive_bound).max(1.0))
        .min(1.0);

        let is_beaten = best - self.root_bound > 1.0 + 0.25 * (worst - self.root_bound);
        let cube = closed * closed * closed;
        share * cube * cube * if is_beaten { 0.25 } else { 1.0 }
    }
}
