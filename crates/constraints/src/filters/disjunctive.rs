//! No two tasks run at the same time.

use super::edge_finding::{Task, Tasks};
use crate::narrowing::{Filter, Narrowing};
use crate::rewriting::{confine, in_time, reify};
use arcwise_core::{
    Clause, Conflict, Constraint, Domain, NoRewrite, Propagator, Relation, Rewriter, Var,
};

/// A resource for one task at a time. A task with no duration may be anywhere, so it also stands for
/// an absent one. A negative duration is a violation.
#[derive(Clone)]
pub struct Disjunctive {
    /// The start and duration of each task.
    scope: Vec<Var>,
}

impl Disjunctive {
    /// `scope` is the start and duration of each task.
    pub fn new(scope: Vec<Var>) -> Self {
        Self { scope }
    }

    /// Whether the tasks that are known in full fit. `values` are laid out like the scope.
    pub(crate) fn admits(values: &[Option<i64>]) -> bool {
        let known =
            values.as_chunks().0.iter().filter_map(|&[start, duration]| start.zip(duration));
        let mut tasks: Vec<_> = known.filter(|task| task.1 != 0).collect();
        tasks.sort_unstable();
        tasks.iter().all(|task| task.1 > 0)
            && tasks.is_sorted_by(|first, next| next.0.abs_diff(first.0) >= first.1.unsigned_abs())
    }

    fn variables(&self) -> &[[Var; 2]] {
        self.scope.as_chunks().0
    }

    /// A task that cannot follow another ends before that one's latest start, or takes no time.
    fn limit_durations(&self, store: &mut impl Narrowing, tasks: &Tasks) -> Result<(), Conflict> {
        for (index, &[start, duration]) in self.variables().iter().enumerate() {
            if store.value(duration).is_some() {
                continue;
            }
            if tasks.are_many() && store.deadline().has_passed() {
                break;
            }
            let (earliest, latest) = (i128::from(store.min(start)), i128::from(store.max(start)));
            let later =
                tasks.certain().filter(|it| it.index != index && it.earliest_end() > latest);
            let Some(next) = later.min_by_key(|task| task.latest_start()) else { continue };
            store.lower(duration, (next.latest_start() - earliest).max(0), |r| {
                let [next_start, next_duration] = self.variables()[next.index];
                r.at_least(start, earliest);
                r.at_most(start, next.earliest_end() - 1);
                r.at_least(next_start, next.release);
                r.at_most(next_start, next.latest_start());
                r.at_least(next_duration, next.duration);
            })?;
        }
        Ok(())
    }
}

impl Constraint for Disjunctive {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        Self::admits(&values.iter().copied().map(Some).collect::<Vec<_>>())
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let mut earlier = Vec::new();
        for &[start, duration] in self.variables() {
            confine(rewriter, duration, 0, i64::MAX);
            let is_idle = reify(rewriter, &[(1, duration)], Relation::AtMost, 0);
            for &(other, other_duration, other_is_idle) in &earlier {
                let orders = [[start, duration, other], [other, other_duration, start]];
                let [before, after] = orders.map(|[first, length, second]| {
                    reify(rewriter, &[(1, first), (1, length), (-1, second)], Relation::AtMost, 0)
                });
                rewriter.add(Clause::new([before, after, is_idle, other_is_idle]));
            }
            earlier.push((start, duration, is_idle));
            in_time(rewriter)?;
        }
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        self.as_propagator()
    }
}

impl Filter for Disjunctive {
    fn reads_only_bounds(&self) -> bool {
        true
    }

    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        let mut tasks = Tasks::new(self.variables());
        for (index, &[start, duration]) in self.variables().iter().enumerate() {
            store.set_min(duration, 0, |_| {})?;
            let is_optional = store.min(duration) == 0;
            let shortest = match is_optional {
                true => store.values(duration).nth(1),
                false => Some(store.min(duration)),
            };
            let Some(duration) = shortest.map(i128::from) else { continue };
            let (release, deadline) =
                (store.min(start).into(), i128::from(store.max(start)) + duration);
            tasks.push(Task { index, release, deadline, duration, is_optional });
        }
        self.limit_durations(store, &tasks)?;
        tasks.delay_starts(store)?;
        tasks.mirror();
        tasks.delay_starts(store)
    }
}
