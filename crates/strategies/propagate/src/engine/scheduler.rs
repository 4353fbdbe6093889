//! What the two queues of propagators have in common.

use super::{Cost, Wake};
use arcwise_core::Var;
use arcwise_core::engine::SearchStore;

/// When a propagator runs, and what wakes it.
pub(super) struct Subscription<'a> {
    pub cost: Cost,
    pub watches: &'a [(Var, Wake)],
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
