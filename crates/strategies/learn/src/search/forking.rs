//! How a session joins in a portfolio: it forks, and trades solutions and clauses.

use super::Session;
use super::cores::Cores;
use super::neighbourhood::Neighbourhoods;
use super::presolve::Presolve;
use super::relaxed::Relaxed;
use super::roles::Role;
use super::schedule::Schedule;
use crate::engine::{Outbox, Parcel};
use arcwise_core::{Givens, Statistics, Status, Tracker};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use std::mem::{replace, take};

impl Session<'_> {
    pub(crate) fn is_optimizing(&self) -> bool {
        self.objective.is_some()
    }

    /// Whether its literals are numbered for good.
    pub fn may_fork(&self) -> bool {
        !self.may_reencode
    }

    /// A session that goes on from here in another `role`, with all that this one has learnt. It is
    /// free of the model's hints.
    pub(crate) fn fork(&mut self, role: Role, number: u64) -> Self {
        self.engine.outbox.get_or_insert_with(|| Outbox::new(&self.engine.trail));
        self.schedule.role = Role::LEADER;
        let (plan, objective) = (self.plan, self.objective);
        let seed = plan.options.seed.wrapping_add(number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let decomposition = plan.decomposition.as_ref().filter(|_| self.cores.is_some());
        let relaxed = match replace(&mut self.relaxed, Relaxed::Absent) {
            Relaxed::Absent => Relaxed::new(plan, objective),
            own => own,
        };
        Self {
            engine: self.engine.clone(),
            incumbent: self.incumbent.clone(),
            is_free: true,
            is_varied: true,
            cursors: self.cursors.clone(),
            flipped: self.flipped.clone(),
            schedule: Schedule::new(role),
            neighbourhoods: Neighbourhoods::default(),
            cores: decomposition.map(Cores::new),
            relaxed,
            presolve: Presolve::Done(Vec::new()),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            reported: [self.conflicts, self.restarts],
            ..*self
        }
    }

    /// The same search under `givens` from the start, in another `role` and with other luck.
    pub(crate) fn afresh(&mut self, givens: Givens<'_>, role: Role) -> Self {
        Self {
            is_free: true,
            is_varied: true,
            schedule: Schedule::new(role),
            random: Xoshiro256PlusPlus::from_rng(&mut self.random),
            ..Self::new(self.plan, self.objective, givens)
        }
    }

    /// Takes `solution` from another worker. Gives `false` if it is no better than the best.
    pub(crate) fn offer(&mut self, solution: &[i64]) -> bool {
        !self.is_optimizing() || self.beat(solution)
    }

    /// Notes that another worker has shown that there is nothing more to find.
    pub(crate) fn exhaust(&mut self) {
        self.is_exhausted = true;
    }

    /// What it has learnt since the last call, with clauses of `quota` literals in all.
    pub(crate) fn export(&mut self, quota: usize) -> Parcel {
        self.engine.outbox.as_mut().map(|outbox| outbox.take(quota)).unwrap_or_default()
    }

    /// Takes in what others have exported, and gives whether it is exhausted.
    pub(crate) fn import<'p>(
        &mut self,
        parcels: impl ExactSizeIterator<Item = &'p Parcel>,
        tracker: &mut Tracker<'_, '_>,
    ) -> Result<bool, Status> {
        if parcels.len() == 0 || self.is_exhausted {
            return Ok(self.is_exhausted);
        }
        self.settle_root(tracker)?;
        // What follows from the others' facts is not sent back to them.
        let outbox = take(&mut self.engine.outbox);
        for parcel in parcels {
            self.is_exhausted = self.is_exhausted || self.engine.adopt(parcel).is_err();
        }
        let settled = if self.is_exhausted { Ok(()) } else { self.settle_root(tracker) };
        self.engine.outbox = outbox;
        settled.map(|()| self.is_exhausted)
    }

    /// Its counters since the last call, over which it has taken `nodes`.
    pub(crate) fn take_statistics(&mut self, nodes: u64) -> Statistics {
        let [conflicts, restarts] = replace(&mut self.reported, [self.conflicts, self.restarts]);
        super::statistics([nodes, self.conflicts - conflicts, self.restarts - restarts])
    }
}
