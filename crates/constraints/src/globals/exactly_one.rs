//! One of some things is chosen.

use super::global::{Arguments, Global, constraint};
use crate::rewriting::flag_of;
use arcwise_core::{Expr, Linear, Literal, NoRewrite, Relation, Rewriter, Var};

/// Exactly one of some conditions holds, or one of some values is not 0.
#[derive(Clone)]
pub struct ExactlyOne {
    arguments: Arguments,
}

impl ExactlyOne {
    /// `choices` are usually conditions, or variables over `0..=1`.
    pub fn new(choices: impl IntoIterator<Item = impl Into<Expr>>) -> Self {
        Self { arguments: Arguments::new(choices) }
    }
}

impl Global for ExactlyOne {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        chosen(values) <= 1 && values.iter().any(|&value| value != Some(0))
    }

    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        compare_with_one(variables, Relation::Equal, rewriter)
    }
}

/// At most one of some conditions holds, or one of some values is not 0.
#[derive(Clone)]
pub struct AtMostOne {
    arguments: Arguments,
}

impl AtMostOne {
    /// `choices` are usually conditions, or variables over `0..=1`.
    pub fn new(choices: impl IntoIterator<Item = impl Into<Expr>>) -> Self {
        Self { arguments: Arguments::new(choices) }
    }
}

impl Global for AtMostOne {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        chosen(values) <= 1
    }

    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        compare_with_one(variables, Relation::AtMost, rewriter)
    }
}

fn chosen(values: &[Option<i64>]) -> usize {
    values.iter().flatten().filter(|&&value| value != 0).count()
}

fn compare_with_one(
    variables: &[Var],
    relation: Relation,
    rewriter: &mut Rewriter,
) -> Result<(), NoRewrite> {
    let flags: Vec<_> =
        variables.iter().map(|&var| flag_of(rewriter, !Literal::equals(var, 0))).collect();
    rewriter.add(Linear::sum(flags, relation, 1));
    Ok(())
}

constraint!(ExactlyOne, AtMostOne);
