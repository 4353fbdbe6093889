//! Shares the work among the modes of search, with more for those that have lately paid.

use super::roles::{Mode, Role};
use arcwise_core::RestartPolicy;

/// A mode that raises the bound by this part of the gap has gained as much as by a solution.
const LEAST_GAIN: f64 = 0.02;

/// The work without a gain after which a new mode's promise has halved.
const PATIENCE: f64 = 10e6;

#[derive(Clone, Copy, Default)]
struct Account {
    /// The work that it has had, each part divided by its share at the time.
    charged: f64,
    /// The work that it has had in all, and when it last gained something.
    work: u64,
    work_at_gain: u64,
    episodes: u64,
    /// Its episodes since its last gain, and how much of the gap they have closed.
    drought: u64,
    closed: f64,
}

pub(super) struct Schedule {
    pub role: Role,
    accounts: [Account; Mode::COUNT],
    /// From 0 to 1: how much the linear relaxation has been telling the search.
    pub relaxation_merit: f64,
    /// From 0 to 1: how soon presolving can be expected to end.
    pub presolve_ease: f64,
    /// The least charge among the modes that were on at the last choice.
    clock: f64,
}

impl Schedule {
    pub fn new(role: Role) -> Self {
        let (accounts, relaxation_merit, presolve_ease, clock) = Default::default();
        Self { role, accounts, relaxation_merit, presolve_ease, clock }
    }

    pub fn next(&mut self, modes: impl Iterator<Item = Mode>) -> Mode {
        let charged = |mode: &Mode| self.accounts[*mode as usize].charged;
        let mode = modes.min_by(|a, b| charged(a).total_cmp(&charged(b))).unwrap_or(Mode::Active);
        // A mode that joins late does not make up for the time before.
        let account = &mut self.accounts[mode as usize];
        account.charged = account.charged.max(self.clock);
        self.clock = account.charged;
        mode
    }

    /// How many episodes of `mode` have ended with nothing gained.
    pub fn episodes(&self, mode: Mode) -> u64 {
        self.accounts[mode as usize].episodes
    }

    pub fn conflicts(&self, mode: Mode) -> u64 {
        RestartPolicy::Luby(self.role.restart_unit).conflicts(self.episodes(mode))
    }

    pub fn drought(&self, mode: Mode) -> u64 {
        self.accounts[mode as usize].drought
    }

    /// Notes that `mode` has `closed` a part of the gap, and gives whether that makes a gain.
    pub fn credit(&mut self, mode: Mode, closed: f64) -> bool {
        let account = &mut self.accounts[mode as usize];
        (account.closed, account.drought) = (account.closed + closed, account.drought + 1);
        let is_gain = account.closed >= LEAST_GAIN;
        if is_gain {
            (account.closed, account.drought) = (0.0, 0);
        }
        is_gain
    }

    pub fn record(&mut self, mode: Mode, work: u64, has_gained: bool) {
        let account = &mut self.accounts[mode as usize];
        account.work += work + 1;
        if has_gained {
            account.work_at_gain = account.work;
        } else {
            account.episodes += 1;
        }
        // 1 after a gain, and towards 0 the longer it has been since.
        let promise = (account.work_at_gain as f64 + PATIENCE) / (account.work as f64 + PATIENCE);
        let share = match mode {
            Mode::Active => 1.0,
            // It starts with much, to solve its root, and keeps that only on merit.
            Mode::Relaxed => {
                0.02 + 1.5 * (promise * promise) * (promise * promise)
                    + 6.0 * self.relaxation_merit * promise.sqrt()
            }
            Mode::Presolve => 0.005 + self.presolve_ease * promise.sqrt(),
            Mode::Guided => 0.15 + 0.5 * promise * promise,
            Mode::Neighbourhood => 0.1 + promise * promise,
            Mode::Cores => 0.05 + promise * promise,
        };
        account.charged += (work + 1) as f64 / (share * self.role.weight(mode));
    }
}
