//! The constraints that a FlatZinc file may name, each restated as rules.

mod boolean;
mod extensional;
mod global;
mod integer;

use crate::draft::{Draft, Value};
use crate::error::Cause;
use crate::rule::{Guard, truth};
use arcwise_core::{Literal, Var};

/// One constraint item on its way into the draft. Its methods that take a name return whether they
/// know it.
struct Call<'a> {
    draft: &'a mut Draft,
    guard: Guard,
    by_domain: bool,
}

/// Adds the constraint `name(arguments)`. `by_domain` asks for stronger filtering.
pub(crate) fn post(
    draft: &mut Draft,
    name: &str,
    arguments: &[Value],
    by_domain: bool,
) -> Result<(), Cause> {
    match (Call { draft, guard: Guard::Always, by_domain }).post(name, arguments) {
        Ok(true) => Ok(()),
        Ok(false) => {
            Err(Cause::UnknownConstraint { name: name.to_owned(), arguments: arguments.len() })
        }
        Err(cause) => Err(Cause::In(name.to_owned(), Box::new(cause))),
    }
}

/// The stem of `name`, and its suffix if that says that it is reified or half reified.
pub(crate) fn split_reification(name: &str) -> (&str, Option<&'static str>) {
    let split = |suffix| Some((name.strip_suffix(suffix)?, Some(suffix)));
    ["_reif", "_imp"].into_iter().find_map(split).unwrap_or((name, None))
}

impl Call<'_> {
    fn post(&mut self, name: &str, arguments: &[Value]) -> Result<bool, Cause> {
        let (stem, suffix) = split_reification(name);
        let guard: fn(Literal) -> Guard = match (name, arguments.len()) {
            _ if suffix == Some("_imp") => Guard::If,
            _ if suffix.is_some() => Guard::Iff,
            ("array_bool_and" | "array_bool_or", 2) | ("bool_and" | "bool_or" | "bool_xor", 3) => {
                Guard::Iff
            }
            _ => {
                return Ok(self.relation(name, arguments)?
                    || self.function(name, arguments)?
                    || self.extensional(name, arguments)?
                    || self.global(name, arguments)?);
            }
        };
        let Some((control, arguments)) = arguments.split_last() else { return Ok(false) };
        self.guard = guard(self.literal(control)?);
        self.relation(stem, arguments)
    }

    /// The constraints that have reified forms.
    fn relation(&mut self, name: &str, arguments: &[Value]) -> Result<bool, Cause> {
        Ok(self.comparison(name, arguments)? || self.logic(name, arguments)?)
    }

    fn var(&mut self, value: &Value) -> Result<Var, Cause> {
        self.draft.variable_of(value)
    }

    fn vars(&mut self, value: &Value) -> Result<Vec<Var>, Cause> {
        self.draft.variables_of(value)
    }

    fn boolean(&mut self, var: Var) -> Result<Var, Cause> {
        if self.draft.is_boolean(var) { Ok(var) } else { Err(Cause::Expected("a Boolean")) }
    }

    fn literal(&mut self, value: &Value) -> Result<Literal, Cause> {
        let var = self.var(value)?;
        self.boolean(var).map(truth)
    }

    fn literals(&mut self, value: &Value) -> Result<Vec<Literal>, Cause> {
        self.vars(value)?.into_iter().map(|var| self.boolean(var).map(truth)).collect()
    }
}
