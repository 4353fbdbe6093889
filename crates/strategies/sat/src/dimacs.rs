//! Writes a puzzle as DIMACS CNF, for other solvers.

use crate::circuit::made;
use crate::formula::{Formula, Settings};
use crate::groups::encode_group;
use arcwise_core::{CompileError, Deadline, Givens, Model, Var};
use std::io::{self, Write};
use varisat::ExtendFormula;

/// Why a model was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DimacsError {
    /// The model is invalid, or too wide to encode.
    #[error(transparent)]
    Compile(#[from] CompileError),
    /// The constraint of this name is too large to list, and has no rewrite.
    #[error("{0} has too many cases to be written as clauses")]
    CheckOnly(String),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes a formula that is satisfiable exactly when `model` has a solution under `givens`.
///
/// Its variables are numbered from 1: one for each value of the model's first variable, ascending,
/// then those of the second, and so on. Auxiliary ones follow. A value that a constraint on that
/// variable alone forbids may be left out, so a comment line gives each variable's numbering.
pub fn write_dimacs(
    model: &Model,
    givens: Givens<'_>,
    mut out: impl Write,
) -> Result<(), DimacsError> {
    let settings = Settings { is_exported: true, ..Settings::default() };
    let mut formula = Formula::new(model, settings, Deadline::NEVER)?;
    let mut clauses = std::mem::take(&mut formula.clauses);
    let choices = &formula.integers.choices;
    if let Some(check) = formula.checks.first() {
        return Err(DimacsError::CheckOnly(check.name().to_owned()));
    }
    for (index, group) in formula.groups.iter().enumerate() {
        let literals: Vec<_> = group.members.iter().copied().map(made).collect();
        encode_group(&literals, group.is_required, formula.encoding_of(index), &mut clauses);
    }
    choices.made_by(givens).for_each(|choice| clauses.add_clause(choice.map(made).as_slice()));
    choices.forbidden_by(givens).for_each(|choice| clauses.add_clause(&[!made(choice)]));

    writeln!(out, "c each line below lists value=literal for one variable of the model")?;
    for index in 0..choices.model_variables() {
        write!(out, "c x{index}")?;
        for choice in choices.of(Var::new(index)) {
            write!(out, " {}={}", choices.value(choice), made(choice))?;
        }
        writeln!(out)?;
    }
    Ok(varisat::dimacs::write_dimacs(&mut out, &clauses)?)
}
