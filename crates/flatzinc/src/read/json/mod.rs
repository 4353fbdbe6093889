//! The JSON form of FlatZinc.

mod expression;
mod schema;

use super::reader::{Reader, asks_for_domains, check_index_sets};
use super::term::Term;
use crate::ParseError;
use crate::draft::{Draft, Value};
use crate::error::Cause;
use arcwise_core::Var;
use expression::{call, entry, evaluate};
use rustc_hash::{FxHashMap, FxHashSet};
use schema::{Array, Constraint, Document, Solve, Variable};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use serde_json::value::RawValue;

pub(super) fn read(source: &str) -> Result<Draft, ParseError> {
    let source = schema::quote_infinities(source);
    let document: Document<'_> = serde_json::from_str(&source)
        .map_err(|error| ParseError { line: error.line(), cause: malformed(&error) })?;
    let mut items = Items { item: &source, ..Items::default() };
    match items.read(&document) {
        Ok(()) => Ok(items.reader.draft),
        Err(cause) => {
            let start = items.item.as_ptr().addr() - source.as_ptr().addr();
            Err(ParseError { line: 1 + source[..start].matches('\n').count(), cause })
        }
    }
}

fn malformed(error: &serde_json::Error) -> Cause {
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    Cause::Json(message.strip_suffix(&place).unwrap_or(&message).to_owned())
}

#[derive(Default)]
struct Items<'a> {
    reader: Reader,
    /// The part of the source that is being read.
    item: &'a str,
    /// The variables and arrays whose values are written as `true` and `false`.
    booleans: FxHashSet<&'a str>,
    /// Those of the arrays that have an `output_array` annotation.
    index_sets: FxHashMap<&'a str, Vec<String>>,
}

impl<'a> Items<'a> {
    fn read(&mut self, document: &'a Document<'a>) -> Result<(), Cause> {
        if let Some(version) = document.version {
            let version: String = self.parse(version)?;
            if version.split('.').next() != Some("1") {
                return Err(Cause::syntax("version 1 of FlatZinc JSON", &version));
            }
        }
        // The members of an object have no order, so a definition may name a later variable.
        let mut definitions = Vec::new();
        for (name, raw) in &document.variables.0 {
            let variable = self.parse(raw)?;
            let var = self.variable(name, &variable)?;
            definitions.extend(variable.rhs.map(|definition| (raw, var, definition)));
        }
        for (raw, var, definition) in definitions {
            self.item = raw.get();
            let other = self.reader.variable_of(entry(&self.reader.symbols, &definition)?)?;
            self.reader.draft.merge(var, other);
        }
        for (name, raw) in &document.arrays.0 {
            self.parse(raw).and_then(|array| self.array(name, &array))?;
        }
        for raw in &document.constraints {
            self.parse(raw).and_then(|constraint| self.constraint(&constraint))?;
        }
        for raw in &document.output {
            self.parse(raw).and_then(|name: String| self.output(&name))?;
        }
        let solve: Solve = self.parse(document.solve)?;
        let objective = solve.objective.map(|json| entry(&self.reader.symbols, &json));
        self.reader.goal(&solve.method, objective.transpose()?)?;
        self.searches(&solve.ann)
    }

    fn parse<T: DeserializeOwned>(&mut self, raw: &'a RawValue) -> Result<T, Cause> {
        self.item = raw.get();
        serde_json::from_str(self.item).map_err(|error| malformed(&error))
    }

    fn variable(&mut self, name: &'a str, variable: &Variable) -> Result<Var, Cause> {
        let domain = match (variable.kind.as_str(), &variable.domain) {
            ("int", None) => None,
            ("int", Some(ranges)) => Some(expression::set(&self.reader.symbols, ranges)?),
            ("bool", None) => {
                self.booleans.insert(name);
                Some(Term::booleans())
            }
            ("bool", Some(_)) => return Err(Cause::Expected("no `domain` for a Boolean")),
            ("float", _) => return Err(Cause::Float),
            ("set of int", _) => return Err(Cause::SetVariable),
            (other, _) => return Err(Cause::syntax("a type", other)),
        };
        let var = self.reader.variable(domain, !variable.introduced && variable.rhs.is_none())?;
        self.reader.symbols.declare(name, Term::Finite(Value::Variable(var))).map(|()| var)
    }

