//! A search that is not cancelled here never ends, so no test needs a clock.

use crate::{pigeons, strategies};
use arcwise::sudoku::{Rules, Shape};
use arcwise::{
    Auto, Cancel, CompileError, Conclusion, Deadline, Givens, Limits, Model, Objective, Outcome,
    Plan, Predicate, Propagate, Searcher, Sink, Solver, Status, Strategy, Tracker, Var,
};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// Limits whose token another thread is about to cancel.
fn soon_cancelled() -> Limits {
    let cancel = Cancel::new();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(30));
        cancel.cancel();
    });
    Limits::NONE.with_cancel(cancel)
}

#[test]
fn every_strategy_stops_searching_and_optimising() {
    let mut optimising = pigeons();
    optimising.set_objective(Objective::Minimize(Var::new(0)));
    for strategy in strategies() {
        for model in [&pigeons(), &optimising] {
            let solver = Solver::new(model, strategy.as_ref()).unwrap();
            let answer = solver.solve(Givens::NONE, &soon_cancelled());
            assert_eq!(answer.outcome.status, Status::Cancelled, "{}", strategy.name());
            assert_eq!(answer.conclusion(), Conclusion::Unknown);
        }
    }
}

#[test]
fn a_batch_ends_with_all_of_its_puzzles() {
    let model = Rules::new(Shape::CLASSIC).model();
    for strategy in strategies() {
        let solver = Solver::new(&model, strategy.as_ref()).unwrap();
        let outcomes = solver.count_batch(&[Givens::NONE; 3000], &soon_cancelled());
        assert_eq!(outcomes.len(), 3000);
        assert!(outcomes.iter().all(|outcome| outcome.status == Status::Cancelled));
    }
}

#[test]
fn compiling_stops_within_a_call_of_a_predicate() {
    let (cancel, calls) = (Cancel::new(), Arc::new(AtomicU64::new(0)));
    let mut model = Model::new();
    let (scope, counter) = (model.variables(2, 1..=900), Arc::clone(&calls));
    model.add(Predicate::new(scope, move |_| {
        cancel.cancel();
        counter.fetch_add(1, Ordering::Relaxed) > 0
    }));
    let compiled = Solver::compile(&model, &Propagate::new(), Deadline::NEVER.with_cancel(cancel));
    assert_eq!(compiled.err(), Some(CompileError::Cancelled));
    assert_eq!(calls.load(Ordering::Relaxed), 1);
    let late = Solver::compile(&pigeons(), &Auto::new(), Deadline::after(Duration::ZERO));
    assert_eq!(late.err(), Some(CompileError::OutOfTime));
}

#[test]
fn a_search_asks_no_more_of_slow_constraints_once_it_must_stop() {
    for strategy in strategies() {
        let (cancel, late_calls) = (Cancel::new(), Arc::new(AtomicU64::new(0)));
        let mut model = Model::new();
        // Too many variables to list, so that each predicate stays a check.
        let mut scope = model.variables(130, 1..=1);
        scope.push(model.variable(1..=50));
        for _ in 0..20 {
            let late_calls = Arc::clone(&late_calls);
            model.add(Predicate::new(scope.clone(), move |_| {
                late_calls.fetch_add(cancel.is_cancelled().into(), Ordering::Relaxed);
                cancel.cancel();
                true
            }));
        }
        let solver = Solver::new(&model, strategy.as_ref()).unwrap();
        let answer = solver.solve(Givens::NONE, &Limits::NONE.with_cancel(cancel));
        assert_eq!(answer.outcome.status, Status::Cancelled, "{}", strategy.name());
        assert_eq!(late_calls.load(Ordering::Relaxed), 0, "{}", strategy.name());
    }
}

/// A strategy that knows nothing of tokens, and whose search is this function.
#[derive(Clone, Copy)]
struct Unaware(fn(&Limits, &mut Sink<'_>) -> Outcome);

impl Strategy for Unaware {
    fn name(&self) -> &str {
        "unaware"
    }

    fn compile(&self, _: &Model, _: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(*self))
    }
}

impl Plan for Unaware {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(*self)
    }
}

impl Searcher for Unaware {
    fn search(&mut self, _: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        self.0(limits, sink)
    }
}

#[test]
fn a_strategy_that_knows_nothing_of_tokens_obeys_them() {
    let watches_its_tracker = Unaware(|limits, sink| {
        let tracker = Tracker::new(limits, sink);
        while !tracker.deadline().has_passed() {}
        tracker.finish(Err(Status::OutOfTime))
    });
    let watches_the_time = Unaware(|limits, _| {
        while limits.time() != Some(Duration::ZERO) {}
        Outcome::new(Status::OutOfTime, 0)
    });
    let watches_its_sink = Unaware(|_, sink| {
        let count = (1..).find(|_| sink(&[]).is_break());
        Outcome::new(Status::Stopped, count.unwrap())
    });
    for strategy in [watches_its_tracker, watches_the_time, watches_its_sink] {
        let solver = Solver::new(&Model::new(), &strategy).unwrap();
        let go_on = |_: &_| std::ops::ControlFlow::Continue(());
        let answer = solver.solve_each(Givens::NONE, &soon_cancelled(), go_on);
        assert_eq!(answer.outcome.status, Status::Cancelled);
    }
}
