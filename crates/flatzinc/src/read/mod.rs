//! Reads the items of a FlatZinc file into a draft.

mod items;
mod search;
mod symbols;

use crate::ParseError;
use crate::builtins;
use crate::draft::{Draft, Value};
use crate::error::Cause;
use crate::output::Output;
use arcwise_core::{Domain, Objective};
use flatzinc::parameters::types::{ParType, par_type};
use flatzinc::primitive_literals::var_par_identifier;
use flatzinc::variables::types::{VarType, var_type};
use flatzinc::{BasicType, BasicVarType};
use items::{Item, Items, call, entries, inside};
use smallvec::SmallVec;
use symbols::{Symbols, narrow, parse};

pub(crate) fn read(text: &str) -> Result<Draft, ParseError> {
    let mut items = Items::new(text);
    let mut reader = Reader::default();
    match reader.read_all(&mut items) {
        Ok(()) => Ok(reader.draft),
        Err(cause) => Err(ParseError { line: items.item_line(), cause }),
    }
}

#[derive(Default)]
struct Reader {
    draft: Draft,
    symbols: Symbols,
}

impl Reader {
    fn read_all(&mut self, items: &mut Items<'_>) -> Result<(), Cause> {
        let mut item = Item::default();
        while items.read(&mut item)? {
            match item.body.split_once(' ').unwrap_or((&item.body, "")) {
                ("predicate", _) => {}
                ("constraint", constraint) => self.constraint(constraint, &item.annotations)?,
                ("solve", goal) => {
                    self.solve(goal, &item.annotations)?;
                    return if items.read(&mut item)? {
                        Err(Cause::AfterSolveItem)
                    } else {
                        Ok(())
                    };
                }
                _ => self.declaration(&item.body, &item.annotations)?,
            }
        }
        Err(Cause::NoSolveItem)
    }

    fn evaluate(&mut self, text: &str) -> Result<Value, Cause> {
        self.symbols.evaluate(text, &mut self.draft)
    }

    fn constraint(&mut self, text: &str, annotations: &str) -> Result<(), Cause> {
        let (name, arguments) = call(text);
        if name.len() == text.len() {
            return Err(Cause::syntax("a constraint such as `int_le(x, y)`", text));
        }
        let arguments: SmallVec<[Value; 6]> =
            entries(arguments).map(|text| self.evaluate(text)).collect::<Result<_, _>>()?;
        let by_domain =
            entries(annotations).any(|each| matches!(each, "domain" | "domain_propagation"));
        builtins::post(&mut self.draft, name, &arguments, by_domain)
    }

    fn declaration(&mut self, text: &str, annotations: &str) -> Result<(), Cause> {
        let (kind, rest) = text
            .split_once(':')
            .ok_or_else(|| Cause::syntax("a declaration, a constraint or a solve item", text))?;
        let (name, definition) = rest.split_once('=').map_or((rest, None), |(a, b)| (a, Some(b)));
        parse(var_par_identifier, "a name", name)?;
        let definition = definition.map(|text| self.evaluate(text)).transpose()?;
        let value = if kind.starts_with("var ") || kind.contains(" var ") {
            self.variable(name, kind, definition, annotations)?
        } else {
            parameter(kind, definition)?
        };
        self.symbols.declare(name, value)
    }

