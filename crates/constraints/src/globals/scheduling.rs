//! Tasks on a shared resource.

use super::global::{Arguments, Global, constraint, tuples};
use crate::expression::{Condition, if_then_else};
use crate::filters::{Disjunctive, TimeTable};
use arcwise_core::{Expr, NoRewrite, Rewriter, Var};

/// The stretch from a start up to, but not including, `start + duration`. A pair `(start, duration)`
/// converts into one.
///
/// A task with no duration overlaps nothing. A negative duration violates the constraint that the
/// task is in.
#[derive(Clone, Debug)]
pub struct Task {
    start: Expr,
    duration: Expr,
}

impl Task {
    /// A task that is always present.
    pub fn new(start: impl Into<Expr>, duration: impl Into<Expr>) -> Self {
        Self { start: start.into(), duration: duration.into() }
    }

    /// An optional task: unless `condition` holds, it takes no time, and so may be anywhere.
    pub fn only_if(self, condition: Condition) -> Self {
        Self { duration: if_then_else(condition, self.duration, 0), ..self }
    }

    pub(super) fn parts(task: impl Into<Self>) -> [Expr; 2] {
        let Self { start, duration } = task.into();
        [start, duration]
    }
}

impl<Start: Into<Expr>, Duration: Into<Expr>> From<(Start, Duration)> for Task {
    fn from((start, duration): (Start, Duration)) -> Self {
        Self::new(start, duration)
    }
}

/// No two tasks run at the same time. Also known as disjunctive.
#[derive(Clone)]
pub struct NoOverlap {
    arguments: Arguments,
}

impl NoOverlap {
    /// Each of `tasks` is a [`Task`], or a start with a duration.
    pub fn new(tasks: impl IntoIterator<Item = impl Into<Task>>) -> Self {
        Self { arguments: Arguments::new(tasks.into_iter().flat_map(Task::parts)) }
    }
}

impl Global for NoOverlap {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        Disjunctive::admits(values)
    }

    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        rewriter.add(Disjunctive::new(variables.to_vec()));
        Ok(())
    }

    fn summary(&self, texts: &[String]) -> String {
        tuples(texts, 2)
    }
}

/// At no time do the running tasks demand more than a capacity.
///
/// A negative demand or capacity violates it.
#[derive(Clone)]
pub struct Cumulative {
    arguments: Arguments,
}

impl Cumulative {
    /// `tasks` pairs each [`Task`] with its demand.
    pub fn new(
        tasks: impl IntoIterator<Item = (impl Into<Task>, impl Into<Expr>)>,
        capacity: impl Into<Expr>,
    ) -> Self {
        let parts = tasks.into_iter().flat_map(|(task, demand)| {
            let [start, duration] = Task::parts(task);
            [start, duration, demand.into()]
        });
        Self { arguments: Arguments::joined(parts, [capacity]).0 }
    }
}

impl Global for Cumulative {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        TimeTable::admits(values)
    }

    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        rewriter.add(TimeTable::new(variables.to_vec()));
        Ok(())
    }

    fn summary(&self, texts: &[String]) -> String {
        let (tasks, capacity) = texts.split_at(texts.len() - 1);
        format!("[{}] <= {}", tuples(tasks, 3), capacity[0])
    }
}

constraint!(NoOverlap, Cumulative);
