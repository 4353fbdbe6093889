//! Which filters are waiting to run.

use super::checklist::Checklist;
use super::queues::Queues;
use super::{Cost, Wake};
use arcwise_core::Var;
use arcwise_core::engine::SearchStore;

/// When a filter runs, and what wakes it.
pub(super) struct Subscription<'a> {
    pub cost: Cost,
    pub watches: &'a [(Var, Wake)],
}

/// The filters that are waiting, in the form that suits their number.
#[derive(Clone)]
pub(super) enum Agenda {
    Small(Checklist),
    Large(Queues),
}

/// What the engine asks of an agenda between one filter and the next.
pub(super) trait Schedule {
    /// Stands for the filter whose turn it is.
    type Ticket: Copy;

    /// Wakes the filters that the store's changes concern.
    fn notice(&mut self, store: &SearchStore);

    /// The number of a waiting filter of the lowest cost, which then waits no more.
    fn next(&mut self) -> Option<(usize, Self::Ticket)>;

    /// Takes back a wake-up.
    fn cancel(&mut self, ticket: Self::Ticket);

    /// Keeps a filter asleep until the present level is popped.
    fn retire(&mut self, ticket: Self::Ticket);
}

impl Agenda {
    /// `filters` are sorted by cost.
    pub fn new(filters: &[Subscription<'_>], store: &SearchStore) -> Self {
        Checklist::new(filters, store.variable_count())
            .map_or_else(|| Self::Large(Queues::new(filters, store)), Self::Small)
    }

    /// Wakes every filter but the optional ones, which go to sleep.
    pub fn start(&mut self) {
        match self {
            Self::Small(checklist) => checklist.disable_all(),
            Self::Large(queues) => queues.disable_all(),
        }
        self.enable(Cost::Low);
        self.enable(Cost::High);
    }

    /// Wakes the filters of `cost`, and lets changes wake them from now on.
    pub fn enable(&mut self, cost: Cost) {
        match self {
            Self::Small(checklist) => checklist.enable(cost),
            Self::Large(queues) => queues.enable(cost),
        }
    }

    #[inline]
    pub fn push_level(&mut self) {
        match self {
            Self::Small(checklist) => checklist.push_level(),
            Self::Large(queues) => queues.push_level(),
        }
    }

    /// Also drops whatever a conflict left waiting.
    #[inline]
    pub fn pop_level(&mut self) {
        match self {
            Self::Small(checklist) => checklist.pop_level(),
            Self::Large(queues) => queues.pop_level(),
        }
    }
}
