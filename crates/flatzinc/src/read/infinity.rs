//! Restates the constraints in which MiniZinc leaves `infinity`, which is no variable's value.

use super::term::{Bound, InfiniteSet, Term};
use crate::builtins;
use crate::draft::{Draft, Value};
use crate::error::Cause;
use arcwise_core::Domain;
use std::sync::Arc;

/// Adds `name(arguments)`, of which some argument is not finite.
pub(super) fn post(draft: &mut Draft, name: &str, arguments: &[Term]) -> Result<(), Cause> {
    let (stem, operands, control) = match (builtins::split_reification(name), arguments) {
        ((stem, Some(suffix)), [operands @ .., Term::Finite(control)]) => {
            (stem, operands, Some((suffix, control)))
        }
        _ => (name, arguments, None),
    };
    let mut call = Call { draft, name, control };
    match (stem, operands) {
        ("set_in", [Term::Finite(member), Term::InfiniteSet(set)]) => call.member(member, set),
        ("int_eq" | "int_ne" | "int_le" | "int_lt", [left, right]) => {
            call.compare(&stem[4..], rank(left)?, rank(right)?)
        }
        (
            "int_lin_eq" | "int_lin_ne" | "int_lin_le",
            [Term::Finite(_), Term::Finite(_), Term::Infinity(right)],
        ) => call.compare(&stem[8..], Bound::At(0), *right),
        ("array_int_element" | "array_var_int_element", [index, Term::List(entries), result]) => {
            call.element(stem, index, entries, result)
        }
        ("int_max", [entries @ .., result]) if entries.len() == 2 => {
            call.extremum("array_int_maximum", Bound::Below, result, entries)
        }
        ("int_min", [entries @ .., result]) if entries.len() == 2 => {
            call.extremum("array_int_minimum", Bound::Above, result, entries)
        }
        ("array_int_maximum", [result, Term::List(entries)]) => {
            call.extremum(stem, Bound::Below, result, entries)
        }
        ("array_int_minimum", [result, Term::List(entries)]) => {
            call.extremum(stem, Bound::Above, result, entries)
        }
        _ => call.post_terms(stem, operands),
    }
}

/// Against an infinity, every integer and every variable compares as 0 does.
fn rank(term: &Term) -> Result<Bound, Cause> {
    match term {
        Term::Finite(Value::Variable(_)) => Ok(Bound::At(0)),
        _ => term.bound(),
    }
}

struct Call<'a> {
    draft: &'a mut Draft,
    name: &'a str,
    /// The suffix of a reified constraint, and its Boolean.
    control: Option<(&'a str, &'a Value)>,
}

impl Call<'_> {
    /// Adds `stem(operands)`, reified as the original is.
    fn post(&mut self, stem: &str, mut operands: Vec<Value>) -> Result<(), Cause> {
        let (suffix, control) = self.control.unzip();
        operands.extend(control.cloned());
        builtins::post(self.draft, &[stem, suffix.unwrap_or("")].concat(), &operands, false)
    }

    fn post_terms(&mut self, stem: &str, operands: &[Term]) -> Result<(), Cause> {
        let operands = operands.iter().cloned().map(Term::into_value).collect::<Result<_, _>>();
        let operands = operands.map_err(|cause| Cause::In(self.name.to_owned(), cause.into()))?;
        self.post(stem, operands)
    }

    /// A set that is cut to 64 bits would bound a `var int`, so each end becomes a comparison.
    fn member(&mut self, member: &Value, set: &Arc<InfiniteSet>) -> Result<(), Cause> {
        let var = self.draft.variable_of(member)?;
        if !self.draft.get(var).is_unbounded {
            let set = Term::InfiniteSet(set.clone()).into_value()?;
            return self.post("set_in", vec![member.clone(), set]);
        }
        let between = (!set.between.is_empty()).then(|| Value::Set(set.between.clone().into()));
        let parts = [
            set.below.map(|end| ("int_le", vec![member.clone(), Value::Integer(end)])),
            between.map(|between| ("set_in", vec![member.clone(), between])),
            set.above.map(|end| ("int_le", vec![Value::Integer(end), member.clone()])),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        if let [(stem, operands)] = &parts[..] {
            return self.post(stem, operands.clone());
        }
        let mut holds = Vec::new();
        for (stem, mut operands) in parts {
            let boolean = self.draft.variable(Some((0..=1).into()));
            operands.push(Value::Variable(boolean));
            builtins::post(self.draft, &format!("{stem}_reif"), &operands, false)?;
            holds.push(boolean);
        }
        self.post("bool_clause", vec![Value::Variables(holds.into()), Value::Integers([].into())])
    }

    fn compare(&mut self, relation: &str, left: Bound, right: Bound) -> Result<(), Cause> {
        let holds = match relation {
            "eq" => left == right,
            "ne" => left != right,
            "le" => left <= right,
            _ => left < right,
        };
        self.post("bool_eq", vec![Value::Integer(holds.into()), Value::Integer(1)])
    }

    /// The index may not choose an infinite entry, so any other can stand in its place.
    fn element(
        &mut self,
        stem: &str,
        index: &Term,
        entries: &[Term],
        result: &Term,
    ) -> Result<(), Cause> {
        let is_finite = |entry: &&Term| !matches!(entry, Term::Infinity(_));
        let allowed: Domain =
            (1..).zip(entries).filter(|each| is_finite(&each.1)).map(|each| each.0).collect();
        let chosen = self.draft.variable_of(&index.clone().into_value()?)?;
        self.draft.restrict(chosen, &allowed);
        let stand_in = entries.iter().find(is_finite).cloned().unwrap_or(Term::integer(0));
        let entries =
            entries.iter().map(|entry| Some(entry).filter(is_finite).unwrap_or(&stand_in));
        let entries = Term::array(entries.cloned().map(Ok), self.draft)?;
        self.post_terms(stem, &[index.clone(), entries, result.clone()])
    }

    /// Leaves out the entries that are `neutral`, unless there are no others.
    fn extremum(
        &mut self,
        stem: &str,
        neutral: Bound,
        result: &Term,
        entries: &[Term],
    ) -> Result<(), Cause> {
        let counts = |entry: &&Term| !matches!(entry, Term::Infinity(end) if *end == neutral);
        let mut entries = Term::array(entries.iter().filter(counts).cloned().map(Ok), self.draft)?;
        if entries.length() == Some(0) {
            entries = Term::Infinity(neutral);
        }
        self.post_terms(stem, &[result.clone(), entries])
    }
}
