//! Expressions and conditions.

use crate::errors::invalid;
use crate::model::Model;
use arcwise::{Condition, Domain, Operand, Var};
use arcwise_constraints::floored_division;
use arcwise_core::syntax::{Node, describe, node};
use pyo3::prelude::*;

#[pyclass(frozen, from_py_object, module = "arcwise._native")]
#[derive(Clone)]
pub struct Expr(Kind);

#[derive(Clone)]
enum Kind {
    Number(arcwise::Expr),
    Truth(Condition),
}

impl From<Expr> for arcwise::Expr {
    fn from(expr: Expr) -> Self {
        match expr.0 {
            Kind::Number(expr) => expr,
            Kind::Truth(condition) => condition.into(),
        }
    }
}

impl Operand for Expr {}

fn truth(condition: Condition) -> Expr {
    Expr(Kind::Truth(condition))
}

impl Expr {
    pub fn number(expr: impl Into<arcwise::Expr>) -> Self {
        Self(Kind::Number(expr.into()))
    }

    /// A number is true unless it is 0.
    pub fn condition(&self) -> Condition {
        match &self.0 {
            Kind::Number(expr) => expr.differs_from(0),
            Kind::Truth(condition) => condition.clone(),
        }
    }

    /// The variable that it is, if it is one.
    pub fn var(&self) -> Option<Var> {
        match node(&self.into()) {
            Node::Variable(var) => Some(*var),
            _ => None,
        }
    }
}

/// A set of values, as the first and last of each of its runs.
pub fn domain(runs: Vec<(i64, i64)>) -> Domain {
    Domain::from_ranges(runs.into_iter().map(|(first, last)| first..=last))
}

#[pymethods]
impl Expr {
    #[staticmethod]
    fn constant(value: i64) -> Self {
        Self::number(value)
    }

    /// `operator` applied to `operands`.
    #[staticmethod]
    fn call(operator: &str, operands: Vec<Self>) -> PyResult<Self> {
        let conditions = || operands.iter().map(Self::condition);
        Ok(match (operator, &operands[..]) {
            ("+", terms) => Self::number(arcwise::sum(terms)),
            ("-", [a]) => Self::number(-arcwise::Expr::from(a)),
            ("-", [a, b]) => Self::number(arcwise::Expr::from(a) - b),
            ("*", [a, b]) => Self::number(arcwise::Expr::from(a) * b),
            ("abs", [a]) => Self::number(a.abs()),
            ("min", entries) => Self::number(arcwise::minimum(entries)),
            ("max", entries) => Self::number(arcwise::maximum(entries)),
            ("element", [index, entries @ ..]) => Self::number(arcwise::element(entries, index)),
            ("if", [test, a, b]) => Self::number(arcwise::if_then_else(test.condition(), a, b)),
            ("==", [a, b]) => truth(a.equals(b)),
            ("!=", [a, b]) => truth(a.differs_from(b)),
            ("<", [a, b]) => truth(a.less_than(b)),
            ("<=", [a, b]) => truth(a.at_most(b)),
            (">", [a, b]) => truth(a.greater_than(b)),
            (">=", [a, b]) => truth(a.at_least(b)),
            ("not", [a]) => truth(!a.condition()),
            ("and", _) => truth(arcwise::all_of(conditions())),
            ("or", _) => truth(arcwise::any_of(conditions())),
            _ => return Err(invalid(format_args!("no operator {operator} takes these operands"))),
        })
    }

    fn within(&self, values: Vec<(i64, i64)>) -> Self {
        truth(Operand::within(self, domain(values)))
    }

    fn divmod(&self, divisor: Self, model: &Model) -> (Self, Self) {
        let (quotient, remainder) =
            floored_division(self.into(), divisor.into(), model.inner.domains());
        (Self::number(quotient), Self::number(remainder))
    }

    fn describe(&self, model: &Model) -> String {
        describe(&self.into(), &|var| model.inner.variable_name(var))
    }
}
