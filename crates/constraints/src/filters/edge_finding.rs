//! Detectable precedences and edge finding on a resource for one task at a time.
//!
//! Both rules only delay starts. With time mirrored, the same code brings ends forward.

use crate::narrowing::{Narrowing, Reason};
use arcwise_core::{Conflict, Var};
use smallvec::SmallVec;

/// Both rules are quadratic, so from this many tasks they read the clock as they go.
const MANY_TASKS: usize = 128;

/// Earlier than any task, even after every duration is added.
const LONG_AGO: i128 = i128::MIN / 2;

type PerTask<T> = SmallVec<[T; 32]>;

/// A task at its shortest positive duration, and the window that it must fit in.
#[derive(Clone, Copy)]
pub(super) struct Task {
    /// Its place in the constraint.
    pub index: usize,
    pub release: i128,
    pub deadline: i128,
    pub duration: i128,
    /// It may also take no time. Then it delays no other task, and is dropped if it cannot fit.
    pub is_optional: bool,
}

impl Task {
    pub fn earliest_end(&self) -> i128 {
        self.release + self.duration
    }

    pub fn latest_start(&self) -> i128 {
        self.deadline - self.duration
    }

    /// Whether it must start before `other` can end, and so run first.
    fn precedes(&self, other: &Self) -> bool {
        !self.is_optional && self.index != other.index && self.latest_start() < other.earliest_end()
    }

    fn is_due_by(&self, deadline: i128) -> bool {
        !self.is_optional && self.deadline <= deadline
    }
}

/// A bound on a start, and the rule that gave it.
#[derive(Clone, Copy)]
struct Delay {
    until: i128,
    /// The deadline of the tasks that edge finding put first. `None` for detectable precedences.
    edge: Option<i128>,
}

pub(super) struct Tasks<'a> {
    /// The start and duration of each task of the constraint.
    variables: &'a [[Var; 2]],
    tasks: PerTask<Task>,
    is_mirrored: bool,
}

impl<'a> Tasks<'a> {
    pub fn new(variables: &'a [[Var; 2]]) -> Self {
        Self { variables, tasks: PerTask::new(), is_mirrored: false }
    }

    pub fn push(&mut self, task: Task) {
        self.tasks.push(task);
    }

    pub fn are_many(&self) -> bool {
        self.tasks.len() >= MANY_TASKS
    }

    pub fn certain(&self) -> impl Iterator<Item = &Task> {
        self.tasks.iter().filter(|task| !task.is_optional)
    }

    /// Makes time run backwards.
    pub fn mirror(&mut self) {
        self.is_mirrored = !self.is_mirrored;
        for task in &mut self.tasks {
            (task.release, task.deadline) = (-task.deadline, -task.release);
        }
    }

