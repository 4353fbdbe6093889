//! No two tasks run at the same time.

use super::filtering::reify_at_most;
use crate::interval::Interval;
use arcwise_core::{
    Clause, Conflict, Constraint, Domain, NoRewrite, Propagator, Rewriter, Store, Var,
};
use smallvec::SmallVec;

/// A task with no duration may be anywhere.
#[derive(Clone)]
pub struct Disjunctive {
    /// The starts, then the durations.
    scope: Vec<Var>,
}

/// A task at its shortest, and the window that it must fit in.
#[derive(Clone, Copy)]
struct Task {
    start: Var,
    release: i128,
    deadline: i128,
    duration: i128,
}

type PerTask<T> = SmallVec<[T; 32]>;

/// Earlier than any task, even after every duration is added.
const LONG_AGO: i128 = i128::MIN / 2;

/// The start and duration of each task in something laid out like the scope.
fn columns<T: Copy>(all: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    let (starts, durations) = all.split_at(all.len() / 2);
    starts.iter().copied().zip(durations.iter().copied())
}

impl Disjunctive {
    pub fn new(scope: Vec<Var>) -> Self {
        Self { scope }
    }
}

impl Constraint for Disjunctive {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let mut tasks: Vec<_> = columns(values).filter(|task| task.1 > 0).collect();
        tasks.sort_unstable();
        tasks.is_sorted_by(|first, next| next.0.abs_diff(first.0) >= first.1.unsigned_abs())
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let tasks: Vec<_> = columns(&self.scope)
            .map(|(start, duration)| {
                (start, duration, reify_at_most(rewriter, &[(1, duration)], 0))
            })
            .collect();
        for (count, &(a, a_duration, a_is_idle)) in tasks.iter().enumerate() {
            for &(b, b_duration, b_is_idle) in &tasks[..count] {
                let before = reify_at_most(rewriter, &[(1, a), (1, a_duration), (-1, b)], 0);
                let after = reify_at_most(rewriter, &[(1, b), (1, b_duration), (-1, a)], 0);
                rewriter.add(Clause::new([before, after, a_is_idle, b_is_idle]));
            }
            if rewriter.deadline().has_passed() {
                return Err(NoRewrite);
            }
        }
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        Some(Box::new(self.clone()))
    }
}

impl Propagator for Disjunctive {
    fn reads_only_bounds(&self) -> bool {
        true
    }

    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let mut tasks: PerTask<Task> = columns(&self.scope)
            .map(|(start, duration)| {
                let duration = i128::from(store.min(duration));
                let deadline = i128::from(store.max(start)) + duration;
                Task { start, release: store.min(start).into(), deadline, duration }
            })
            .filter(|task| task.duration > 0)
            .collect();
        for (earliest, task) in earliest_starts(&mut tasks)?.into_iter().zip(&mut tasks) {
            Interval::at_least(earliest).impose(store, task.start)?;
            // With time running backwards, the same reasoning bounds the ends.
            (task.release, task.deadline) = (-task.deadline, -task.release);
        }
        for (earliest, task) in earliest_starts(&mut tasks)?.into_iter().zip(&tasks) {
            Interval::at_most(-earliest - task.duration).impose(store, task.start)?;
        }
        Ok(())
    }
}

/// Sorts `tasks` by release, and gives a bound on the start of each.
fn earliest_starts(tasks: &mut [Task]) -> Result<PerTask<i128>, Conflict> {
    tasks.sort_unstable_by_key(|task| task.release);
    let mut starts = after_predecessors(tasks);
    for task in &*tasks {
        find_edges(tasks, task.deadline, &mut starts)?;
    }
    Ok(starts)
}

/// A task follows all those that must start before it can end.
fn after_predecessors(tasks: &[Task]) -> PerTask<i128> {
    let start_of = |(index, task): (usize, &Task)| {
        let earliest_end = task.release + task.duration;
        (tasks.iter().enumerate())
            .filter(|&(at, other)| at != index && other.deadline - other.duration < earliest_end)
            .fold(LONG_AGO, |time, (_, other)| time.max(other.release) + other.duration)
    };
    tasks.iter().enumerate().map(start_of).collect()
}

/// Edge finding: a task that cannot join some of those due by `deadline` follows them all.
fn find_edges(tasks: &[Task], deadline: i128, starts: &mut [i128]) -> Result<(), Conflict> {
    let (mut work, mut completion) = (0, LONG_AGO);
    for (task, start) in tasks.iter().zip(&mut *starts).rev() {
        if task.deadline <= deadline {
            work += task.duration;
            completion = completion.max(task.release + work);
        } else if task.release + task.duration + work > deadline {
            *start = completion.max(*start);
        }
    }
    if completion > deadline {
        return Err(Conflict);
    }
    let mut earlier_completion = LONG_AGO;
    for (task, start) in tasks.iter().zip(starts) {
        if task.deadline <= deadline {
            earlier_completion = earlier_completion.max(task.release + work);
            work -= task.duration;
        } else if earlier_completion + task.duration > deadline {
            *start = completion.max(*start);
        }
    }
    Ok(())
}
