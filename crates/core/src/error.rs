//! What can be wrong with a model, or with a solution of it.

use crate::Var;

/// Why a strategy has no plan for a model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CompileError {
    /// The strategy cannot run this model, for the reason given.
    #[error("{0}")]
    Unsupported(String),
    /// The deadline passed.
    #[error("the time limit was reached during set-up")]
    OutOfTime,
    /// The deadline's token was cancelled.
    #[error("the work was cancelled")]
    Cancelled,
    /// A solution broke a constraint, whose rewrite or propagator must be wrong. Only calls that
    /// both compile and search give this.
    #[error("a wrong solution was withheld: {0}")]
    WrongAnswer(Violation),
    /// The model mentions a variable that it does not have.
    #[error("the model has no variable {}", .0.index())]
    UnknownVariable(Var),
    /// A constraint has a [mistake](crate::Constraint::mistake). The text quotes it.
    #[error("{0}")]
    Malformed(String),
}

/// Why an assignment is not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// It does not have one value for each variable.
    #[error("{found} values for {expected} variables")]
    Length {
        /// The number of variables.
        expected: usize,
        /// The number of values.
        found: usize,
    },
    /// A value is outside its domain, or contradicts the givens.
    #[error("variable {} may not be {value}", var.index())]
    Value {
        /// The variable.
        var: Var,
        /// Its value.
        value: i64,
    },
    /// A constraint does not hold.
    #[error("{name} does not hold")]
    Constraint {
        /// Its place in [`Model::constraints`](crate::Model::constraints).
        index: usize,
        /// Its name.
        name: String,
        /// Its variables.
        scope: Vec<Var>,
    },
}
