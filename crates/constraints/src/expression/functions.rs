//! Expressions and conditions of many operands.

use super::condition::Condition;
use arcwise_core::Expr;
use arcwise_core::syntax::{Operator, call};

/// The sum of `terms`, which is 0 if there are none.
pub fn sum(terms: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    terms.into_iter().sum()
}

/// The least of `entries`. With none it has no value.
pub fn minimum(entries: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    call(Operator::Minimum, entries.into_iter().map(Into::into))
}

/// The greatest of `entries`. With none it has no value.
pub fn maximum(entries: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    call(Operator::Maximum, entries.into_iter().map(Into::into))
}

/// `entries[index]`, counted from 0. With an index outside the array it has no value.
pub fn element(entries: impl IntoIterator<Item = impl Into<Expr>>, index: impl Into<Expr>) -> Expr {
    call(Operator::Element, [index.into()].into_iter().chain(entries.into_iter().map(Into::into)))
}

/// `then` if `condition` holds, and `otherwise` if not. The other one need have no value.
pub fn if_then_else(
    condition: Condition,
    then: impl Into<Expr>,
    otherwise: impl Into<Expr>,
) -> Expr {
    call(Operator::IfThenElse, [condition.into(), otherwise.into(), then.into()])
}

/// Every one of `conditions` holds, which is true if there are none.
pub fn all_of(conditions: impl IntoIterator<Item = Condition>) -> Condition {
    Condition::new(Operator::And, conditions.into_iter().map(Into::into))
}

/// At least one of `conditions` holds, which is false if there are none.
pub fn any_of(conditions: impl IntoIterator<Item = Condition>) -> Condition {
    Condition::new(Operator::Or, conditions.into_iter().map(Into::into))
}
