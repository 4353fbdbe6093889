//! When a search gives up.

use crate::{Cancel, Deadline};
use std::time::Duration;

/// Bounds on the search of one puzzle. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    solutions: Option<u64>,
    time: Option<Duration>,
    nodes: Option<u64>,
    deadline: Deadline,
}

impl Limits {
    /// Search to the end.
    pub const NONE: Self =
        Self { solutions: None, time: None, nodes: None, deadline: Deadline::NEVER };

    /// Stop at the first solution.
    pub const FIRST: Self = Self::NONE.with_solutions(1);

    /// Stop as soon as there are `count` solutions. 0 removes the limit.
    pub const fn with_solutions(self, count: u64) -> Self {
        Self { solutions: if count == 0 { None } else { Some(count) }, ..self }
    }

    /// Give up after `time`, counted from the start of each search. `None` removes the limit.
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// Give up after `count` steps of search. What a step is depends on the strategy but, unlike
    /// time, not on the machine. `None` removes the limit.
    pub fn with_nodes(self, count: impl Into<Option<u64>>) -> Self {
        Self { nodes: count.into(), ..self }
    }

    /// Give up at `deadline`, however many searches share these limits. Its token, if it has one,
    /// replaces theirs.
    pub fn with_deadline(self, deadline: Deadline) -> Self {
        Self { deadline: deadline.or_token_of(self.deadline), ..self }
    }

    /// Give up when `cancel` is cancelled. Limits hold one token, so this replaces any other.
    pub const fn with_cancel(self, cancel: Cancel) -> Self {
        Self { deadline: self.deadline.with_cancel(cancel), ..self }
    }

    /// The limit on solutions.
    #[inline]
    pub fn solutions(&self) -> Option<u64> {
        self.solutions
    }

    /// The time that a search has if it starts now, which is zero once cancelled. To notice a later
    /// cancel, a strategy must watch the [`deadline`](Self::deadline).
    #[inline]
    pub fn time(&self) -> Option<Duration> {
        self.time.into_iter().chain(self.deadline.remaining()).min()
    }

    /// When a search that starts now must stop, for lack of time or because it is cancelled.
    #[inline]
    pub fn deadline(&self) -> Deadline {
        self.time.map_or(self.deadline, |time| self.deadline.within(time))
    }

    /// Whether their token is cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.deadline.is_cancelled()
    }

    /// The limit on steps of search.
    #[inline]
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn the_earlier_of_a_time_and_a_deadline_counts() {
        for (time, deadline, is_over) in [
            (HOUR, Duration::ZERO, true),
            (Duration::ZERO, HOUR, true),
            (Duration::MAX, HOUR, false),
        ] {
            let limits = Limits::NONE.with_time(time).with_deadline(Deadline::after(deadline));
            assert_eq!(limits.deadline().has_passed(), is_over);
            assert_eq!(limits.time() == Some(Duration::ZERO), is_over);
        }
    }

    #[test]
    fn a_token_survives_other_limits_and_leaves_no_time() {
        let cancel = Cancel::new();
        let limits =
            Limits::NONE.with_cancel(cancel).with_deadline(Deadline::NEVER).with_time(None);
        let passed_on = Limits::FIRST.with_deadline(limits.deadline());
        assert!(limits.time().is_none() && !passed_on.deadline().has_passed());
        cancel.cancel();
        assert_eq!(limits.time(), Some(Duration::ZERO));
        assert_eq!(passed_on.deadline().check(), Err(crate::CompileError::Cancelled));
    }
}