    fn array(&mut self, name: &'a str, array: &Array) -> Result<(), Cause> {
        let is_boolean = |entry: &Json| {
            entry.is_boolean() || entry.as_str().is_some_and(|name| self.booleans.contains(name))
        };
        if array.entries.iter().all(is_boolean) {
            self.booleans.insert(name);
        }
        for annotation in &array.ann {
            if let ("output_array", [Json::Array(sets)]) = call(annotation) {
                let sets = sets.iter().map(|set| entry(&self.reader.symbols, set));
                let sets = sets.collect::<Result<Vec<_>, _>>()?;
                self.index_sets.insert(name, index_sets(&sets, array.entries.len())?);
            }
        }
        let term = expression::array(&mut self.reader, &array.entries)?;
        self.reader.symbols.declare(name, term)
    }

    fn constraint(&mut self, constraint: &Constraint) -> Result<(), Cause> {
        let arguments = constraint.args.iter().map(|json| evaluate(&mut self.reader, json));
        let arguments = arguments.collect::<Result<_, _>>()?;
        let by_domain = constraint.ann.iter().any(|each| asks_for_domains(call(each).0));
        self.reader.constraint(&constraint.id, arguments, by_domain)
    }

    fn output(&mut self, name: &str) -> Result<(), Cause> {
        let term = self.reader.symbols.look_up(name)?;
        let flat = || Vec::from_iter(term.length().map(|length| format!("1..{length}")));
        let index_sets = self.index_sets.get(name).cloned().unwrap_or_else(flat);
        let index_sets: Vec<_> = index_sets.iter().map(String::as_str).collect();
        self.reader.show(name, term, &index_sets, self.booleans.contains(name))
    }

    /// serde_json limits how deep they nest.
    fn searches(&mut self, annotations: &[Json]) -> Result<(), Cause> {
        for annotation in annotations {
            match call(annotation) {
                ("seq_search" | "warm_start_array", [Json::Array(inner)]) => {
                    self.searches(inner)?
                }
                ("warm_start", [variables, values]) => {
                    let terms = [variables, values].map(|json| evaluate(&mut self.reader, json));
                    if let [Ok(variables), Ok(values)] = terms {
                        self.reader.warm_start(variables, values);
                    }
                }
                ("int_search" | "bool_search", [variables, choice, value, ..]) => {
                    let variables = evaluate(&mut self.reader, variables)?;
                    self.reader.search(variables, call(choice).0, call(value).0)?;
                }
                ("seq_search", _) => return Err(Cause::Expected("an array in `seq_search`")),
                ("int_search" | "bool_search", _) => {
                    return Err(Cause::syntax("variables and two orders", &annotation.to_string()));
                }
                (name, arguments) => {
                    let base = arguments.first().and_then(Json::as_f64);
                    let scale = arguments.last().map(|json| entry(&self.reader.symbols, json));
                    self.reader.restarts(name, base, scale.and_then(Result::ok));
                }
            }
        }
        Ok(())
    }
}

/// The index sets of an output array of `length` entries, as the text form writes them.
fn index_sets(sets: &[Term], length: usize) -> Result<Vec<String>, Cause> {
    check_index_sets(sets, length)?;
    let write = |set: &Term| {
        let set = set.clone().into_value()?;
        let (low, high) = set.set()?.min().zip(set.set()?.max()).unwrap_or((1, 0));
        Ok(format!("{low}..{high}"))
    };
    sets.iter().map(write).collect()
}
