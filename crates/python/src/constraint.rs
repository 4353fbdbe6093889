//! The constructor of each constraint.

use crate::callbacks::{Machine, Test};
use crate::errors::invalid;
use crate::expr::{Expr, domain};
use crate::model::Model;
use crate::run::Run;
use arcwise::sudoku::{RuleError, Rules};
use arcwise::{
    AllDifferent, AllDifferentExcept, AtMostOne, BinPacking, Circuit, Connected, Count, Cumulative,
    ExactlyOne, Formula, GlobalCardinality, Increasing, Inverse, LexOrder, NValue, Nfa, NoOverlap,
    NoOverlap2d, Regular, Subcircuit, Table, Task, ValuePrecedence, Var,
};
use arcwise_constraints::{Applied, as_offset};
use pyo3::prelude::*;
use std::sync::Arc;

#[pyclass(frozen, from_py_object, module = "arcwise._native")]
#[derive(Clone)]
pub struct Constraint(pub Arc<dyn Recipe>);

/// Makes the constraint anew for each use, so that strategies still recognise it by its type.
pub trait Recipe: Send + Sync {
    fn add_to(&self, model: &mut arcwise::Model, name: Option<&str>);
    fn add_to_rules(&self, rules: &mut Rules, name: &str) -> Result<(), RuleError>;
    fn formula(&self) -> Formula;
}

impl<C: arcwise::Constraint, Make: Fn() -> C + Send + Sync> Recipe for Make {
    fn add_to(&self, model: &mut arcwise::Model, name: Option<&str>) {
        match name {
            Some(name) => model.add_named(name, self()),
            None => model.add(self()),
        }
    }

    fn add_to_rules(&self, rules: &mut Rules, name: &str) -> Result<(), RuleError> {
        rules.add_constraint(name, self())
    }

    fn formula(&self) -> Formula {
        Formula::of(self())
    }
}

fn of(constraint: impl arcwise::Constraint + Clone) -> Constraint {
    Constraint(Arc::new(move || constraint.clone()))
}

/// The constraint that `build` states on plain variables, here on any `entries`.
fn on<C: arcwise::Constraint>(
    entries: Vec<Expr>,
    build: impl Fn(Vec<Var>) -> C + Clone + Send + Sync + 'static,
) -> Constraint {
    Constraint(match entries.iter().map(Expr::var).collect::<Option<Vec<_>>>() {
        Some(scope) => Arc::new(move || build(scope.clone())),
        None => Arc::new(move || Applied::new(&entries, build.clone())),
    })
}

/// A start, a duration, and what makes the task present if it is optional.
#[derive(FromPyObject)]
struct Span(Expr, Expr, Option<Expr>);

impl From<Span> for Task {
    fn from(Span(start, duration, presence): Span) -> Self {
        let task = Task::new(start, duration);
        presence.iter().map(Expr::condition).fold(task, Task::only_if)
    }
}

#[pymethods]
impl Constraint {
    fn describe(&self, model: &Model) -> String {
        arcwise::Constraint::describe(&self.0.formula(), &|var| model.inner.variable_name(var))
    }

    #[staticmethod]
    fn condition(condition: &Expr) -> Self {
        of(condition.condition())
    }

    #[staticmethod]
    fn formula(connective: &str, parts: Vec<Self>) -> PyResult<Self> {
        let formulas = parts.iter().map(|part| part.0.formula());
        Ok(of(match (connective, &parts[..]) {
            ("and", _) => Formula::all(formulas),
            ("or", _) => Formula::any(formulas),
            ("not", [part]) => !part.0.formula(),
            _ => return Err(invalid(format_args!("no connective {connective} takes these parts"))),
        }))
    }

    #[staticmethod]
    fn predicate(
        run: Run,
        scope: Vec<Expr>,
        holds: Py<PyAny>,
        possible: Option<Py<PyAny>>,
    ) -> Self {
        let test = Arc::new(Test { run, holds, possible });
        on(scope, move |scope| test.on(scope))
    }

    #[staticmethod]
    fn automaton(
        run: Run,
        scope: Vec<Expr>,
        start: Bound<'_, PyAny>,
        step: Py<PyAny>,
        accept: Py<PyAny>,
    ) -> PyResult<Self> {
        let machine = Arc::new(Machine { run, start: start.try_into()?, step, accept });
        Ok(on(scope, move |scope| machine.on(scope)))
    }