    fn variable(
        &mut self,
        name: &str,
        kind: &str,
        definition: Option<Value>,
        annotations: &str,
    ) -> Result<Value, Cause> {
        if kind.contains("var set ") {
            return Err(Cause::SetVariable);
        }
        let (length, entry_kind) = match parse(var_type, "a type", kind)? {
            VarType::BasicVarType(kind) => (None, kind),
            VarType::Array { ix, var_type } => (Some(ix.0.max(0)), var_type),
        };
        let domain = domain_of(&entry_kind)?;
        let value = match (length, definition) {
            (None, None) => {
                let var = self.draft.variable(domain);
                if !entries(annotations).any(|it| it == "var_is_introduced") {
                    self.draft.primary.push(var);
                }
                Value::Variable(var)
            }
            (None, Some(definition)) => {
                let var = self.draft.variable_of(&definition)?;
                domain.inspect(|domain| self.draft.restrict(var, domain));
                Value::Variable(var)
            }
            (Some(length), Some(definition)) => {
                let variables = self.draft.variables_of(&definition)?;
                Cause::unless_length(length, variables.len())?;
                if let Some(domain) = domain {
                    variables.iter().for_each(|&var| self.draft.restrict(var, &domain));
                }
                Value::Variables(variables.into())
            }
            (Some(_), None) => return Err(Cause::Expected("`=` and the entries of the array")),
        };
        let is_boolean = entry_kind == BasicVarType::BasicType(BasicType::Bool);
        for annotation in entries(annotations) {
            let (index_sets, variables) = match call(annotation) {
                ("output_var", _) => (Vec::new(), vec![self.draft.variable_of(&value)?]),
                ("output_array", sets) => {
                    let variables = self.draft.variables_of(&value)?;
                    (self.index_sets(sets, variables.len())?, variables)
                }
                _ => continue,
            };
            self.draft.outputs.push(Output::new(name, &index_sets, is_boolean, variables));
        }
        Ok(value)
    }

    /// The index sets of an output array of `length` entries, as they are written.
    fn index_sets<'a>(&mut self, text: &'a str, length: usize) -> Result<Vec<&'a str>, Cause> {
        let sets: Vec<_> = entries(inside(text)?).collect();
        if sets.is_empty() {
            return Err(Cause::Expected("an index set in `output_array`"));
        }
        let mut cells = 1_i128;
        for set in &sets {
            cells = cells.saturating_mul(self.evaluate(set)?.set()?.size().into());
        }
        Cause::unless_length(cells, length).map(|()| sets)
    }

    fn solve(&mut self, goal: &str, annotations: &str) -> Result<(), Cause> {
        let mut objective = |text| self.evaluate(text).and_then(|it| self.draft.variable_of(&it));
        self.draft.objective = match goal.split_once(' ') {
            None if goal == "satisfy" => None,
            Some(("minimize", text)) => Some(Objective::Minimize(objective(text)?)),
            Some(("maximize", text)) => Some(Objective::Maximize(objective(text)?)),
            _ => return Err(Cause::syntax("`satisfy`, `minimize` or `maximize`", goal)),
        };
        self.search_annotations(annotations, 0)
    }
}

fn parameter(kind: &str, definition: Option<Value>) -> Result<Value, Cause> {
    let kind = parse(par_type, "a type", kind)?;
    let value = definition.ok_or(Cause::Expected("`=` and the value of the parameter"))?;
    match (kind, &value) {
        (ParType::BasicParType(_), Value::Integer(_) | Value::Set(_)) => {}
        (ParType::Array { .. }, Value::Sets) => {}
        (ParType::Array { ix, .. }, Value::Integers(entries)) => {
            Cause::unless_length(ix.0.max(0), entries.len())?;
        }
        _ => return Err(Cause::Expected("a constant of the declared type")),
    }
    Ok(value)
}

/// `None` is every integer.
fn domain_of(kind: &BasicVarType) -> Result<Option<Domain>, Cause> {
    Ok(Some(match kind {
        BasicVarType::BasicType(BasicType::Int) => return Ok(None),
        BasicVarType::BasicType(BasicType::Bool) => (0..=1).into(),
        BasicVarType::IntInRange(low, high) => (narrow(*low)?..=narrow(*high)?).into(),
        BasicVarType::IntInSet(members) => {
            members.iter().copied().map(narrow).collect::<Result<_, _>>()?
        }
        BasicVarType::BasicType(BasicType::Float) | BasicVarType::BoundedFloat(..) => {
            return Err(Cause::Float);
        }
        BasicVarType::SubSetOfIntSet(_) | BasicVarType::SubSetOfIntRange(..) => {
            return Err(Cause::SetVariable);
        }
    }))
}
