//! The names that a file declares, and the values of its expressions.

use crate::draft::{Draft, Value};
use crate::error::Cause;
use arcwise_core::{Domain, Var};
use flatzinc::{BoolExpr, Expr, IntExpr, SetLiteralExpr};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use winnow::error::ContextError;
use winnow::{ModalResult, Parser};

/// Runs one of the `flatzinc` crate's parsers on the whole of `text`.
pub(super) fn parse<'a, T>(
    mut parser: impl FnMut(&mut &'a str) -> ModalResult<T, ContextError>,
    expected: &'static str,
    text: &'a str,
) -> Result<T, Cause> {
    parser.parse(text).map_err(|_| Cause::syntax(expected, text))
}

pub(super) fn narrow(integer: i128) -> Result<i64, Cause> {
    i64::try_from(integer).map_err(|_| Cause::TooLarge(integer))
}

#[derive(Default)]
pub(super) struct Symbols(FxHashMap<Box<str>, Value>);

impl Symbols {
    pub(super) fn declare(&mut self, name: &str, value: Value) -> Result<(), Cause> {
        match self.0.insert(name.into(), value) {
            Some(_) => Err(Cause::Redeclared(name.to_owned())),
            None => Ok(()),
        }
    }

    /// The value of the expression `text`.
    pub(super) fn evaluate(&self, text: &str, draft: &mut Draft) -> Result<Value, Cause> {
        Ok(match parse(flatzinc::expressions::expr, "an expression", text)? {
            Expr::VarParIdentifier(name) => self.get(&name)?,
            Expr::Bool(truth) => Value::Integer(truth.into()),
            Expr::Int(integer) => Value::Integer(narrow(integer)?),
            Expr::Set(set) => Value::Set(Arc::new(self.set(&set)?)),
            Expr::ArrayOfBool(entries) => {
                let entries = entries.iter().map(|entry| match entry {
                    BoolExpr::Bool(truth) => Ok(Value::Integer((*truth).into())),
                    BoolExpr::VarParIdentifier(name) => self.get(name),
                });
                array(entries, draft)?
            }
            Expr::ArrayOfInt(entries) => array(entries.iter().map(|each| self.entry(each)), draft)?,
            Expr::ArrayOfSet(_) => Value::Sets,
            Expr::Float(_) | Expr::ArrayOfFloat(_) => return Err(Cause::Float),
        })
    }

    fn get(&self, name: &str) -> Result<Value, Cause> {
        self.0.get(name).cloned().ok_or_else(|| Cause::Undeclared(name.to_owned()))
    }

    fn entry(&self, entry: &IntExpr) -> Result<Value, Cause> {
        match entry {
            IntExpr::Int(integer) => narrow(*integer).map(Value::Integer),
            IntExpr::VarParIdentifier(name) => self.get(name),
        }
    }

    fn set(&self, set: &SetLiteralExpr) -> Result<Domain, Cause> {
        let integer = |entry| self.entry(entry)?.integer();
        match set {
            SetLiteralExpr::IntInRange(low, high) => Ok((integer(low)?..=integer(high)?).into()),
            SetLiteralExpr::SetInts(members) => members.iter().map(integer).collect(),
            SetLiteralExpr::BoundedFloat(..) | SetLiteralExpr::SetFloats(_) => Err(Cause::Float),
        }
    }
}

/// An array of constants for as long as it can be, so that a large table makes no variables.
fn array(
    entries: impl Iterator<Item = Result<Value, Cause>>,
    draft: &mut Draft,
) -> Result<Value, Cause> {
    let mut integers = Vec::new();
    let mut variables: Vec<Var> = Vec::new();
    for entry in entries {
        match entry? {
            Value::Integer(integer) if variables.is_empty() => integers.push(integer),
            Value::Set(_) => return Ok(Value::Sets),
            other => {
                variables.extend(integers.drain(..).map(|integer| draft.constant(integer)));
                variables.push(draft.variable_of(&other)?);
            }
        }
    }
    Ok(if variables.is_empty() {
        Value::Integers(integers.into())
    } else {
        Value::Variables(variables.into())
    })
}
