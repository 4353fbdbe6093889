//! Tasks never demand more than a capacity at any one time.

mod profile;
mod time_tabling;

use crate::narrowing::Filter;
use crate::rewriting::{confine, flag_of, in_time, reify};
use arcwise_core::{
    Clause, Constraint, Domain, Linear, Literal, NoRewrite, Propagator, Relation, Rewriter, Var,
};
use profile::{Task, peak, profile};

/// A cumulative resource. A negative duration or demand is a violation.
#[derive(Clone)]
pub struct TimeTable {
    /// The start, duration and demand of each task, then the capacity.
    scope: Vec<Var>,
    is_implied: bool,
}

impl TimeTable {
    /// `scope` is the start, duration and demand of each task, then the capacity.
    pub fn new(scope: Vec<Var>) -> Self {
        Self { scope, is_implied: false }
    }

    /// The same, where other constraints imply it: only its filter is worth having.
    pub(crate) fn implied(scope: Vec<Var>) -> Self {
        Self { scope, is_implied: true }
    }

    /// Whether the tasks that are known in full fit. `values` are laid out like the scope.
    pub(crate) fn admits(values: &[Option<i64>]) -> bool {
        let (tasks, capacity) = values.as_chunks::<3>();
        let known = |&[start, duration, demand]: &[Option<i64>; 3]| {
            Some(Task::new(start?, start?, duration?, demand?))
        };
        let tasks: Vec<_> = tasks.iter().filter_map(known).collect();
        let highest = || peak(&profile(&tasks)).map_or(0, |load| load.height);
        tasks.iter().all(|task| task.duration >= 0 && task.demand >= 0)
            && capacity[0].is_none_or(|capacity| highest() <= capacity.into())
    }

    fn variables(&self) -> &[[Var; 3]] {
        self.scope.as_chunks().0
    }

    fn capacity(&self) -> Var {
        self.scope[self.scope.len() - 1]
    }
}

impl Constraint for TimeTable {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        Self::admits(&values.iter().copied().map(Some).collect::<Vec<_>>())
    }

    /// The demand is highest when some task starts.
    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        if self.is_implied {
            return Ok(());
        }
        let amounts = self.variables().iter().flat_map(|task| &task[1..]);
        for &amount in amounts.chain([&self.capacity()]) {
            confine(rewriter, amount, 0, i64::MAX);
        }
        for &[moment, ..] in self.variables() {
            let mut terms = vec![(-1, self.capacity())];
            for &[start, duration, demand] in self.variables() {
                let has_begun = reify(rewriter, &[(1, start), (-1, moment)], Relation::AtMost, 0);
                let end_to_moment = [(1, start), (1, duration), (-1, moment)];
                let has_ended = reify(rewriter, &end_to_moment, Relation::AtMost, 0);
                let flags = [(-1, has_begun.var()), (1, has_ended.var())];
                let runs = reify(rewriter, &flags, Relation::AtMost, -1);
                terms.push(use_of(rewriter, demand, runs));
            }
            rewriter.add(Linear::new(terms, Relation::AtMost, 0));
            in_time(rewriter)?;
        }
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        self.as_propagator()
    }
}

/// A term that is `demand` if the task `runs`, and 0 if not.
fn use_of(rewriter: &mut Rewriter, demand: Var, runs: Literal) -> (i64, Var) {
    let amounts = rewriter.domain(demand);
    if let Some(amount) = amounts.min().filter(|_| amounts.size() == 1) {
        return (amount, flag_of(rewriter, runs));
    }
    let used = rewriter.variable(Domain::from_ranges(amounts.ranges().chain([0..=0])));
    rewriter.add(Linear::new([(1, used), (-1, demand)], Relation::Equal, 0).only_if(runs));
    rewriter.add(Clause::new([runs, Literal::equals(used, 0)]));
    (1, used)
}
