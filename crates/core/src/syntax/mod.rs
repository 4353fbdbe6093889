//! The tree of an expression.
//!
//! Only the crate that defines [`Var`] may give it operators, so the tree is built here. What it
//! means, and how it becomes primitives, is in the crate of constraints.

mod operators;
mod text;

pub(crate) use text::describe_offset;
pub use text::{describe, describe_list};

use crate::Var;
use std::sync::Arc;

/// An integer that depends on variables: `2 * x + y`.
///
/// Build one from variables and `i64` constants with `+ - * / %`. As in Rust, division rounds
/// towards zero and a remainder has the sign of the dividend. Cloning shares the tree.
#[derive(Clone)]
pub struct Expr(Node);

/// The root of an [`Expr`].
#[derive(Clone)]
pub enum Node {
    /// A number.
    Constant(i64),
    /// The value of a variable.
    Variable(Var),
    /// An operator with its operands.
    Call(Arc<Call>),
}

/// An operator with its operands.
pub struct Call {
    /// What is computed.
    pub operator: Operator,
    /// What it is computed from.
    pub operands: Vec<Expr>,
}

/// Each comment gives the operands. A condition is 1 if it holds and 0 if not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// Any number.
    Sum,
    /// One.
    Negation,
    /// Two.
    Product,
    /// The dividend and the divisor.
    Quotient,
    /// The dividend and the divisor.
    Remainder,
    /// One.
    Abs,
    /// Any number.
    Minimum,
    /// Any number.
    Maximum,
    /// The index from 0, then the entries.
    Element,
    /// An element whose index is a condition, so the value for false comes first.
    IfThenElse,
    /// The two sides.
    Compare(Comparison),
    /// Any number of conditions.
    And,
    /// Any number of conditions.
    Or,
    /// One condition.
    Not,
}

/// How the left side stands to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
}

/// The root of `expr`.
pub fn node(expr: &Expr) -> &Node {
    &expr.0
}

/// `operator` applied to `operands`, which must be as it describes them.
pub fn call(operator: Operator, operands: impl IntoIterator<Item = Expr>) -> Expr {
    Expr(Node::Call(Arc::new(Call { operator, operands: operands.into_iter().collect() })))
}

/// An associative `operator` on two operands. A chain of them stays one node, built in linear time.
pub fn join(operator: Operator, mut left: Expr, right: Expr) -> Expr {
    if let Node::Call(shared) = &mut left.0
        && let Some(chain) = Arc::get_mut(shared).filter(|chain| chain.operator == operator)
    {
        chain.operands.push(right);
        return left;
    }
    call(operator, [left, right])
}

/// Frees a deep tree without recursion.
impl Drop for Call {
    fn drop(&mut self) {
        while let Some(operand) = self.operands.pop() {
            if let Node::Call(shared) = operand.0
                && let Some(mut orphan) = Arc::into_inner(shared)
            {
                self.operands.append(&mut orphan.operands);
            }
        }
    }
}

impl From<i64> for Expr {
    fn from(value: i64) -> Self {
        Self(Node::Constant(value))
    }
}

impl From<Var> for Expr {
    fn from(var: Var) -> Self {
        Self(Node::Variable(var))
    }
}

impl<T: Clone + Into<Expr>> From<&T> for Expr {
    fn from(operand: &T) -> Self {
        operand.clone().into()
    }
}
