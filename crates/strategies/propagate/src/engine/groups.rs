//! Propagators in groups of up to 64 of one cost, a bit each, so that one `or` wakes many.

use super::Cost;
use std::collections::VecDeque;

#[derive(Clone)]
pub(super) struct Group {
    pub waiting: u64,
    /// The members that are not entailed.
    pub active: u64,
    pub members: u64,
    pub first_propagator: u32,
    pub cost: Cost,
    pub is_queued: bool,
}

#[derive(Clone, Default)]
pub(super) struct Fifo {
    pub groups: VecDeque<u32>,
    /// The bits of the front group that its sweep has passed.
    pub swept: u64,
}

/// Some propagators of one group.
#[derive(Clone, Copy)]
pub(super) struct Members {
    pub group: u32,
    pub bits: u64,
}

#[derive(Clone, Default)]
pub(super) struct Waiting {
    pub groups: Vec<Group>,
    pub queues: [Fifo; Cost::COUNT],
}

impl Waiting {
    /// Makes room for propagator number `propagator`. Propagators come in order, and sorted by
    /// cost.
    pub fn enrol(&mut self, propagator: usize, cost: Cost) -> Members {
        if self.groups.last().is_none_or(|last| last.cost != cost || last.members == u64::MAX) {
            let (first_propagator, is_queued) = (propagator as u32, false);
            self.groups.push(Group {
                waiting: 0,
                active: 0,
                members: 0,
                first_propagator,
                cost,
                is_queued,
            });
        }
        let group = self.groups.len() - 1;
        let bits = self.groups[group].members + 1;
        self.groups[group].members |= bits;
        Members { group: group as u32, bits }
    }

    #[inline(always)]
    pub fn wake(&mut self, members: Members) {
        let group = &mut self.groups[members.group as usize];
        let woken = members.bits & group.active;
        group.waiting |= woken;
        if (woken != 0) & !group.is_queued {
            group.is_queued = true;
            self.queues[group.cost as usize].groups.push_back(members.group);
        }
    }
}