    #[staticmethod]
    fn table(scope: Vec<Expr>, rows: Vec<Vec<i64>>) -> Self {
        let rows = Arc::new(rows);
        on(scope, move |scope| Table::new(scope, rows.iter()))
    }

    #[staticmethod]
    fn all_different(entries: Vec<Expr>) -> Self {
        match entries.iter().map(|entry| as_offset(&entry.into())).collect::<Option<Vec<_>>>() {
            Some(terms) => of(AllDifferent::with_offsets(terms)),
            None => on(entries, AllDifferent::new),
        }
    }

    #[staticmethod]
    fn all_different_except(entries: Vec<Expr>, excepted: Vec<(i64, i64)>) -> Self {
        of(AllDifferentExcept::new(entries, domain(excepted)))
    }

    #[staticmethod]
    fn exactly_one(choices: Vec<Expr>) -> Self {
        of(ExactlyOne::new(choices))
    }

    #[staticmethod]
    fn at_most_one(choices: Vec<Expr>) -> Self {
        of(AtMostOne::new(choices))
    }

    #[staticmethod]
    fn count(entries: Vec<Expr>, value: Expr, count: Expr) -> Self {
        of(Count::new(entries, value, count))
    }

    #[staticmethod]
    fn cardinality(entries: Vec<Expr>, counts: Vec<(i64, Expr)>) -> Self {
        of(GlobalCardinality::new(entries, counts))
    }

    #[staticmethod]
    fn cardinality_within(entries: Vec<Expr>, counts: Vec<(i64, Vec<(i64, i64)>)>) -> Self {
        let counts = counts.into_iter().map(|(value, runs)| (value, domain(runs)));
        of(GlobalCardinality::within(entries, counts))
    }

    #[staticmethod]
    fn n_value(entries: Vec<Expr>, count: Expr) -> Self {
        of(NValue::new(entries, count))
    }

    #[staticmethod]
    fn inverse(left: Vec<Expr>, right: Vec<Expr>) -> Self {
        of(Inverse::new(left, right))
    }

    #[staticmethod]
    fn increasing(entries: Vec<Expr>, strictly: bool) -> Self {
        of(if strictly { Increasing::strictly(entries) } else { Increasing::new(entries) })
    }

    #[staticmethod]
    fn lex_order(left: Vec<Expr>, right: Vec<Expr>, strictly: bool) -> Self {
        of(if strictly { LexOrder::strictly(left, right) } else { LexOrder::new(left, right) })
    }

    #[staticmethod]
    fn value_precedence(entries: Vec<Expr>, values: Vec<i64>) -> Self {
        of(ValuePrecedence::new(entries, values))
    }

    #[staticmethod]
    fn regular(
        entries: Vec<Expr>,
        starts: Vec<usize>,
        transitions: Vec<(usize, i64, usize)>,
        accepting: Vec<usize>,
    ) -> Self {
        of(Regular::new(entries, &Nfa::new(starts, transitions, accepting)))
    }

    #[staticmethod]
    fn circuit(successors: Vec<Expr>) -> Self {
        of(Circuit::new(successors))
    }

    #[staticmethod]
    fn subcircuit(successors: Vec<Expr>) -> Self {
        of(Subcircuit::new(successors))
    }

    #[staticmethod]
    fn connected(
        nodes: Vec<Expr>,
        edges: Vec<(usize, usize)>,
        chosen: Option<Vec<Expr>>,
        size: Option<usize>,
    ) -> Self {
        let connected = match chosen {
            None => Connected::new(nodes, edges),
            Some(chosen) => {
                let edges = edges.into_iter().zip(chosen).map(|((a, b), edge)| (a, b, edge));
                Connected::with_chosen_edges(nodes, edges)
            }
        };
        of(size.into_iter().fold(connected, Connected::of_size))
    }

    #[staticmethod]
    fn bin_packing(items: Vec<(Expr, i64)>, amounts: Vec<Expr>, are_loads: bool) -> Self {
        of(match are_loads {
            true => BinPacking::with_loads(items, amounts),
            false => BinPacking::new(items, amounts),
        })
    }

    #[staticmethod]
    fn no_overlap(tasks: Vec<Span>) -> Self {
        of(NoOverlap::new(tasks))
    }

    #[staticmethod]
    fn no_overlap_2d(rectangles: Vec<(Span, Span)>) -> Self {
        of(NoOverlap2d::new(rectangles))
    }

    #[staticmethod]
    fn cumulative(tasks: Vec<(Span, Expr)>, capacity: Expr) -> Self {
        of(Cumulative::new(tasks, capacity))
    }
}
