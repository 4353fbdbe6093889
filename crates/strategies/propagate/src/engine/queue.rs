//! Which propagators are waiting to run.

use super::Cost;
use super::bitset_queue::BitsetQueue;
use super::grouped_queue::GroupedQueue;
use super::scheduler::Subscription;
use arcwise_core::engine::SearchStore;

/// The propagators that are waiting, in the form that suits their number.
#[derive(Clone)]
pub(super) enum PropagationQueue {
    Small(BitsetQueue),
    Large(GroupedQueue),
}

impl PropagationQueue {
    /// `propagators` are sorted by cost.
    pub fn new(propagators: &[Subscription<'_>], store: &SearchStore) -> Self {
        BitsetQueue::new(propagators, store.variable_count())
            .map_or_else(|| Self::Large(GroupedQueue::new(propagators, store)), Self::Small)
    }

    /// Wakes every propagator but the optional ones, which go to sleep.
    pub fn start(&mut self) {
        match self {
            Self::Small(queue) => queue.disable_all(),
            Self::Large(queue) => queue.disable_all(),
        }
        self.enable(Cost::Low);
        self.enable(Cost::High);
    }

    /// Wakes the propagators of `cost`, and lets changes wake them from now on.
    pub fn enable(&mut self, cost: Cost) {
        match self {
            Self::Small(queue) => queue.enable(cost),
            Self::Large(queue) => queue.enable(cost),
        }
    }

    #[inline]
    pub fn push_level(&mut self) {
        match self {
            Self::Small(queue) => queue.push_level(),
            Self::Large(queue) => queue.push_level(),
        }
    }

    /// Also drops whatever a conflict left waiting.
    #[inline]
    pub fn pop_level(&mut self) {
        match self {
            Self::Small(queue) => queue.pop_level(),
            Self::Large(queue) => queue.pop_level(),
        }
    }
}
