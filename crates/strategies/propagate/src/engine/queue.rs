//! Which propagators are waiting to run.

use super::bitset_queue::BitsetQueue;
use super::grouped_queue::GroupedQueue;
use super::{Cost, Wake};
use arcwise_core::Var;
use arcwise_core::engine::SearchStore;

/// When a propagator runs, and what wakes it.
pub(super) struct Subscription<'a> {
    pub cost: Cost,
    pub watches: &'a [(Var, Wake)],
}

/// The propagators that are waiting, in the form that suits their number.
#[derive(Clone)]
pub(super) enum PropagationQueue {
    Small(BitsetQueue),
    Large(GroupedQueue),
}

/// What the engine asks of a queue between one propagator and the next.
pub(super) trait Scheduler {
    /// Stands for the propagator whose turn it is.
    type Ticket: Copy;

    /// Wakes the propagators that the store's changes concern.
    fn notice(&mut self, store: &SearchStore);

    /// The number of a waiting propagator of the lowest cost, which then waits no more.
    fn next(&mut self) -> Option<(usize, Self::Ticket)>;

    /// Takes back a wake-up.
    fn dequeue(&mut self, ticket: Self::Ticket);

    /// Keeps a propagator asleep until the present level is popped.
    fn retire(&mut self, ticket: Self::Ticket);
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
