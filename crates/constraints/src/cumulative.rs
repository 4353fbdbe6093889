//! Tasks never demand more than a capacity at any one time.

use super::filtering::reify_at_most;
use crate::interval::Interval;
use arcwise_core::{
    Clause, Conflict, Constraint, Domain, Linear, Literal, NoRewrite, Propagator, Relation,
    Rewriter, Store, Var,
};
use smallvec::SmallVec;

/// No duration or demand may have a negative value in a solution; other constraints see to that.
#[derive(Clone)]
pub struct Cumulative {
    /// The starts, the durations, the demands, then the capacity.
    scope: Vec<Var>,
}

/// What is certain of a task.
#[derive(Clone, Copy)]
struct Task {
    earliest: i128,
    latest: i128,
    duration: i128,
    demand: i128,
}

/// A stretch of time, without its end, and the demand that is certain during it.
struct Load {
    start: i128,
    end: i128,
    height: i128,
}

impl Task {
    fn new(earliest: i64, latest: i64, duration: i64, demand: i64) -> Self {
        let (duration, demand) = (duration.max(0).into(), demand.max(0).into());
        Self { earliest: earliest.into(), latest: latest.into(), duration, demand }
    }

    fn earliest_end(&self) -> i128 {
        self.earliest + self.duration
    }

    /// Whether it runs throughout `load` wherever it starts.
    fn is_part_of(&self, load: &Load) -> bool {
        self.latest <= load.start && load.end <= self.earliest_end()
    }
}

/// The stretches during which some task is certain to run, in order.
fn profile(tasks: &[Task]) -> SmallVec<[Load; 32]> {
    let mut events: SmallVec<[(i128, i128); 64]> = SmallVec::new();
    for task in tasks.iter().filter(|task| task.latest < task.earliest_end() && task.demand > 0) {
        events.push((task.latest, task.demand));
        events.push((task.earliest_end(), -task.demand));
    }
    events.sort_unstable_by_key(|event| event.0);
    let (mut loads, mut height) = (SmallVec::new(), 0);
    for (&(start, change), &(end, _)) in events.iter().zip(events.iter().skip(1)) {
        height += change;
        if start < end && height > 0 {
            loads.push(Load { start, end, height });
        }
    }
    loads
}

fn peak(loads: &[Load]) -> i128 {
    loads.iter().map(|load| load.height).max().unwrap_or(0)
}

/// The start, duration and demand of each task in something laid out like the scope.
fn columns<T: Copy>(all: &[T]) -> impl Iterator<Item = [T; 3]> + Clone {
    let count = all.len() / 3;
    (0..count).map(move |task| [all[task], all[count + task], all[2 * count + task]])
}

impl Cumulative {
    pub fn new(scope: Vec<Var>) -> Self {
        Self { scope }
    }

    fn capacity(&self) -> Var {
        self.scope[self.scope.len() - 1]
    }
}

impl Constraint for Cumulative {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let task = |[start, duration, demand]: [i64; 3]| Task::new(start, start, duration, demand);
        let tasks: Vec<_> = columns(values).map(task).collect();
        peak(&profile(&tasks)) <= values[values.len() - 1].into()
    }

    /// The demand is highest when some task starts.
    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        for [moment, ..] in columns(&self.scope) {
            let mut terms = Vec::new();
            for [start, duration, demand] in columns(&self.scope) {
                let has_begun = reify_at_most(rewriter, &[(1, start), (-1, moment)], 0);
                let has_ended =
                    reify_at_most(rewriter, &[(1, start), (1, duration), (-1, moment)], 0);
                let amounts = rewriter.domain(demand).ranges().chain([0..=0]);
                let used = rewriter.variable(Domain::from_ranges(amounts));
                let runs =
                    reify_at_most(rewriter, &[(-1, has_begun.var()), (1, has_ended.var())], -1);
                rewriter
                    .add(Linear::new([(1, used), (-1, demand)], Relation::Equal, 0).only_if(runs));
                rewriter.add(Clause::new([runs, Literal::equals(used, 0)]));
                terms.push((1, used));
            }
            terms.push((-1, self.capacity()));
            rewriter.add(Linear::new(terms, Relation::AtMost, 0));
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

/// Time-tabling: no task may overlap a stretch that has no room for it.
impl Propagator for Cumulative {
    fn reads_only_bounds(&self) -> bool {
        true
    }

    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let tasks: SmallVec<[Task; 32]> = columns(&self.scope)
            .map(|[start, duration, demand]| {
                Task::new(
                    store.min(start),
                    store.max(start),
                    store.min(duration),
                    store.min(demand),
                )
            })
            .collect();
        let loads = profile(&tasks);
        let highest = peak(&loads);
        Interval::at_least(highest).impose(store, self.capacity())?;
        let capacity = i128::from(store.max(self.capacity()));
        for (task, [start, duration, demand]) in tasks.iter().zip(columns(&self.scope)) {
            if task.duration > 0 && store.value(demand).is_none() {
                let own = loads.iter().filter(|load| task.is_part_of(load));
                let others = own.map(|load| load.height - task.demand).max().unwrap_or(0);
                Interval::at_most(capacity - others).impose(store, demand)?;
            }
            if task.demand > capacity {
                store.set_max(duration, 0)?;
            }
            if highest + task.demand <= capacity {
                continue;
            }
            let mut blocking = loads
                .iter()
                .filter(|load| load.height + task.demand > capacity && !task.is_part_of(load));
            if task.duration > 0 && task.earliest < task.latest {
                let overlaps =
                    |start, load: &Load| start < load.end && load.start < start + task.duration;
                let earliest = blocking.clone().fold(task.earliest, |start, load| {
                    if overlaps(start, load) { load.end } else { start }
                });
                let latest = blocking.clone().rfold(task.latest, |start, load| {
                    if overlaps(start, load) { load.start - task.duration } else { start }
                });
                Interval::new(earliest, latest).impose(store, start)?;
            }
            if store.value(duration).is_none()
                && let Some(wall) = blocking.find(|load| load.start >= task.latest)
            {
                Interval::at_most(wall.start - task.earliest).impose(store, duration)?;
            }
        }
        Ok(())
    }
}
