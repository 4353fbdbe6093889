//! Models, and solving them.

use crate::constraint::Constraint;
use crate::errors::{WrongAnswerError, ensure_sound, invalid, timed_out, uncompiled};
use crate::expr::{Expr, domain};
use crate::run::{Run, Search};
use arcwise::sudoku::Puzzle;
use arcwise::testkit::Checker;
use arcwise::{BuiltIn, CompileError, Conclusion, Givens, Limits, Modelling, Solver, Status, Var};
use arcwise_constraints::value_of;
use pyo3::exceptions::PyAssertionError;
use pyo3::prelude::*;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

#[pyclass(module = "arcwise._native")]
#[derive(Clone, Default)]
pub struct Model {
    pub inner: arcwise::Model,
    /// The sudoku whose givens restrict it, if it is the model of one.
    pub puzzle: Option<Puzzle>,
}

/// A value for each variable.
#[pyclass(frozen, module = "arcwise._native")]
#[derive(Clone)]
pub struct Values {
    pub all: Vec<i64>,
    #[pyo3(get)]
    objective: Option<i64>,
}

#[pymethods]
impl Values {
    fn of(&self, expr: Expr) -> Option<i64> {
        value_of(&expr.into(), &self.all)
    }
}

#[pyclass(frozen, get_all, module = "arcwise._native")]
#[derive(Default)]
pub struct Answer {
    status: String,
    best: Option<Values>,
    bound: Option<i64>,
    /// Whether the search came to its end, or to its limit on solutions.
    is_complete: bool,
    statistics: BTreeMap<&'static str, u64>,
}

impl Model {
    fn givens(&self) -> Givens<'_> {
        self.puzzle.as_ref().map_or(Givens::NONE, Puzzle::givens)
    }

    fn values(&self, all: &[i64]) -> Values {
        let objective = self.inner.objective().map(|goal| all[goal.var().index()]);
        Values { all: all.to_vec(), objective }
    }
}

fn var_of(expr: &Expr) -> PyResult<Var> {
    expr.var().ok_or_else(|| invalid("only a variable can be given here, not an expression"))
}

#[pymethods]
impl Model {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    fn has_objective(&self) -> bool {
        self.inner.objective().is_some()
    }

    /// Whether `expr` is a variable whose values are among 0 and 1.
    fn is_boolean(&self, expr: &Expr) -> bool {
        let values = expr.var().and_then(|var| self.inner.domains().get(var.index()));
        values.is_some_and(|values| values.min() >= Some(0) && values.max() <= Some(1))
    }

    fn variable(&mut self, values: Vec<(i64, i64)>, name: Option<&str>) -> Expr {
        Expr::number(match name {
            Some(name) => self.inner.named_variable(name, domain(values)),
            None => self.inner.variable(domain(values)),
        })
    }

    fn add(&mut self, constraint: &Constraint, name: Option<&str>) {
        constraint.0.add_to(&mut self.inner, name);
    }

    fn minimize(&mut self, objective: Expr) {
        self.inner.minimize(objective);
    }

    fn maximize(&mut self, objective: Expr) {
        self.inner.maximize(objective);
    }

    fn advise(&mut self, primary: Vec<Expr>, warm_start: Vec<(Expr, i64)>) -> PyResult<()> {
        // Advice that a file gave stands, unless there is other.
        if !primary.is_empty() {
            let primary: Vec<_> = primary.iter().map(var_of).collect::<PyResult<_>>()?;
            self.inner.set_primary_variables(primary);
        }
        if !warm_start.is_empty() {
            let values = warm_start.iter().map(|(variable, value)| Ok((var_of(variable)?, *value)));
            self.inner.set_warm_start(values.collect::<PyResult<Vec<_>>>()?);
        }
        Ok(())
    }

    /// Passes up to `limit` solutions to `sink`. 0 is no limit.
    fn solve(
        &self,
        py: Python<'_>,
        search: Search,
        limit: u64,
        sink: Option<Py<PyAny>>,
    ) -> PyResult<Answer> {
        let (strategy, deadline) = (search.strategy()?, search.deadline());
        search.run.perform(py, || {
            let solver = match Solver::compile(&self.inner, &*strategy, deadline) {
                Err(CompileError::OutOfTime) => {
                    return Ok(Answer { status: "timeout".into(), ..Answer::default() });
                }
                compiled => compiled.map_err(uncompiled)?.with_workers(search.threads),
            };
            let limits = Limits::NONE.with_solutions(limit).with_deadline(deadline);
            let answer = solver.solve_each(self.givens(), &limits, |values| {
                if let Some(sink) = &sink {
                    search.run.call(|py| sink.call1(py, (self.values(values),)).map(drop));
                }
                ControlFlow::Continue(())
            });
            ensure_sound(answer.violation())?;
            Ok(Answer {
                status: match answer.conclusion() {
                    Conclusion::Unknown => "timeout".into(),
                    conclusion => conclusion.to_string(),
                },
                best: answer.best().map(|best| self.values(best)),
                bound: answer.bound(),
                is_complete: !answer.outcome.status.gave_up(),
                statistics: answer.outcome.statistics.iter().collect(),
            })
        })
    }

    fn count(&self, py: Python<'_>, search: Search, limit: u64) -> PyResult<u64> {
        let (strategy, deadline) = (search.complete_strategy()?, search.deadline());
        search.run.perform(py, || {
            let solver = Solver::compile(&self.inner, &*strategy, deadline).map_err(uncompiled)?;
            let solver = solver.with_threads(search.threads);
            let limits = Limits::NONE.with_solutions(limit).with_deadline(deadline);
            let outcome = solver.count_batch(&[self.givens()], &limits)[0];
            match outcome.status {
                Status::WrongAnswer => Err(WrongAnswerError::new_err(
                    "a wrong solution was withheld; solutions() names the constraint",
                )),
                status if status.gave_up() => Err(timed_out()),
                _ => Ok(outcome.solutions),
            }
        })
    }

    /// Runs the test kit, with every general strategy.
    fn check(&self, py: Python<'_>, run: Run, seed: u64, rounds: usize) -> PyResult<()> {
        run.perform(py, || {
            self.inner.validate().map_err(uncompiled)?;
            let general = run.stoppable(BuiltIn::general());
            let strategies: Vec<_> = general.iter().map(AsRef::as_ref).collect();
            let checker = Checker::new().with_seed(seed).with_rounds(rounds);
            let checked = checker.check_model(&self.inner, &strategies);
            checked.map_err(|failure| PyAssertionError::new_err(failure.to_string()))
        })
    }
}

/// The name of each strategy, with its options.
#[pyfunction]
pub fn strategies() -> Vec<(String, Vec<&'static str>)> {
    let describe = |each: BuiltIn| (each.strategy().name().to_owned(), each.options().collect());
    BuiltIn::all().map(describe).collect()
}
