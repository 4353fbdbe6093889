//! Searches that are cut at once, against brute force and against the whole search.

use crate::{Lead, Part, Solver};
use arcwise_backtrack::Backtrack;
use arcwise_core::{
    Adaptation, BatchSink, CompileError, Crew, Cutting, Deadline, Givens, Limits, Linear, Model,
    Outcome, Plan, Relation, Searcher, Sink, Status, Strategy,
};
use arcwise_dlx::Dlx;
use arcwise_propagate::Propagate;
use arcwise_testkit::Checker;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

/// A strategy or a plan whose opening is a single node.
struct Hasty<T>(T, Adaptation);

impl<S: Strategy> Strategy for Hasty<S> {
    fn name(&self) -> &str {
        "hasty"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(Hasty(self.0.compile(model, deadline)?, self.1)))
    }
}

impl Plan for Hasty<Box<dyn Plan>> {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        self.0.searcher()
    }

    fn cutting(&self) -> Cutting {
        Cutting { opening: 1, adaptation: self.1 }
    }
}

/// A strategy that lists through a [`Lead`], and checks each whole listing against its counts.
struct Led<S>(Hasty<S>);

impl<S: Strategy> Strategy for Led<S> {
    fn name(&self) -> &str {
        "led"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(LedPlan(Solver::compile(model, &self.0, deadline)?)))
    }
}

struct LedPlan(Solver);

impl Plan for LedPlan {
    fn searcher(&self) -> Box<dyn Searcher + '_> {
        Box::new(self)
    }
}

impl Searcher for &LedPlan {
    fn search(&mut self, givens: Givens<'_>, limits: &Limits, sink: &mut Sink<'_>) -> Outcome {
        let outcome = Lead::new(&self.0, &crew(2)).search(givens, limits, sink);
        if outcome.status == Status::Exhausted && *limits == Limits::NONE {
            assert_eq!(count(&self.0, givens, None, limits), (outcome.status, outcome.solutions));
            let part = |number| count(&self.0, givens, Some(Part { number, count: 2 }), limits).1;
            assert_eq!(part(1) + part(2), outcome.solutions);
        }
        // Cubes that are interrupted take any number of steps.
        Outcome::new(outcome.status, outcome.solutions)
    }
}

fn crew(size: usize) -> Crew {
    Crew::new(NonZeroUsize::new(size))
}

fn count(
    solver: &Solver,
    givens: Givens<'_>,
    part: Option<Part>,
    limits: &Limits,
) -> (Status, u64) {
    let (crew, mut counted) = (crew(2), super::count::Counted(Outcome::new(Status::OutOfTime, 0)));
    let (mut lead, sink): (_, &mut dyn BatchSink) = (Lead::new(solver, &crew), &mut counted);
    match part {
        Some(part) => lead.count_part(&[givens], part, limits, sink),
        None => lead.count(&[givens], limits, sink),
    }
    (counted.0.status, counted.0.solutions)
}

fn list(solver: &Solver, threads: usize, limits: &Limits) -> (Vec<Vec<i64>>, Status) {
    let (crew, mut found) = (crew(threads), Vec::new());
    let _place = crew.occupy();
    let render = |values: &[i64], out: &mut Vec<i64>| out.extend(values);
    let outcome = Lead::new(solver, &crew).list(Givens::NONE, limits, render, |values| {
        found.push(values.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(outcome.solutions, found.len() as u64);
    (found, outcome.status)
}

/// The permutations of `size`, as an exact cover.
fn permutations(size: usize) -> Model {
    let mut model = Model::new();
    let places = model.variables(size * size, 0..=1);
    for line in 0..size {
        model.add(Linear::sum(places[line * size..][..size].to_vec(), Relation::Equal, 1));
        model.add(Linear::sum(places[line..].iter().step_by(size).copied(), Relation::Equal, 1));
    }
    model
}

#[test]
fn cubes_lose_and_repeat_no_solution() {
    let checker = Checker::new().with_rounds(12);
    checker.check_strategy(&Led(Hasty(Backtrack::new(), Adaptation::Static))).unwrap();
    checker.with_seed(1).check_strategy(&Led(Hasty(Propagate::new(), Adaptation::Greedy))).unwrap();
}

#[test]
fn a_listing_has_one_order_for_any_threads_and_stops_at_its_limit() {
    let solver = Solver::new(&permutations(6), &Hasty(Dlx::new(), Adaptation::Greedy)).unwrap();
    for (limit, length, status) in [(0, 720, Status::Exhausted), (333, 333, Status::Stopped)] {
        let limits = Limits::NONE.with_solutions(limit);
        let alone = list(&solver, 1, &limits);
        let distinct: std::collections::HashSet<_> = alone.0.iter().collect();
        assert_eq!((alone.0.len(), distinct.len(), alone.1), (length, length, status));
        assert!([2, 64].into_iter().all(|threads| list(&solver, threads, &limits) == alone));
        assert_eq!(count(&solver, Givens::NONE, None, &limits), (status, length as u64));
    }
}

#[test]
fn cubes_keep_the_order_of_a_static_search() {
    let model = permutations(5);
    let whole = Solver::new(&model, &Backtrack::new()).unwrap().solve(Givens::NONE, &Limits::NONE);
    let solver = Solver::new(&model, &Hasty(Backtrack::new(), Adaptation::Static)).unwrap();
    assert_eq!(list(&solver, 3, &Limits::NONE).0, whole.solutions);
}

#[test]
fn parts_are_about_even() {
    let solver = Solver::new(&permutations(7), &Dlx::new()).unwrap();
    let part =
        |number| count(&solver, Givens::NONE, Some(Part { number, count: 3 }), &Limits::NONE);
    let parts = [1, 2, 3].map(|number| part(number).1);
    assert_eq!(parts.iter().sum::<u64>(), 5040);
    assert!(parts.iter().all(|part| (1500..1900).contains(part)), "{parts:?}");
}

#[test]
fn a_count_that_learns_is_exact_with_few_solutions_or_plenty() {
    for (size, all) in [(3, 6), (5, 120)] {
        let strategy = Hasty(Propagate::new(), Adaptation::Learning);
        let solver = Solver::new(&permutations(size), &strategy).unwrap();
        assert_eq!(count(&solver, Givens::NONE, None, &Limits::NONE), (Status::Exhausted, all));
        let status = if all < 17 { Status::Exhausted } else { Status::Stopped };
        let limits = Limits::NONE.with_solutions(17);
        assert_eq!(count(&solver, Givens::NONE, None, &limits), (status, all.min(17)));
    }
}
