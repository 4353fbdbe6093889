//! The integer builtins.

use super::Call;
use crate::draft::Value;
use crate::error::Cause;
use crate::rule::{Guard, Kind, Sum};
use arcwise_constraints::filters::Extreme;
use arcwise_constraints::operation::Operation;
use arcwise_core::{Relation, Var};

impl Call<'_> {
    pub(super) fn comparison(&mut self, name: &str, arguments: &[Value]) -> Result<bool, Cause> {
        let Some((family, operator)) = name.rsplit_once('_') else { return Ok(false) };
        match (family, relation(operator), arguments) {
            ("int", Some((relation, shift)), [a, b]) => {
                let (a, b) = (self.var(a)?, self.var(b)?);
                if relation == Relation::Equal && self.guard == Guard::Always {
                    self.draft.merge(a, b);
                } else {
                    self.sum(vec![1, -1], vec![a, b], relation, shift);
                }
            }
            ("int_lin" | "bool_lin", Some((relation, shift)), [coefficients, terms, total]) => {
                let (mut coefficients, mut scope) =
                    (coefficients.integers()?.to_vec(), self.vars(terms)?);
                Cause::unless_length(coefficients.len() as i128, scope.len())?;
                let constant = if let Value::Integer(total) = *total
                    && let Some(sum) = total.checked_add(shift)
                {
                    sum
                } else {
                    coefficients.push(-1);
                    scope.push(self.var(total)?);
                    shift
                };
                self.sum(coefficients, scope, relation, constant);
            }
            ("set", _, [member, set]) if operator == "in" => {
                let (member, set) = (self.var(member)?, set.set()?);
                match self.guard {
                    Guard::Always => self.draft.restrict(member, set),
                    guard => self.draft.add_guarded(Kind::Member(set.clone()), vec![member], guard),
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The constraints that compute one argument from the others.
    pub(super) fn function(&mut self, name: &str, arguments: &[Value]) -> Result<bool, Cause> {
        let (kind, scalars, array): (_, &[&Value], _) = match (name, arguments) {
            ("bool2int", [a, b]) => {
                let (a, b) = (self.literal(a)?.var(), self.var(b)?);
                self.draft.merge(a, b);
                return Ok(true);
            }
            ("int_plus" | "int_minus", [a, b, c]) => {
                let scope = vec![self.var(a)?, self.var(b)?, self.var(c)?];
                let sign = if name == "int_plus" { 1 } else { -1 };
                self.sum(vec![1, sign, -1], scope, Relation::Equal, 0);
                return Ok(true);
            }
            ("int_times", [a, b, c]) => (Kind::Arithmetic(Operation::Product), &[a, b, c], None),
            ("int_div", [a, b, c]) => (Kind::Arithmetic(Operation::Quotient), &[a, b, c], None),
            ("int_mod", [a, b, c]) => (Kind::Arithmetic(Operation::Remainder), &[a, b, c], None),
            ("int_pow" | "int_pow_fixed", [a, b, c]) => {
                (Kind::Arithmetic(Operation::Power), &[a, b, c], None)
            }
            ("int_abs", [a, b]) => (Kind::Arithmetic(Operation::Magnitude), &[a, a, b], None),
            ("int_max", [a, b, c]) => (Kind::Extremum(Extreme::Largest), &[c, a, b], None),
            ("int_min", [a, b, c]) => (Kind::Extremum(Extreme::Smallest), &[c, a, b], None),
            ("array_int_maximum", [m, all]) => (Kind::Extremum(Extreme::Largest), &[m], Some(all)),
            ("array_int_minimum", [m, all]) => (Kind::Extremum(Extreme::Smallest), &[m], Some(all)),
            (
                "array_int_element"
                | "array_bool_element"
                | "array_var_int_element"
                | "array_var_bool_element",
                [index, array, result],
            ) => {
                let (index, result) = (self.var(index)?, self.var(result)?);
                return self.element(index, array, result).map(|()| true);
            }
            _ => return Ok(false),
        };
        let mut scope: Vec<_> = scalars.iter().map(|it| self.var(it)).collect::<Result<_, _>>()?;
        if let Some(array) = array {
            scope.extend(self.vars(array)?);
        }
        self.draft.add(kind, scope);
        Ok(true)
    }

    pub(super) fn sum(
        &mut self,
        coefficients: Vec<i64>,
        scope: Vec<Var>,
        relation: Relation,
        constant: i64,
    ) {
        let sum = Sum { coefficients, relation, constant, by_domain: self.by_domain };
        self.draft.add_guarded(Kind::Sum(sum), scope, self.guard);
    }

    pub(super) fn element(&mut self, index: Var, array: &Value, result: Var) -> Result<(), Cause> {
        let mut scope = vec![index, result];
        let (kind, length) = if let Value::Integers(entries) = array {
            if self.draft.get(result).is_unbounded {
                self.draft.restrict(result, &entries.iter().copied().collect());
            }
            (Kind::Lookup(entries.clone()), entries.len())
        } else {
            scope.extend(self.vars(array)?);
            (Kind::Element, scope.len() - 2)
        };
        self.draft.restrict(index, &(1..=length as i64).into());
        self.draft.add(kind, scope);
        Ok(())
    }
}

/// The relation of an operator, and what a strict one adds to the right-hand side.
fn relation(operator: &str) -> Option<(Relation, i64)> {
    Some(match operator {
        "eq" => (Relation::Equal, 0),
        "ne" => (Relation::NotEqual, 0),
        "le" => (Relation::AtMost, 0),
        "lt" => (Relation::AtMost, -1),
        "ge" => (Relation::AtLeast, 0),
        "gt" => (Relation::AtLeast, 1),
        _ => return None,
    })
}
