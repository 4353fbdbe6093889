//! What the schedule asks of a solver, whether it is a strategy or another program.

use super::budget::Budget;
use super::referee::Referee;
use crate::Workload;
use crate::answer::Answer;
use crate::record::{Attempts, Remark, RemarkKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

/// Short enough that solvers share any slow spell of the machine, and a killed race loses little.
pub(super) const TURN: Duration = Duration::from_millis(250);

/// A solver in a race. `Err` says how it failed, and ends its part.
pub(super) trait Entrant {
    /// One turn of the first pass, on as many of the first of `puzzles` as suits.
    fn attempt(
        &mut self,
        puzzles: &[usize],
        budget: &mut Budget,
        track: &mut Track<'_>,
    ) -> Result<Attempts, String>;

    /// Solves `puzzles` again as a batch. They took `expected` in the first pass.
    fn repeat(
        &mut self,
        puzzles: &[usize],
        expected: Duration,
        budget: &mut Budget,
        track: &mut Track<'_>,
    ) -> Result<(Vec<Answer>, Duration), String>;
}

/// Runs `work`, in which a panic is the strategy's failure and not the race's.
pub(super) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(panic.downcast_ref::<&str>().copied());
        format!("it panicked: {}", message.unwrap_or("no message"))
    })
}

/// What all the entrants of a race share.
pub(super) struct Track<'a> {
    pub workload: &'a Workload,
    pub referee: Referee<'a>,
    pub limit: u64,
    pub timeout: Duration,
    pub should_stop: Box<dyn Fn() -> bool + 'a>,
    /// What there is to say of the present turn.
    pub remarks: Vec<Remark>,
}

impl<'a> Track<'a> {
    pub fn new(
        workload: &'a Workload,
        limit: u64,
        timeout: Duration,
        timer_cost: Duration,
        should_stop: Box<dyn Fn() -> bool + 'a>,
    ) -> Self {
        let referee = Referee::new(workload, limit, timer_cost);
        Self { workload, referee, limit, timeout, should_stop, remarks: Vec::new() }
    }

    /// The referee's answer for each puzzle that it has watched.
    pub fn answers(&mut self) -> Vec<Answer> {
        let verdicts = self.referee.verdicts().into_iter();
        verdicts
            .map(|(puzzle, verdict)| verdict.unwrap_or_else(|fault| self.wrong(puzzle, &fault)))
            .collect()
    }

    pub fn wrong(&mut self, puzzle: usize, fault: &str) -> Answer {
        let message = format!("{}: {fault}", self.workload.label(puzzle));
        self.remarks.push(Remark { kind: RemarkKind::Wrong, message });
        Answer::Wrong
    }

    pub fn declined(&mut self, reason: String) {
        self.remarks.push(Remark { kind: RemarkKind::Declined, message: reason });
    }
}
