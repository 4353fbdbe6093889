//! At least one of some literals is true.

use super::Primitive;
use crate::{Constraint, NoRewrite, Rewriter, Var};
use std::ops::Not;

/// The statement that a variable equals a value or, negated with `!`, that it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    var: Var,
    value: i64,
    positive: bool,
}

impl Literal {
    /// `var == value`.
    #[inline]
    pub fn equals(var: Var, value: i64) -> Self {
        Self { var, value, positive: true }
    }

    /// The variable.
    #[inline]
    pub fn var(self) -> Var {
        self.var
    }

    /// The value that the variable is compared with.
    #[inline]
    pub fn value(self) -> i64 {
        self.value
    }

    /// Whether it says "equals", not "differs from".
    #[inline]
    pub fn is_positive(self) -> bool {
        self.positive
    }

    /// Whether it is true when the variable takes `value`.
    #[inline]
    pub fn holds(self, value: i64) -> bool {
        (value == self.value) == self.positive
    }

    pub(super) fn describe(self, name: &dyn Fn(Var) -> String) -> String {
        format!("{} {} {}", name(self.var), if self.positive { "==" } else { "!=" }, self.value)
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { positive: !self.positive, ..self }
    }
}

/// At least one literal is true. The empty clause never holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    scope: Vec<Var>,
    literals: Vec<Literal>,
}

impl Clause {
    /// The disjunction of `literals`.
    pub fn new(literals: impl IntoIterator<Item = Literal>) -> Self {
        let (scope, literals) = literals.into_iter().map(|each| (each.var, each)).unzip();
        Self { scope, literals }
    }

    /// The literals, in scope order.
    pub fn literals(&self) -> &[Literal] {
        &self.literals
    }
}

impl Constraint for Clause {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.literals.iter().zip(values).any(|(literal, &value)| literal.holds(value))
    }

    fn describe(&self, name: &dyn Fn(Var) -> String) -> String {
        let literals: Vec<_> = self.literals.iter().map(|literal| literal.describe(name)).collect();
        if literals.is_empty() { "false".to_owned() } else { literals.join(" or ") }
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        rewriter.push(Primitive::Clause(self.clone()));
        Ok(())
    }
}
