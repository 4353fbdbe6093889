//! Orders on values and on arrays, which mostly serve to break symmetry.

use super::global::{Arguments, Global, constraint};
use crate::expression::Operand;
use crate::rewriting::{any, in_time};
use arcwise_core::syntax::describe_list;
use arcwise_core::{Clause, Expr, Linear, Literal, NoRewrite, Relation, Rewriter, Var};

/// No entry is less than the one before it.
#[derive(Clone)]
pub struct Increasing {
    arguments: Arguments,
    is_strict: bool,
}

impl Increasing {
    /// Neighbours may be equal.
    pub fn new(entries: impl IntoIterator<Item = impl Into<Expr>>) -> Self {
        Self { arguments: Arguments::new(entries), is_strict: false }
    }

    /// Each entry is greater than the one before it.
    pub fn strictly(entries: impl IntoIterator<Item = impl Into<Expr>>) -> Self {
        Self { is_strict: true, ..Self::new(entries) }
    }
}

impl Global for Increasing {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        values.iter().flatten().is_sorted_by(|a, b| if self.is_strict { a < b } else { a <= b })
    }

    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        for &[a, b] in variables.array_windows() {
            rewriter.add(Linear::new([(1, b), (-1, a)], Relation::AtLeast, self.is_strict.into()));
        }
        Ok(())
    }

    fn summary(&self, texts: &[String]) -> String {
        texts.join(symbol(self.is_strict))
    }
}

fn symbol(is_strict: bool) -> &'static str {
    if is_strict { " < " } else { " <= " }
}

/// One array comes before another, as words do in a dictionary: a prefix comes first.
#[derive(Clone)]
pub struct LexOrder {
    arguments: Arguments,
    left_length: usize,
    is_strict: bool,
}

impl LexOrder {
    /// `left` comes before `right`, or equals it.
    pub fn new(
        left: impl IntoIterator<Item = impl Into<Expr>>,
        right: impl IntoIterator<Item = impl Into<Expr>>,
    ) -> Self {
        let (arguments, left_length) = Arguments::joined(left, right);
        Self { arguments, left_length, is_strict: false }
    }

    /// `left` comes before `right`.
    pub fn strictly(
        left: impl IntoIterator<Item = impl Into<Expr>>,
        right: impl IntoIterator<Item = impl Into<Expr>>,
    ) -> Self {
        Self { is_strict: true, ..Self::new(left, right) }
    }

    /// Whether it holds if the arrays agree as far as both go.
    fn allows_tie(&self) -> bool {
        self.left_length + usize::from(self.is_strict) <= self.arguments.len() - self.left_length
    }
}

impl Global for LexOrder {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        let (left, right) = values.split_at(self.left_length);
        match left.iter().zip(right).find(|(a, b)| a != b || a.is_none()) {
            Some((a, b)) => a.zip(*b).is_none_or(|(a, b)| a < b),
            None => self.allows_tie(),
        }
    }

    /// From each place on, the order holds if `a < b`, or if `a <= b` and it holds from the next.
    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let (left, right) = variables.split_at(self.left_length);
        let at_the_end = Expr::from(i64::from(self.allows_tie())).equals(1);
        let pairs = left.iter().zip(right);
        rewriter.add(pairs.rfold(at_the_end, |from_next, (a, b)| a.less_than(b + from_next)));
        Ok(())
    }

    fn summary(&self, texts: &[String]) -> String {
        let (left, right) = texts.split_at(self.left_length);
        describe_list(left) + symbol(self.is_strict) + &describe_list(right)
    }
}

/// Some values first occur in a certain order: each may occur only after the one before it has.
///
/// Values that are not listed may occur anywhere.
#[derive(Clone)]
pub struct ValuePrecedence {
    arguments: Arguments,
    values: Vec<i64>,
}

impl ValuePrecedence {
    /// Among `entries`, `values` first occur in the order in which they are listed.
    pub fn new(
        entries: impl IntoIterator<Item = impl Into<Expr>>,
        values: impl IntoIterator<Item = i64>,
    ) -> Self {
        Self { arguments: Arguments::new(entries), values: values.into_iter().collect() }
    }
}

impl Global for ValuePrecedence {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        self.values.array_windows().all(|&[earlier, later]| {
            let is_either =
                |entry: &&Option<i64>| entry.is_none_or(|it| it == earlier || it == later);
            values.iter().find(is_either) != Some(&Some(later))
        })
    }

    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        for &[earlier, later] in self.values.array_windows() {
            let mut ways_seen = Vec::new();
            for &entry in variables {
                let has_been_seen = any(rewriter, &ways_seen);
                rewriter.add(Clause::new([has_been_seen, !Literal::equals(entry, later)]));
                ways_seen = vec![has_been_seen, Literal::equals(entry, earlier)];
            }
            in_time(rewriter)?;
        }
        Ok(())
    }

    fn summary(&self, texts: &[String]) -> String {
        format!("{} in {}", describe_list(&self.values), describe_list(texts))
    }
}

constraint!(Increasing, LexOrder, ValuePrecedence);
