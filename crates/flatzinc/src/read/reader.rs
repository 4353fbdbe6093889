//! What the items of a file mean, whichever form they are written in.

use super::infinity;
use super::symbols::Symbols;
use super::term::Term;
use crate::builtins;
use crate::draft::{Draft, Value};
use crate::error::Cause;
use crate::output::Output;
use arcwise_core::{Objective, Var};
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Reader {
    pub(super) draft: Draft,
    pub(super) symbols: Symbols,
}

/// Whether an annotation of a constraint asks for stronger filtering.
pub(super) fn asks_for_domains(annotation: &str) -> bool {
    matches!(annotation, "domain" | "domain_propagation")
}

/// Checks that `sets` index an output array of `length` entries.
pub(super) fn check_index_sets(sets: &[Term], length: usize) -> Result<(), Cause> {
    if sets.is_empty() {
        return Err(Cause::Expected("an index set in `output_array`"));
    }
    let mut cells = 1_i128;
    for set in sets {
        cells = cells.saturating_mul(set.clone().into_value()?.set()?.size().into());
    }
    Cause::unless_length(cells, length)
}

impl Reader {
    /// A new variable over the set `domain`, or over every integer.
    pub(super) fn variable(
        &mut self,
        domain: Option<Term>,
        is_primary: bool,
    ) -> Result<Var, Cause> {
        let var = match domain {
            Some(Term::Finite(Value::Set(set))) => {
                self.draft.variable(Some(Arc::unwrap_or_clone(set)))
            }
            _ => {
                let var = self.draft.variable(None);
                self.confine(var, domain.as_ref())?;
                var
            }
        };
        self.draft.primary.extend(is_primary.then_some(var));
        Ok(var)
    }

    /// Keeps `var` within the set `domain`, if there is one.
    pub(super) fn confine(&mut self, var: Var, domain: Option<&Term>) -> Result<(), Cause> {
        match domain {
            Some(Term::Finite(set)) => self.draft.restrict(var, set.set()?),
            Some(set) => {
                let arguments = [Term::Finite(Value::Variable(var)), set.clone()];
                infinity::post(&mut self.draft, "set_in", &arguments)?;
            }
            None => {}
        }
        Ok(())
    }

    pub(super) fn variable_of(&mut self, term: Term) -> Result<Var, Cause> {
        self.draft.variable_of(&term.into_value()?)
    }

    pub(super) fn variables_of(&mut self, term: Term) -> Result<Vec<Var>, Cause> {
        self.draft.variables_of(&term.into_value()?)
    }

    /// Makes `term` a line of every solution. With no `index_sets` it is a single variable.
    pub(super) fn show(
        &mut self,
        name: &str,
        term: Term,
        index_sets: &[&str],
        is_boolean: bool,
    ) -> Result<(), Cause> {
        let variables = match index_sets {
            [] => vec![self.variable_of(term)?],
            _ => self.variables_of(term)?,
        };
        self.draft.outputs.push(Output::new(name, index_sets, is_boolean, variables));
        Ok(())
    }

    pub(super) fn constraint(
        &mut self,
        name: &str,
        arguments: SmallVec<[Term; 6]>,
        by_domain: bool,
    ) -> Result<(), Cause> {
        if !arguments.iter().all(|argument| matches!(argument, Term::Finite(_))) {
            return self.draft.with_item(name, |draft| infinity::post(draft, name, &arguments));
        }
        let arguments: SmallVec<[Value; 6]> =
            arguments.into_iter().map(Term::into_value).collect::<Result<_, _>>()?;
        self.draft.with_item(name, |draft| builtins::post(draft, name, &arguments, by_domain))
    }

    pub(super) fn goal(&mut self, method: &str, objective: Option<Term>) -> Result<(), Cause> {
        self.draft.objective = match (method, objective) {
            ("satisfy", None) => None,
            ("minimize", Some(term)) => Some(Objective::Minimize(self.variable_of(term)?)),
            ("maximize", Some(term)) => Some(Objective::Maximize(self.variable_of(term)?)),
            ("minimize" | "maximize", None) => return Err(Cause::Expected("an objective")),
            ("satisfy", Some(_)) => return Err(Cause::Expected("no objective for `satisfy`")),
            _ => return Err(Cause::syntax("`satisfy`, `minimize` or `maximize`", method)),
        };
        Ok(())
    }
}
