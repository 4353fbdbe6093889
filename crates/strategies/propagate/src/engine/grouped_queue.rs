//! The queue of a large network, whose work does not grow with the propagators that sleep.
//!
//! Propagators come in groups of up to 64 of one cost, a bit each, so that one `or` wakes many.
//! Groups queue first in, first out, and the one in front is swept from its lowest bit upwards.

use super::Cost;
use super::queue::{Scheduler, Subscription};
use super::watchers::Watchers;
use arcwise_core::Var;
use arcwise_core::engine::SearchStore;
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Clone)]
struct Group {
    waiting: u64,
    /// The members that are not entailed.
    active: u64,
    members: u64,
    first_propagator: u32,
    cost: Cost,
    is_queued: bool,
}

#[derive(Clone, Default)]
struct Fifo {
    groups: VecDeque<u32>,
    /// The bits of the front group that its sweep has passed.
    swept: u64,
}

/// Some propagators of one group.
#[derive(Clone, Copy)]
pub(super) struct Members {
    pub group: u32,
    pub bits: u64,
}

#[derive(Clone, Default)]
pub(super) struct GroupedQueue {
    watchers: Arc<Watchers>,
    waiting: Waiting,
    retired: Vec<Members>,
    marks: Vec<usize>,
}

#[derive(Clone, Default)]
pub(super) struct Waiting {
    groups: Vec<Group>,
    queues: [Fifo; Cost::COUNT],
}

impl Waiting {
    /// Makes room for propagator number `propagator`. Propagators come in order, and sorted by
    /// cost.
    fn enrol(&mut self, propagator: usize, cost: Cost) -> Members {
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

impl GroupedQueue {
    pub fn new(propagators: &[Subscription<'_>], store: &SearchStore) -> Self {
        let mut waiting = Waiting::default();
        let mut by_variable = vec![Vec::new(); store.variable_count()];
        for (index, propagator) in propagators.iter().enumerate() {
            let member = waiting.enrol(index, propagator.cost);
            for &(var, wake) in propagator.watches {
                by_variable[var.index()].push((wake, member));
            }
        }
        let mut watchers = Watchers::default();
        for (index, watches) in by_variable.into_iter().enumerate() {
            watchers.add_variable(store.size(Var::new(index)), &watches);
        }
        Self { watchers: Arc::new(watchers), waiting, ..Self::default() }
    }

    pub fn disable_all(&mut self) {
        self.waiting.groups.iter_mut().for_each(|group| group.active = 0);
    }

    pub fn enable(&mut self, cost: Cost) {
        for index in 0..self.waiting.groups.len() {
            let group = &mut self.waiting.groups[index];
            if group.cost == cost {
                group.active = group.members;
                self.waiting.wake(Members { group: index as u32, bits: u64::MAX });
            }
        }
    }

    #[inline]
    pub fn push_level(&mut self) {
        self.marks.push(self.retired.len());
    }

    #[inline]
    pub fn pop_level(&mut self) {
        let mark = self.marks.pop().unwrap_or(0);
        for member in &self.retired[mark..] {
            self.waiting.groups[member.group as usize].active |= member.bits;
        }
        self.retired.truncate(mark);
        for queue in &mut self.waiting.queues {
            queue.swept = 0;
            while let Some(index) = queue.groups.pop_back() {
                let group = &mut self.waiting.groups[index as usize];
                (group.waiting, group.is_queued) = (0, false);
            }
        }
    }
}

impl Scheduler for GroupedQueue {
    type Ticket = Members;

    #[inline(always)]
    fn notice(&mut self, store: &SearchStore) {
        let watchers = &*self.watchers;
        for change in store.changes() {
            watchers.wake(change, store, &mut self.waiting);
        }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, Members)> {
        for queue in &mut self.waiting.queues {
            while let Some(&index) = queue.groups.front() {
                let group = &mut self.waiting.groups[index as usize];
                let ahead = group.waiting & !queue.swept;
                if ahead != 0 {
                    let bits = ahead & ahead.wrapping_neg();
                    queue.swept = ahead ^ (ahead - 1);
                    group.waiting ^= bits;
                    let propagator = (group.first_propagator + ahead.trailing_zeros()) as usize;
                    return Some((propagator, Members { group: index, bits }));
                }
                queue.swept = 0;
                queue.groups.pop_front();
                group.is_queued = group.waiting != 0;
                if group.is_queued {
                    queue.groups.push_back(index);
                }
            }
        }
        None
    }

    #[inline]
    fn dequeue(&mut self, member: Members) {
        self.waiting.groups[member.group as usize].waiting &= !member.bits;
    }

    #[inline]
    fn retire(&mut self, member: Members) {
        self.waiting.groups[member.group as usize].active &= !member.bits;
        self.retired.push(member);
    }
}
