//! The queue of a large network, whose work does not grow with the propagators that sleep.
//!
//! Groups queue first in, first out, and the one in front is swept from its lowest bit upwards.

use super::Cost;
use super::groups::{Members, Waiting};
use super::scheduler::{Scheduler, Subscription};
use super::watchers::Watchers;
use arcwise_core::Var;
use arcwise_core::engine::SearchStore;
use std::sync::Arc;

#[derive(Clone, Default)]
pub(super) struct GroupedQueue {
    watchers: Arc<Watchers>,
    waiting: Waiting,
    retired: Vec<Members>,
    marks: Vec<usize>,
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
