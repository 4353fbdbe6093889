//! The declarations of the text form.

use super::expression::{entry, evaluate};
use super::items::{call, entries, inside};
use crate::draft::Value;
use crate::error::Cause;
use crate::read::reader::{Reader, check_index_sets};
use crate::read::symbols::Symbols;
use crate::read::term::Term;

/// The type of a declaration.
struct Type<'a> {
    /// The number of entries, if it is an array.
    length: Option<i64>,
    is_variable: bool,
    /// Such as `int`, `1..3` or `set of int`.
    base: &'a str,
}

pub(super) fn declare(reader: &mut Reader, text: &str, annotations: &str) -> Result<(), Cause> {
    let (written, rest) = text
        .split_once(':')
        .ok_or_else(|| Cause::syntax("a declaration, a constraint or a solve item", text))?;
    let (name, definition) = rest.split_once('=').map_or((rest, None), |(a, b)| (a, Some(b)));
    let kind = type_of(written).ok_or_else(|| Cause::syntax("a type", written))?;
    let definition = definition.map(|text| evaluate(reader, text)).transpose()?;
    if let (Some(length), Some(found)) = (kind.length, definition.as_ref().and_then(Term::length)) {
        Cause::unless_length(length.into(), found)?;
    }
    if !kind.is_variable {
        return reader.symbols.declare(name, parameter(&kind, written, definition)?);
    }
    // MiniZinc rewrites set variables to Booleans, but leaves an empty array of them.
    let domain = match domain_of(&reader.symbols, kind.base) {
        Err(Cause::SetVariable | Cause::Float) if kind.length == Some(0) => None,
        Err(Cause::Syntax { .. }) => return Err(Cause::syntax("a type", written)),
        domain => domain?,
    };
    let term = match (kind.length, definition) {
        (None, None) => {
            let is_primary = !entries(annotations).any(|each| each == "var_is_introduced");
            Term::Finite(Value::Variable(reader.variable(domain, is_primary)?))
        }
        (None, Some(definition)) => {
            let var = reader.variable_of(definition)?;
            reader.confine(var, domain.as_ref())?;
            Term::Finite(Value::Variable(var))
        }
        (Some(_), Some(list @ Term::List(_))) if kind.base == "int" => list,
        (Some(_), Some(definition)) => {
            let variables = reader.variables_of(definition)?;
            variables.iter().try_for_each(|&var| reader.confine(var, domain.as_ref()))?;
            Term::Finite(Value::Variables(variables.into()))
        }
        (Some(_), None) => return Err(Cause::Expected("`=` and the entries of the array")),
    };
    for annotation in entries(annotations) {
        let index_sets = match call(annotation) {
            ("output_var", _) => Vec::new(),
            ("output_array", sets) => index_sets(&reader.symbols, sets, &term)?,
            _ => continue,
        };
        reader.show(name, term.clone(), &index_sets, kind.base == "bool")?;
    }
    reader.symbols.declare(name, term)
}

fn type_of(text: &str) -> Option<Type<'_>> {
    let (length, rest) = match text.strip_prefix("array") {
        Some(rest) => {
            let (last, rest) = rest.trim_start().strip_prefix("[1..")?.split_once(']')?;
            (Some(last.parse::<i64>().ok()?.max(0)), rest.trim_start().strip_prefix("of ")?)
        }
        None => (None, text),
    };
    let base = rest.strip_prefix("var ");
    Some(Type { length, is_variable: base.is_some(), base: base.unwrap_or(rest) })
}

/// The set of a variable's values. `None` is every integer.
fn domain_of(symbols: &Symbols, base: &str) -> Result<Option<Term>, Cause> {
    match base {
        "int" => Ok(None),
        "bool" => Ok(Some(Term::booleans())),
        "float" => Err(Cause::Float),
        _ if base.starts_with("set of") => Err(Cause::SetVariable),
        _ => match entry(symbols, base)? {
            set if set.is_set() => Ok(Some(set)),
            _ => Err(Cause::syntax("a set", base)),
        },
    }
}

fn parameter(kind: &Type<'_>, written: &str, definition: Option<Term>) -> Result<Term, Cause> {
    if !matches!(kind.base, "int" | "bool" | "float" | "set of int") {
        return Err(Cause::syntax("a type", written));
    }
    let term = definition.ok_or(Cause::Expected("`=` and the value of the parameter"))?;
    let is_variable =
        |term: &Term| matches!(term, Term::Finite(Value::Variable(_) | Value::Variables(_)));
    let has_variables = match &term {
        Term::List(entries) => entries.iter().any(is_variable),
        other => is_variable(other),
    };
    if has_variables || kind.length.is_some() != term.length().is_some() {
        return Err(Cause::Expected("a constant of the declared type"));
    }
    Ok(term)
}

/// The index sets of an output array, as they are written.
fn index_sets<'a>(symbols: &Symbols, text: &'a str, array: &Term) -> Result<Vec<&'a str>, Cause> {
    let length = array.length().ok_or(Cause::Expected("an array of variables"))?;
    let sets: Vec<_> = entries(inside(text)?).collect();
    let terms = sets.iter().map(|set| entry(symbols, set)).collect::<Result<Vec<_>, _>>()?;
    check_index_sets(&terms, length).map(|()| sets)
}
