//! When a search gives up.

use std::time::{Duration, Instant};

/// Bounds on the search of one puzzle. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    solutions: Option<u64>,
    time: Option<Duration>,
    nodes: Option<u64>,
}

impl Limits {
    /// Search to the end.
    pub const NONE: Self = Self { solutions: None, time: None, nodes: None };

    /// Stop at the first solution.
    pub const FIRST: Self = Self::NONE.with_solutions(1);

    /// Stop as soon as there are `count` solutions. 0 removes the limit.
    pub const fn with_solutions(self, count: u64) -> Self {
        Self { solutions: if count == 0 { None } else { Some(count) }, ..self }
    }

    /// Give up after `time`. `None` removes the limit.
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// Give up after `count` steps of search. What a step is depends on the strategy but, unlike
    /// time, not on the machine. `None` removes the limit.
    pub fn with_nodes(self, count: impl Into<Option<u64>>) -> Self {
        Self { nodes: count.into(), ..self }
    }

    /// The limit on solutions.
    #[inline]
    pub fn solutions(&self) -> Option<u64> {
        self.solutions
    }

    /// The limit on time.
    #[inline]
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on steps of search.
    #[inline]
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }
}

/// A moment after which work must stop, or never.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// No deadline.
    pub const NEVER: Self = Self(None);

    /// The moment `time` from now. `None` is never.
    #[inline]
    pub fn after(time: impl Into<Option<Duration>>) -> Self {
        Self(time.into().and_then(|time| Instant::now().checked_add(time)))
    }

    /// Whether time is up. Reads the clock only if there is a deadline.
    #[inline]
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|moment| Instant::now() >= moment)
    }

    /// The time left, or `None` if there is no deadline.
    pub fn remaining(self) -> Option<Duration> {
        self.0.map(|moment| moment.saturating_duration_since(Instant::now()))
    }
}
