//! No task may overlap a stretch that has no room for it.

use super::TimeTable;
use super::profile::{Load, Task, peak, profile};
use crate::narrowing::{Filter, Narrowing, Reason};
use arcwise_core::Conflict;
use smallvec::SmallVec;

/// Each task may scan the whole profile, so a long run reads the clock this often.
const TASKS_PER_CLOCK_READ: usize = 256;

impl Filter for TimeTable {
    fn reads_only_bounds(&self) -> bool {
        true
    }

    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        let mut tasks: SmallVec<[Task; 32]> = SmallVec::new();
        for &[start, duration, demand] in self.variables() {
            store.set_min(duration, 0, |_| {})?;
            store.set_min(demand, 0, |_| {})?;
            let (earliest, latest) = (store.min(start), store.max(start));
            tasks.push(Task::new(earliest, latest, store.min(duration), store.min(demand)));
        }
        let loads = profile(&tasks);
        let mut run = Run { constraint: self, tasks: &tasks, loads: &loads, capacity: 0 };
        let highest = peak(&loads);
        let height = highest.map_or(0, |load| load.height);
        // To explain a conflict, one unit too many is enough.
        let needed = height.min(i128::from(store.max(self.capacity())) + 1).max(0);
        store.raise(self.capacity(), needed, |r| {
            highest.inspect(|load| run.explain_load(r, load.moment(), needed, None));
        })?;
        run.capacity = store.max(self.capacity()).into();
        for (index, task) in tasks.iter().enumerate() {
            if (index + 1).is_multiple_of(TASKS_PER_CLOCK_READ) && store.deadline().has_passed() {
                break;
            }
            run.limit_demand(store, index)?;
            if height + task.demand > run.capacity {
                run.move_start(store, index)?;
                run.limit_duration(store, index)?;
            }
        }
        Ok(())
    }
}

/// One run of the filter, on the bounds as they stood at its start.
struct Run<'a> {
    constraint: &'a TimeTable,
    tasks: &'a [Task],
    loads: &'a [Load],
    capacity: i128,
}

impl Run<'_> {
    /// Tasks other than `spared` demand at least `height` from the `first` moment to the `last`.
    fn explain_load(
        &self,
        reason: &mut Reason<'_, impl Narrowing>,
        [first, last]: [i128; 2],
        mut height: i128,
        spared: Option<usize>,
    ) {
        let tasks = self.tasks.iter().zip(self.constraint.variables()).enumerate();
        for (index, (task, &[start, duration, demand])) in tasks {
            let covers = task.latest <= first && last < task.earliest_end();
            if height > 0 && covers && task.demand > 0 && Some(index) != spared {
                height -= task.demand;
                reason.at_most(start, first);
                reason.at_least(start, last + 1 - task.duration);
                reason.at_least(duration, task.duration);
                reason.at_least(demand, task.demand);
            }
        }
    }

    /// The task at `index` cannot run at any of `moments`, which lie in one blocking load.
    fn explain_block(
        &self,
        reason: &mut Reason<'_, impl Narrowing>,
        index: usize,
        moments: [i128; 2],
    ) {
        let demand = self.tasks[index].demand;
        reason.at_least(self.constraint.variables()[index][2], demand);
        reason.at_most(self.constraint.capacity(), self.capacity);
        self.explain_load(reason, moments, self.capacity + 1 - demand, Some(index));
    }

    /// The loads that leave no room for `task`.
    fn blocking(&self, task: Task) -> impl DoubleEndedIterator<Item = &Load> {
        let room = self.capacity - task.demand;
        self.loads.iter().filter(move |load| load.height > room && !task.is_part_of(load))
    }

    fn limit_demand(&self, store: &mut impl Narrowing, index: usize) -> Result<(), Conflict> {
        let (task, [start, duration, demand]) =
            (self.tasks[index], self.constraint.variables()[index]);
        if task.demand > self.capacity {
            return store.set_max(duration, 0, |r| {
                r.at_least(demand, self.capacity + 1);
                r.at_most(self.constraint.capacity(), self.capacity);
            });
        }
        if task.duration == 0 || store.value(demand).is_some() {
            return Ok(());
        }
        let shared = peak(self.loads.iter().filter(|load| task.is_part_of(load)));
        let others = shared.map_or(0, |load| load.height - task.demand);
        store.lower(demand, self.capacity - others, |r| {
            r.at_most(self.constraint.capacity(), self.capacity);
            r.at_least(duration, task.duration);
            if let Some(moments @ [moment, _]) = shared.map(Load::moment) {
                r.at_most(start, moment);
                r.at_least(start, moment + 1 - task.duration);
                self.explain_load(r, moments, others, Some(index));
            }
        })
    }

    fn move_start(&self, store: &mut impl Narrowing, index: usize) -> Result<(), Conflict> {
        let (task, [start, duration, _]) = (self.tasks[index], self.constraint.variables()[index]);
        if task.duration == 0 || task.earliest == task.latest {
            return Ok(());
        }
        let overlaps = |start, load: &Load| start < load.end && load.start < start + task.duration;
        let mut earliest = task.earliest;
        for load in self.blocking(task) {
            if overlaps(earliest, load) {
                let first = (earliest + task.duration - 1).min(load.end - 1);
                earliest = load.end;
                store.raise(start, earliest, |r| {
                    r.at_least(start, first + 1 - task.duration);
                    r.at_least(duration, task.duration);
                    self.explain_block(r, index, [first, load.end - 1]);
                })?;
            }
        }
        let mut latest = task.latest;
        for load in self.blocking(task).rev() {
            if overlaps(latest, load) {
                let last = latest.max(load.start);
                latest = load.start - task.duration;
                store.lower(start, latest, |r| {
                    r.at_most(start, last);
                    r.at_least(duration, task.duration);
                    self.explain_block(r, index, [load.start, last]);
                })?;
            }
        }
        Ok(())
    }

    /// A task ends before the first blocking load that it cannot start after.
    fn limit_duration(&self, store: &mut impl Narrowing, index: usize) -> Result<(), Conflict> {
        let (task, [start, duration, _]) = (self.tasks[index], self.constraint.variables()[index]);
        if store.value(duration).is_some() {
            return Ok(());
        }
        let Some(wall) = self.blocking(task).find(|load| load.end > task.latest) else {
            return Ok(());
        };
        let last = task.latest.max(wall.start);
        store.lower(duration, (wall.start - task.earliest).max(0), |r| {
            r.at_least(start, task.earliest.min(wall.start));
            r.at_most(start, last);
            self.explain_block(r, index, [wall.start, last]);
        })
    }
}
