//! What makes a rule over a list of values a constraint over expressions.

use crate::expression::Tape;
use arcwise_core::syntax::describe;
use arcwise_core::{Expr, NoRewrite, Rewriter, Var};
use std::sync::Arc;

/// The arguments of a global, end to end. Cloning shares them.
#[derive(Clone)]
pub(super) struct Arguments(Arc<(Vec<Expr>, Tape)>);

impl Arguments {
    pub fn new(expressions: impl IntoIterator<Item = impl Into<Expr>>) -> Self {
        let expressions = expressions_of(expressions);
        let tape = Tape::new(&expressions);
        Self(Arc::new((expressions, tape)))
    }

    /// Two lists as one, and the length of the first.
    pub fn joined(
        first: impl IntoIterator<Item = impl Into<Expr>>,
        second: impl IntoIterator<Item = impl Into<Expr>>,
    ) -> (Self, usize) {
        let first = expressions_of(first);
        let length = first.len();
        (Self::new(first.into_iter().chain(expressions_of(second))), length)
    }

    pub fn len(&self) -> usize {
        self.0.0.len()
    }

    pub fn tape(&self) -> &Tape {
        &self.0.1
    }

    pub fn texts(&self, name: &dyn Fn(Var) -> String) -> Vec<String> {
        self.0.0.iter().map(|expr| describe(expr, name)).collect()
    }
}

fn expressions_of(entries: impl IntoIterator<Item = impl Into<Expr>>) -> Vec<Expr> {
    entries.into_iter().map(Into::into).collect()
}

/// A rule over the values of a type's `arguments`. Each method gets an entry for each of them.
pub(super) trait Global {
    /// With every value known, whether the rule holds. Otherwise `false` only if it cannot.
    fn admits(&self, values: &[Option<i64>]) -> bool;

    /// States the rule on `variables`, as a rewrite does.
    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite>;

    /// What a printed model shows between the brackets.
    fn summary(&self, texts: &[String]) -> String {
        texts.join(", ")
    }

    /// What is wrong with the arguments that are not expressions.
    fn flaw(&self) -> Option<String> {
        None
    }
}

/// Makes a [`Global`] a constraint. An argument that has no value violates it.
macro_rules! constraint {
    ($($global:ty),*) => {$(
        impl arcwise_core::Constraint for $global {
            fn scope(&self) -> &[Var] {
                &self.arguments.tape().scope
            }

            fn is_satisfied(&self, values: &[i64]) -> bool {
                let arguments: Vec<_> = self.arguments.tape().evaluate(values).collect();
                arguments.iter().all(Option::is_some) && self.admits(&arguments)
            }

            fn describe(&self, name: &dyn Fn(Var) -> String) -> String {
                format!("{}({})", self.name(), self.summary(&self.arguments.texts(name)))
            }

            fn mistake(&self, domains: &[arcwise_core::Domain]) -> Option<String> {
                self.flaw().or_else(|| self.arguments.tape().mistake(domains))
            }

            fn is_possible(&self, values: &[Option<i64>]) -> bool {
                self.admits(&self.arguments.tape().evaluate_partly(values).collect::<Vec<_>>())
            }

            fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
                let variables = crate::expression::variables_for(self.arguments.tape(), rewriter)?;
                self.post(&variables, rewriter)
            }
        }

        impl std::fmt::Debug for $global {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str(&arcwise_core::Constraint::describe(self, &|var| var.to_string()))
            }
        }
    )*};
}

pub(super) use constraint;

/// The places of an array, as numbers that variables take.
#[derive(Clone, Copy, Default)]
pub(super) struct Numbering {
    pub first: i64,
}

impl Numbering {
    /// Why `count` places cannot be numbered, if they cannot. The other methods assume that they can.
    pub fn flaw(self, count: usize) -> Option<String> {
        let fits = self.first.checked_add(count as i64).and(self.first.checked_sub(1)).is_some();
        (!fits).then(|| format!("numbers that start at {} do not fit in 64 bits", self.first))
    }

    pub fn number(self, place: usize) -> i64 {
        self.first.wrapping_add(place as i64)
    }

    /// The place that has `number`, if it is one of the first `count`.
    pub fn place(self, number: i64, count: usize) -> Option<usize> {
        usize::try_from(number.checked_sub(self.first)?).ok().filter(|&place| place < count)
    }

    /// Keeps each of `variables` among the numbers of `count` places.
    pub fn confine(self, rewriter: &mut Rewriter, variables: &[Var], count: usize) {
        for &var in variables {
            crate::rewriting::confine(rewriter, var, self.first, self.number(count) - 1);
        }
    }

    /// The end of a summary, which is nothing for the usual numbering.
    pub fn summary(self) -> String {
        if self.first == 0 { String::new() } else { format!(" from {}", self.first) }
    }
}

/// `(a, b), (c, d)`.
pub(super) fn tuples(texts: &[String], width: usize) -> String {
    let tuples: Vec<_> = texts.chunks(width).map(|it| format!("({})", it.join(", "))).collect();
    tuples.join(", ")
}