    pub fn delay_starts(&mut self, store: &mut impl Narrowing) -> Result<(), Conflict> {
        self.tasks.sort_unstable_by_key(|task| task.release);
        let mut delays: PerTask<_> =
            self.tasks.iter().map(|_| Delay { until: LONG_AGO, edge: None }).collect();
        for (at, task) in self.tasks.iter().enumerate() {
            if self.are_many() && store.deadline().has_passed() {
                return Ok(());
            }
            let predecessors = self.tasks.iter().filter(|other| other.precedes(task));
            let until = predecessors.fold(LONG_AGO, |time, it| time.max(it.release) + it.duration);
            if until >= delays[at].until {
                delays[at] = Delay { until, edge: None };
            }
            if self.find_edges(task.deadline, &mut delays).is_err() {
                return Err(store.fail(|r| self.explain_due(r, task.deadline, task.deadline + 1)));
            }
        }
        for (task, &delay) in self.tasks.iter().zip(&delays).filter(|it| it.1.until > it.0.release)
        {
            let [start, duration] = self.variables[task.index];
            if !task.is_optional {
                let why = |r: &mut Reason<'_, _>| {
                    r.at_least(duration, task.duration);
                    self.explain(r, task, delay);
                };
                match self.is_mirrored {
                    false => store.raise(start, delay.until, why)?,
                    true => store.lower(start, -delay.until - task.duration, why)?,
                }
            } else if delay.until > task.latest_start() {
                store.lower(duration, task.duration - 1, |r| {
                    self.ends_by(r, task, delay.until + task.duration - 1);
                    self.explain(r, task, delay);
                })?;
            }
        }
        Ok(())
    }

    /// A task that cannot join some of those due by `deadline` follows them all.
    fn find_edges(&self, deadline: i128, delays: &mut [Delay]) -> Result<(), Conflict> {
        let delay = |slot: &mut Delay, until: i128| {
            if until > slot.until {
                *slot = Delay { until, edge: Some(deadline) };
            }
        };
        let (mut work, mut completion) = (0, LONG_AGO);
        for (task, slot) in self.tasks.iter().zip(&mut *delays).rev() {
            if task.is_due_by(deadline) {
                work += task.duration;
                completion = completion.max(task.release + work);
            } else if task.earliest_end() + work > deadline {
                delay(slot, completion);
            }
        }
        if completion > deadline {
            return Err(Conflict);
        }
        let mut earlier_completion = LONG_AGO;
        for (task, slot) in self.tasks.iter().zip(delays) {
            if task.is_due_by(deadline) {
                earlier_completion = earlier_completion.max(task.release + work);
                work -= task.duration;
            } else if earlier_completion + task.duration > deadline {
                delay(slot, completion);
            }
        }
        Ok(())
    }

    /// Why `task` must wait, given its duration.
    fn explain(&self, reason: &mut Reason<'_, impl Narrowing>, task: &Task, delay: Delay) {
        let Some(deadline) = delay.edge else {
            let predecessors = self.window(|other| other.precedes(task), None, delay.until);
            for (other, release) in predecessors {
                self.fits(reason, other, release, task.earliest_end() - 1 + other.duration);
            }
            return self.starts_from(reason, task, task.release);
        };
        self.explain_due(reason, deadline, delay.until);
        let is_crowded = |other: &Task| other.is_due_by(deadline) || other.index == task.index;
        for (other, release) in self.window(is_crowded, Some(task), deadline + 1) {
            match other.index == task.index {
                true => self.starts_from(reason, task, release),
                false => self.fits(reason, other, release, deadline),
            }
        }
    }

    /// Some of the tasks that are due by `deadline` cannot all end before `end`.
    fn explain_due(&self, reason: &mut Reason<'_, impl Narrowing>, deadline: i128, end: i128) {
        for (task, release) in self.window(|task| task.is_due_by(deadline), None, end) {
            self.fits(reason, task, release, deadline);
        }
    }

    /// The fewest members, latest first and as far as `including`, that cannot all end before `end`.
    /// Each comes with the earliest release at which that is still so.
    fn window(
        &self,
        is_member: impl Fn(&Task) -> bool,
        including: Option<&Task>,
        end: i128,
    ) -> impl Iterator<Item = (&Task, i128)> {
        let (mut members, mut work) = (PerTask::new(), 0);
        let mut awaited = including.map(|task| task.index);
        for task in self.tasks.iter().rev().filter(|task| is_member(task)) {
            members.push(task);
            work += task.duration;
            awaited = awaited.filter(|&index| index != task.index);
            if awaited.is_none() && task.release + work >= end {
                break;
            }
        }
        members.into_iter().map(move |task| (task, end - work))
    }

    fn fits(
        &self,
        reason: &mut Reason<'_, impl Narrowing>,
        task: &Task,
        release: i128,
        deadline: i128,
    ) {
        reason.at_least(self.variables[task.index][1], task.duration);
        self.starts_from(reason, task, release);
        self.ends_by(reason, task, deadline);
    }

    fn starts_from(&self, reason: &mut Reason<'_, impl Narrowing>, task: &Task, release: i128) {
        let start = self.variables[task.index][0];
        match self.is_mirrored {
            false => reason.at_least(start, release),
            true => reason.at_most(start, -release - task.duration),
        }
    }

    fn ends_by(&self, reason: &mut Reason<'_, impl Narrowing>, task: &Task, deadline: i128) {
        let start = self.variables[task.index][0];
        match self.is_mirrored {
            false => reason.at_most(start, deadline - task.duration),
            true => reason.at_least(start, -deadline),
        }
    }
}
