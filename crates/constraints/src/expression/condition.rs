//! Comparisons of expressions, and their logic.

use super::flatten::require;
use super::tape::Tape;
use arcwise_core::syntax::{Comparison, Operator, call, describe, join};
use arcwise_core::{Constraint, Domain, Expr, NoRewrite, Rewriter, Var};
use std::fmt;
use std::ops::{Not, RangeInclusive};
use std::sync::OnceLock;

/// Something that is true or false of some variables: a comparison, or several joined by logic.
///
/// It is a [`Constraint`], so a model can require it. It is also an operand, worth 1 if it holds
/// and 0 if not. `!` negates it. A comparison is false if a side has no value, as after a division
/// by zero or with an index outside its array.
#[derive(Clone)]
pub struct Condition {
    expr: Expr,
    /// Laid out when it is first used as a constraint, which most parts of one never are.
    tape: OnceLock<Tape>,
}

impl Condition {
    pub(super) fn new(operator: Operator, operands: impl IntoIterator<Item = Expr>) -> Self {
        Self::of(call(operator, operands))
    }

    fn of(expr: Expr) -> Self {
        Self { expr, tape: OnceLock::new() }
    }

    /// Both hold.
    pub fn and(self, other: Condition) -> Condition {
        Self::of(join(Operator::And, self.expr, other.expr))
    }

    /// At least one holds.
    pub fn or(self, other: Condition) -> Condition {
        Self::of(join(Operator::Or, self.expr, other.expr))
    }

    /// If this holds, so does `other`.
    pub fn implies(self, other: Condition) -> Condition {
        (!self).or(other)
    }

    fn tape(&self) -> &Tape {
        self.tape.get_or_init(|| Tape::new(std::slice::from_ref(&self.expr)))
    }
}

impl Not for Condition {
    type Output = Condition;

    fn not(self) -> Condition {
        Self::new(Operator::Not, [self.expr])
    }
}

impl From<Condition> for Expr {
    fn from(condition: Condition) -> Self {
        condition.expr
    }
}

arcwise_core::arithmetic_operators!(Condition, &Condition);

impl fmt::Debug for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.expr.fmt(formatter)
    }
}

impl Constraint for Condition {
    fn scope(&self) -> &[Var] {
        &self.tape().scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.tape().evaluate(values).eq([Some(1)])
    }

    fn describe(&self, name: &dyn Fn(Var) -> String) -> String {
        describe(&self.expr, name)
    }

    fn mistake(&self, domains: &[Domain]) -> Option<String> {
        self.tape().mistake(domains)
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        self.tape().evaluate_partly(values).ne([Some(0)])
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        require(self.tape(), rewriter)
    }
}

/// The comparisons of a [`Var`], an [`Expr`] or a [`Condition`] with another, or with an `i64`.
///
/// They are methods because Rust's `==` and `<` can only give a `bool`.
pub trait Operand: Clone + Into<Expr> {
    /// `self == other`.
    fn equals(&self, other: impl Into<Expr>) -> Condition {
        compare(self, Comparison::Equal, other)
    }

    /// `self != other`.
    fn differs_from(&self, other: impl Into<Expr>) -> Condition {
        compare(self, Comparison::NotEqual, other)
    }

    /// `self < other`.
    fn less_than(&self, other: impl Into<Expr>) -> Condition {
        compare(self, Comparison::Less, other)
    }

    /// `self <= other`.
    fn at_most(&self, other: impl Into<Expr>) -> Condition {
        compare(self, Comparison::AtMost, other)
    }

    /// `self > other`.
    fn greater_than(&self, other: impl Into<Expr>) -> Condition {
        compare(self, Comparison::Greater, other)
    }

    /// `self >= other`.
    fn at_least(&self, other: impl Into<Expr>) -> Condition {
        compare(self, Comparison::AtLeast, other)
    }

    /// It is one of `values`.
    fn within(&self, values: impl Into<Domain>) -> Condition {
        let run = |run: RangeInclusive<i64>| match run.into_inner() {
            (low, high) if low == high => self.equals(low),
            (low, high) => self.at_least(low).and(self.at_most(high)),
        };
        let runs = values.into().ranges().map(run).reduce(Condition::or);
        runs.unwrap_or_else(|| Condition::new(Operator::Or, []))
    }

    /// Its absolute value.
    fn abs(&self) -> Expr {
        call(Operator::Abs, [self.clone().into()])
    }
}

impl Operand for Var {}
impl Operand for Expr {}
impl Operand for Condition {}

fn compare(left: &impl Operand, comparison: Comparison, right: impl Into<Expr>) -> Condition {
    Condition::new(Operator::Compare(comparison), [left.clone().into(), right.into()])
}
