//! Which filters are waiting to run.
//!
//! Filters come in groups of up to 64 of one cost, a bit each, so that one `or` wakes many. Groups
//! queue first in, first out, and the one in front is swept from its lowest bit upwards.

use super::Cost;
use std::collections::VecDeque;

#[derive(Clone)]
struct Group {
    waiting: u64,
    /// The members that are not entailed.
    active: u64,
    members: u64,
    first_filter: u32,
    cost: Cost,
    is_queued: bool,
}

#[derive(Clone, Default)]
struct Queue {
    groups: VecDeque<u32>,
    /// The bits of the front group that its sweep has passed.
    swept: u64,
}

/// Some filters of one group.
#[derive(Clone, Copy)]
pub(super) struct Members {
    pub group: u32,
    pub bits: u64,
}

/// A filter whose turn it is.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    pub filter: usize,
    member: Members,
}

#[derive(Clone, Default)]
pub(super) struct Agenda {
    groups: Vec<Group>,
    queues: [Queue; Cost::COUNT],
    retired: Vec<Members>,
    marks: Vec<usize>,
}

impl Agenda {
    /// Makes room for filter number `filter`. Filters come in order, and sorted by cost.
    pub fn enrol(&mut self, filter: usize, cost: Cost) -> Members {
        if self.groups.last().is_none_or(|last| last.cost != cost || last.members == u64::MAX) {
            let (first_filter, is_queued) = (filter as u32, false);
            self.groups.push(Group {
                waiting: 0,
                active: 0,
                members: 0,
                first_filter,
                cost,
                is_queued,
            });
        }
        let group = self.groups.len() - 1;
        let bits = self.groups[group].members + 1;
        self.groups[group].members |= bits;
        Members { group: group as u32, bits }
    }

    /// Wakes every filter but the optional ones, which go to sleep.
    pub fn start(&mut self) {
        self.groups.iter_mut().for_each(|group| group.active = 0);
        self.enable(Cost::Low);
        self.enable(Cost::High);
    }

    pub fn enable(&mut self, cost: Cost) {
        for index in 0..self.groups.len() {
            let group = &mut self.groups[index];
            if group.cost == cost {
                group.active = group.members;
                self.wake(Members { group: index as u32, bits: u64::MAX });
            }
        }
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

    #[inline(always)]
    pub fn next(&mut self) -> Option<Ticket> {
        for queue in &mut self.queues {
            while let Some(&index) = queue.groups.front() {
                let group = &mut self.groups[index as usize];
                let ahead = group.waiting & !queue.swept;
                if ahead != 0 {
                    let bits = ahead & ahead.wrapping_neg();
                    queue.swept = ahead ^ (ahead - 1);
                    group.waiting ^= bits;
                    let filter = (group.first_filter + ahead.trailing_zeros()) as usize;
                    return Some(Ticket { filter, member: Members { group: index, bits } });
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

    /// Takes back a wake-up.
    #[inline]
    pub fn cancel(&mut self, Ticket { member, .. }: Ticket) {
        self.groups[member.group as usize].waiting &= !member.bits;
    }

    /// Keeps a filter asleep until the present level is popped.
    #[inline]
    pub fn retire(&mut self, Ticket { member, .. }: Ticket) {
        self.groups[member.group as usize].active &= !member.bits;
        self.retired.push(member);
    }

    #[inline]
    pub fn push_level(&mut self) {
        self.marks.push(self.retired.len());
    }

    /// Also drops whatever a conflict left waiting.
    #[inline]
    pub fn pop_level(&mut self) {
        let mark = self.marks.pop().unwrap_or(0);
        for member in &self.retired[mark..] {
            self.groups[member.group as usize].active |= member.bits;
        }
        self.retired.truncate(mark);
        for queue in &mut self.queues {
            queue.swept = 0;
            while let Some(index) = queue.groups.pop_back() {
                let group = &mut self.groups[index as usize];
                (group.waiting, group.is_queued) = (0, false);
            }
        }
    }
}
