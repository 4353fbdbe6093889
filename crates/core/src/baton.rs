//! What passes from turn to turn of one search: its limits, and the solutions so far.

use crate::{Deadline, Givens, Limits, Outcome, Searcher, Sink, Status, Tracker, stop_if};
use std::ops::ControlFlow;

/// A strategy that lists this many solutions is not stalling, and keeps the search. Until then
/// they are remembered, so that no other strategy reports them again.
pub const PLENTY_OF_SOLUTIONS: usize = 16;

/// Reports each solution once, whichever strategy finds it first.
pub struct Baton<'a, 'sink> {
    tracker: Tracker<'a, 'sink>,
    is_optimizing: bool,
    most_nodes: Option<u64>,
    nodes: u64,
    /// When optimising, only the best.
    reported: Vec<Vec<i64>>,
    is_new: bool,
    is_answered: bool,
}

impl<'a, 'sink> Baton<'a, 'sink> {
    /// Starts the clock.
    pub fn new(is_optimizing: bool, limits: &Limits, sink: &'a mut Sink<'sink>) -> Self {
        let (tracker, most_nodes) = (Tracker::new(limits, sink), limits.nodes());
        Self {
            tracker,
            is_optimizing,
            most_nodes,
            nodes: 0,
            reported: Vec::new(),
            is_new: false,
            is_answered: false,
        }
    }

    /// When the search must stop.
    pub fn deadline(&self) -> Deadline {
        self.tracker.deadline()
    }

    /// The steps of all turns so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The best solution, if the search optimises.
    pub fn best(&self) -> Option<&Vec<i64>> {
        self.reported.last().filter(|_| self.is_optimizing)
    }

    /// The best solution, if it has come since this was last asked.
    pub fn take_news(&mut self) -> Option<&Vec<i64>> {
        let is_new = std::mem::take(&mut self.is_new);
        self.best().filter(|_| is_new)
    }

    /// As [`Tracker::finish`].
    pub fn finish(self, ending: Result<(), Status>) -> Outcome {
        self.tracker.finish(ending)
    }

    /// What is left for the next turn.
    pub fn limits(&self) -> Limits {
        let left = self.most_nodes.map(|most| most - self.nodes);
        Limits::NONE.with_nodes(left).with_deadline(self.deadline())
    }

    /// Lets `advance` search under what is left of the limits. Its strategy has listed `found`
    /// solutions.
    pub fn turn(
        &mut self,
        found: &mut usize,
        advance: impl FnOnce(&mut Tracker<'_, '_>) -> Result<bool, Status>,
    ) -> Result<bool, Status> {
        let limits = self.limits();
        let mut sink = |values: &[i64]| self.pass_on(values, found);
        let mut tracker = Tracker::new(&limits, &mut sink);
        let (ending, nodes) = (advance(&mut tracker), tracker.nodes());
        self.nodes += nodes;
        ending
    }

    /// As [`turn`](Self::turn), for a search whose steps are not nodes of any tree. So whatever the
    /// others can prove within a limit on nodes, they still do.
    pub fn aside<T>(
        &mut self,
        found: &mut usize,
        advance: impl FnOnce(&mut Tracker<'_, '_>) -> T,
    ) -> T {
        let limits = Limits::NONE.with_deadline(self.deadline());
        advance(&mut Tracker::new(&limits, &mut |values| self.pass_on(values, found)))
    }

    /// Gives `searcher`, which cannot be paused, a try of `nodes`, and the whole search if it finds
    /// plenty. Gives its outcome if that ends the search.
    pub fn try_first(
        &mut self,
        searcher: &mut dyn Searcher,
        givens: Givens<'_>,
        nodes: u64,
    ) -> Option<Outcome> {
        let (limits, mut found) = (self.limits(), 0);
        let is_brief = limits.nodes().is_none_or(|most| nodes < most);
        if is_brief {
            let outcome = searcher.search(givens, &limits.with_nodes(nodes), &mut |values| {
                self.pass_on(values, &mut found)?;
                stop_if(found == PLENTY_OF_SOLUTIONS)
            });
            match outcome.status {
                Status::Stopped if !self.is_answered => {}
                Status::OutOfNodes => {
                    self.nodes += nodes;
                    return None;
                }
                _ => return Some(outcome),
            }
        }
        found = PLENTY_OF_SOLUTIONS;
        Some(searcher.search(givens, &limits, &mut |values| self.pass_on(values, &mut found)))
    }

    /// Takes a solution from a strategy that has listed `found`. When optimising, it must be the best.
    pub fn pass_on(&mut self, values: &[i64], found: &mut usize) -> ControlFlow<()> {
        if self.is_optimizing {
            self.reported.clear();
        } else if self.reported.iter().any(|earlier| earlier == values) {
            return ControlFlow::Continue(());
        }
        self.is_answered = self.tracker.solution(values).is_err();
        if self.is_optimizing || *found < PLENTY_OF_SOLUTIONS && !self.is_answered {
            self.reported.push(values.to_vec());
            (*found, self.is_new) = (*found + usize::from(!self.is_optimizing), true);
        }
        stop_if(self.is_answered)
    }
}
