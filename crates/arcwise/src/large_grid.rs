//! What `auto` runs on a large grid: `propagate` for a while, then `sat` if that stalls.
//!
//! Propagation finishes easy and sparse grids long before their clauses could be loaded. A grid
//! that is near half full can hold it up for hours, and there clause learning wins. The switch is
//! by a count of nodes, so the answers do not depend on the machine.

use crate::lowering::{Primitive, lower_with_propagators};
use crate::{
    CompileError, Deadline, Givens, Limits, Model, Objective, Outcome, Plan, Propagate, Sat,
    Searcher, Sink, Status, Strategy, Tracker,
};
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::OnceLock;

/// From a 12x12 grid to a 64x64 one.
const CELLS: RangeInclusive<usize> = 144..=4096;

/// A search that finds this many solutions is not stalling, and `sat` is slow to list them.
const PLENTY_OF_SOLUTIONS: usize = 16;

/// Whether `model` is like a large Latin square: many variables, about as many values each as a
/// side of their square has cells, and no rule but all-different.
pub(crate) fn suits(model: &Model, deadline: Deadline) -> bool {
    let cells = model.domains().len();
    let is_all_different = |primitive: &Primitive| matches!(primitive, Primitive::AllDifferent(_));
    CELLS.contains(&cells)
        && model.hints().is_empty()
        && model.domains().iter().all(|domain| domain.size() <= cells.isqrt() as u64)
        && lower_with_propagators(model, deadline).is_ok_and(|lowered| {
            lowered.propagators.is_empty() && lowered.primitives.iter().all(is_all_different)
        })
}

/// The nodes that `propagate` gets. The more cells are open, the larger and slower the clauses,
/// and the likelier that propagation gets through.
fn patience(open_cells: u64) -> u64 {
    1000 + open_cells.pow(3) / 4096
}

pub(crate) struct LargeGrid {
    model: Model,
    propagate: Box<dyn Plan>,
    /// Compiled when a puzzle first needs it. `None` if `sat` declines the model.
    sat: OnceLock<Option<Box<dyn Plan>>>,
    patience: fn(u64) -> u64,
}

impl LargeGrid {
    pub(crate) fn new(model: &Model, deadline: Deadline) -> Result<Self, CompileError> {
        let propagate = Propagate::new().compile(model, deadline)?;
        Ok(Self { model: model.clone(), propagate, sat: OnceLock::new(), patience })
    }

    fn sat(&self) -> Option<&dyn Plan> {
        self.sat.get_or_init(|| Sat::new().compile(&self.model, Deadline::NEVER).ok()).as_deref()
    }

    fn open_cells(&self, givens: Givens<'_>) -> u64 {
        let is_given = |cell: usize| givens.bytes().get(cell).is_some_and(|&byte| byte != 0);
        let cells = self.model.domains().iter().enumerate();
        cells.filter(|&(cell, domain)| !is_given(cell) && domain.size() > 1).count() as u64
    }
}

impl Plan for LargeGrid {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(Relay { plan: self, propagate: self.propagate.searcher() })
    }
}

struct Relay<'a> {
    plan: &'a LargeGrid,
    propagate: Box<dyn Searcher + 'a>,
}

impl Searcher for Relay<'_> {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        let budget = (self.plan.patience)(self.plan.open_cells(givens));
        if limits.nodes().is_some_and(|nodes| nodes <= budget) {
            return self.propagate.search(givens, limits, sink);
        }
        let mut tracker = Tracker::new(limits, sink);
        let (mut reported, mut is_answered) = (Vec::new(), false);
        let mut last_leg =
            self.propagate.search(givens, &limits.with_nodes(budget), &mut |values| {
                reported.push(values.to_vec());
                is_answered = tracker.solution(values).is_err();
                stop_if(is_answered || reported.len() == PLENTY_OF_SOLUTIONS)
            });
        if !is_answered && matches!(last_leg.status, Status::Stopped | Status::OutOfNodes) {
            let has_stalled = last_leg.status == Status::OutOfNodes;
            let mut sat = has_stalled.then(|| self.plan.sat()).flatten().map(Plan::searcher);
            let rest = limits
                .with_nodes(limits.nodes().map(|nodes| nodes - budget))
                .with_time(tracker.deadline().remaining());
            let mut report_if_new = |values: &[i64]| {
                let is_new = reported.iter().all(|earlier| earlier != values);
                stop_if(is_new && tracker.solution(values).is_err())
            };
            last_leg = match &mut sat {
                Some(sat) => sat.search(givens, &rest, &mut report_if_new),
                None => self.propagate.search(givens, &rest, &mut report_if_new),
            };
        }
        tracker.finish(Err(last_leg.status)).with_statistics(last_leg.statistics)
    }

    fn optimize(
        &mut self,
        objective: Objective,
        givens: Givens<'_>,
        limits: &Limits,
        sink: &mut Sink<'_>,
    ) -> Outcome {
        self.propagate.optimize(objective, givens, limits, sink)
    }
}

fn stop_if(is_done: bool) -> ControlFlow<()> {
    if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::{Rules, Shape};
    use crate::{Auto, Dlx, Linear, Relation, Solver, Var};

    /// The relay on any model, with so little patience that it often hands over.
    struct Impatient(fn(u64) -> u64);

    impl Strategy for Impatient {
        fn name(&self) -> &str {
            "impatient"
        }

        fn compile(
            &self,
            model: &Model,
            deadline: Deadline,
        ) -> Result<Box<dyn Plan>, CompileError> {
            Ok(Box::new(LargeGrid { patience: self.0, ..LargeGrid::new(model, deadline)? }))
        }
    }

    #[test]
    fn no_solution_is_lost_or_repeated_when_the_strategy_changes() {
        let checker = arcwise_testkit::Checker::new().with_rounds(40);
        checker.check_strategy(&Impatient(|open_cells| 2 * open_cells)).unwrap();
        checker.check_strategy(&Impatient(patience)).unwrap();
    }

    fn grid(size: usize) -> Model {
        Rules::new(Shape::new(size).unwrap()).model()
    }

    #[test]
    fn only_a_large_grid_of_all_different_groups_is_relayed() {
        assert!(suits(&grid(16), Deadline::NEVER) && !suits(&grid(9), Deadline::NEVER));
        let mut killer = grid(16);
        killer.add(Linear::sum([0, 1].map(Var::new), Relation::Equal, 9));
        assert!(!suits(&killer, Deadline::NEVER));
    }

    #[test]
    fn an_empty_large_grid_is_filled_in_few_nodes() {
        let model = grid(25);
        for strategy in [&Auto::new() as &dyn Strategy, &Dlx::new()] {
            let solver = Solver::new(&model, strategy).unwrap();
            let answer = solver.solve(Givens::NONE, &Limits::FIRST.with_nodes(100_000));
            assert_eq!(model.check(Givens::NONE, &answer.solutions[0]), Ok(()));
        }
    }
}
