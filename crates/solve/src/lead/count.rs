//! Counts on many threads, and in parts for many machines.

use super::workers::{PLENTY, Workers};
use super::{Lead, Total};
use crate::stream::share;
use crate::{CheckedSearcher, Closed, Outlet};
use arcwise_core::{BatchSink, Cancel, Givens, Limits, Outcome, Searcher, Status, stop_if};
use arcwise_propagate::{Cube, Grain, Part, Sizes};
use std::cell::LazyCell;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

/// A cube has this part of a thread's share of what is left.
const PARTS_OF_A_SHARE: u64 = 8;

/// While every thread has puzzles of its own, an opening that is too short only wastes its work. So
/// each search that got no help doubles it, this many times at most.
const MOST_DOUBLINGS: u32 = 7;

impl Lead<'_> {
    /// As [`Searcher::search_batch`], for a `sink` that wants no solutions.
    pub fn count(&mut self, puzzles: &[Givens<'_>], limits: &Limits, sink: &mut dyn BatchSink) {
        let has_crew = self.workers.crew.size() > 1;
        let doublings = if self.workers.crew.has_idle() { 0 } else { self.workers.crew.unaided() };
        let opening = self.workers.opening(limits).filter(|_| has_crew);
        let opening = opening.map(|nodes| nodes << doublings.min(MOST_DOUBLINGS));
        if has_crew && opening.is_none() && limits.nodes().is_none() {
            self.searcher.hire_from(self.workers.crew);
        }
        for (index, opened) in self.open(puzzles, limits, opening, sink) {
            let limits = limits.with_deadline(limits.deadline());
            let mut total = self.workers.count_long(puzzles[index], &limits, opened.solutions);
            if total.outcome.status == Status::OutOfTime {
                total.outcome.solutions = total.outcome.solutions.max(opened.solutions);
            }
            self.finish(index, total, sink);
        }
    }

    /// As [`count`](Self::count), for one part of each search. The parts depend on the model and the
    /// givens alone.
    pub fn count_part(
        &mut self,
        puzzles: &[Givens<'_>],
        part: Part,
        limits: &Limits,
        sink: &mut dyn BatchSink,
    ) {
        let grain = Grain {
            sizes: Sizes::Dealt(part),
            most_solutions: None,
            is_in_order: false,
            most_nodes: f64::INFINITY,
        };
        self.violations.clear();
        for (index, &givens) in puzzles.iter().enumerate() {
            let limits = limits.with_deadline(limits.deadline());
            let cubes = self.workers.cubes(givens, grain, limits.deadline());
            let total = self.workers.count_cubes(givens, cubes, &limits);
            self.finish(index, total, sink);
        }
    }
}

impl Workers<'_> {
    /// Starts again on a search whose opening found `solutions`. It stays whole if it cannot be
    /// cut, or for as long as solutions are scarce and its strategy learns.
    fn count_long(&mut self, givens: Givens<'_>, limits: &Limits, solutions: u64) -> Total {
        let grain = self.grain(PARTS_OF_A_SHARE * self.crew.size() as u64, limits);
        // Cutting takes as long as many a search, so it waits until a cube is needed.
        let mut cubes = LazyCell::new(|| self.cubes(givens, grain, limits.deadline()).peekable());
        let mut has_cubes = || !matches!(cubes.peek(), Some(Ok(cube)) if cube == givens.domains());
        let is_scarce = self.needs_learning(solutions);
        if is_scarce || !has_cubes() {
            let (mut searcher, mut found, mut is_cut) = (self.searcher(), 0, false);
            searcher.hire_from(self.crew);
            let outcome = match is_scarce {
                true => searcher.search(givens, limits, &mut |_| {
                    found += 1;
                    is_cut = found == PLENTY && has_cubes();
                    stop_if(is_cut)
                }),
                false => count_one(&mut searcher, givens, limits),
            };
            if !is_cut {
                self.crew.note_unaided();
                return Total { outcome, violation: searcher.violation(0).cloned() };
            }
        }
        self.count_cubes(givens, &mut *cubes, limits)
    }

    fn count_cubes(
        &self,
        givens: Givens<'_>,
        cubes: impl Iterator<Item = Result<Cube, Status>> + Send,
        limits: &Limits,
    ) -> Total {
        let (total, interrupt) = (Mutex::new(Total::new()), Cancel::new());
        let lock = || total.lock().unwrap_or_else(PoisonError::into_inner);
        let deadline = limits.deadline().with_interrupt(interrupt);
        let most = limits.solutions().unwrap_or(u64::MAX);
        let worker = || {
            let mut searcher = self.searcher();
            move |cube: Result<Cube, Status>, _: &Outlet<'_, ()>| {
                let left = (most - lock().outcome.solutions).max(1);
                let limits = Limits::NONE.with_solutions(left).with_deadline(deadline);
                let outcome = match cube {
                    Ok(cube) => count_one(&mut searcher, givens.with_domains(&cube), &limits),
                    Err(status) => Outcome::new(status, 0),
                };
                let mut total = lock();
                total.outcome.solutions =
                    total.outcome.solutions.saturating_add(outcome.solutions).min(most);
                if total.outcome.solutions == most && !total.is_over() {
                    total.outcome.status = Status::Stopped;
                }
                total.end_cube(outcome, searcher.violation(0).cloned());
                if total.is_over() {
                    interrupt.cancel();
                    return Err(Closed);
                }
                Ok(1)
            }
        };
        share(self.crew, cubes, worker, |()| ControlFlow::Continue(()));
        let total = total.into_inner().unwrap_or_else(PoisonError::into_inner);
        Total { outcome: total.outcome.under(limits.deadline()), ..total }
    }
}

/// A batch of one, because only a batch can say that it has no use for the values.
fn count_one(searcher: &mut CheckedSearcher<'_>, givens: Givens<'_>, limits: &Limits) -> Outcome {
    let mut counted = Counted(Outcome::new(Status::OutOfTime, 0));
    searcher.search_batch(&[givens], limits, &mut counted);
    counted.0
}

pub(super) struct Counted(pub Outcome);

impl BatchSink for Counted {
    fn wants_solutions(&self) -> bool {
        false
    }

    fn solution(&mut self, _: usize, _: &[i64]) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn finish(&mut self, _: usize, outcome: Outcome) {
        self.0 = outcome;
    }
}
