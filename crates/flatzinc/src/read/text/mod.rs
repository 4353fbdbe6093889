//! The text form of FlatZinc.

mod declaration;
mod expression;
mod items;

use super::reader::{Reader, asks_for_domains};
use crate::ParseError;
use crate::draft::Draft;
use crate::error::Cause;
use expression::{entry, evaluate};
use items::{Item, Items, call, entries, inside};

const DEEPEST_SEARCH: usize = 64;

pub(super) fn read(text: &str) -> Result<Draft, ParseError> {
    let mut items = Items::new(text);
    let mut reader = Reader::default();
    match read_items(&mut reader, &mut items) {
        Ok(()) => Ok(reader.draft),
        Err(cause) => Err(ParseError { line: items.item_line(), cause }),
    }
}

fn read_items(reader: &mut Reader, items: &mut Items<'_>) -> Result<(), Cause> {
    let mut item = Item::default();
    while items.read(&mut item)? {
        match item.body.split_once(' ').unwrap_or((&item.body, "")) {
            ("predicate", _) => {}
            ("constraint", text) => constraint(reader, text, &item.annotations)?,
            ("solve", goal) => {
                solve(reader, goal, &item.annotations)?;
                return if items.read(&mut item)? { Err(Cause::AfterSolveItem) } else { Ok(()) };
            }
            _ => declaration::declare(reader, &item.body, &item.annotations)?,
        }
    }
    Err(Cause::NoSolveItem)
}

fn constraint(reader: &mut Reader, text: &str, annotations: &str) -> Result<(), Cause> {
    let (name, arguments) = call(text);
    if name.len() == text.len() {
        return Err(Cause::syntax("a constraint such as `int_le(x, y)`", text));
    }
    let arguments =
        entries(arguments).map(|text| evaluate(reader, text)).collect::<Result<_, _>>()?;
    reader.constraint(name, arguments, entries(annotations).any(asks_for_domains))
}

fn solve(reader: &mut Reader, goal: &str, annotations: &str) -> Result<(), Cause> {
    let (method, objective) = goal.split_once(' ').map_or((goal, None), |(a, b)| (a, Some(b)));
    let objective = objective.map(|text| evaluate(reader, text)).transpose()?;
    reader.goal(method, objective)?;
    searches(reader, annotations, 0)
}

/// FlatZinc lets a solver skip the annotations that it does not know.
fn searches(reader: &mut Reader, list: &str, depth: usize) -> Result<(), Cause> {
    if depth > DEEPEST_SEARCH {
        return Err(Cause::Expected("at most 64 levels of `seq_search`"));
    }
    for annotation in entries(list) {
        match call(annotation) {
            ("seq_search", inner) => searches(reader, inside(inner)?, depth + 1)?,
            ("warm_start_array", inner) => {
                if let Ok(inner) = inside(inner) {
                    searches(reader, inner, depth + 1)?;
                }
            }
            ("warm_start", arguments) => {
                let mut terms = entries(arguments).map(|text| evaluate(reader, text));
                if let (Some(Ok(variables)), Some(Ok(values))) = (terms.next(), terms.next()) {
                    reader.warm_start(variables, values);
                }
            }
            ("int_search" | "bool_search", arguments) => {
                let [variables, choice, value, ..] = entries(arguments).collect::<Vec<_>>()[..]
                else {
                    return Err(Cause::syntax("variables and two orders", annotation));
                };
                let variables = evaluate(reader, variables)?;
                reader.search(variables, choice, value)?;
            }
            (name, arguments) => {
                let base = entries(arguments).next().and_then(|text| text.parse().ok());
                let scale = entries(arguments).last().map(|text| entry(&reader.symbols, text));
                reader.restarts(name, base, scale.and_then(Result::ok));
            }
        }
    }
    Ok(())
}
