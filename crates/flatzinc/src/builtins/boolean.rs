//! The Boolean builtins.

use super::Call;
use crate::draft::Value;
use crate::error::Cause;
use crate::rule::{Guard, Kind, truth};
use arcwise_core::Literal;
use std::ops::Not;
use std::sync::Arc;

impl Call<'_> {
    pub(super) fn logic(&mut self, name: &str, arguments: &[Value]) -> Result<bool, Cause> {
        match (name, arguments) {
            ("bool_clause", [positive, negative]) => {
                let mut literals = self.literals(positive)?;
                literals.extend(self.literals(negative)?.into_iter().map(Not::not));
                self.any(literals, self.guard);
            }
            ("array_bool_or", [array]) => {
                let literals = self.literals(array)?;
                self.any(literals, self.guard);
            }
            ("array_bool_and", [array]) => {
                let literals = self.literals(array)?;
                self.all(literals);
            }
            ("array_bool_xor", [array]) => {
                let literals = self.literals(array)?;
                self.odd(&literals);
            }
            (_, [a, b]) => {
                let Some(connective) = name.strip_prefix("bool_") else { return Ok(false) };
                let (a, b) = (self.literal(a)?, self.literal(b)?);
                return Ok(self.connective(connective, a, b));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn connective(&mut self, name: &str, a: Literal, b: Literal) -> bool {
        match (name, self.guard) {
            ("or", guard) => self.any(vec![a, b], guard),
            ("le", guard) => self.any(vec![!a, b], guard),
            ("ge", guard) => self.any(vec![a, !b], guard),
            ("and", _) => self.all(vec![a, b]),
            ("lt", _) => self.all(vec![!a, b]),
            ("gt", _) => self.all(vec![a, !b]),
            ("eq", Guard::Always) => self.draft.merge(a.var(), b.var()),
            // As a membership, `b` can later be replaced by the literal `a == 0`.
            ("ne" | "not" | "xor", Guard::Always) => {
                let is_false = Kind::Member(Arc::new([0].into()));
                self.draft.add_guarded(is_false, vec![a.var()], Guard::Iff(b));
            }
            ("eq", _) => self.equivalent(a, b),
            ("ne" | "not" | "xor", _) => self.equivalent(a, !b),
            _ => return false,
        }
        true
    }

    fn any(&mut self, literals: Vec<Literal>, guard: Guard) {
        self.draft.add_guarded(Kind::Clause(literals), Vec::new(), guard);
    }

    fn all(&mut self, literals: Vec<Literal>) {
        match self.guard {
            Guard::Iff(result) => {
                self.any(literals.into_iter().map(Not::not).collect(), Guard::Iff(!result));
            }
            guard => literals.into_iter().for_each(|literal| self.any(vec![literal], guard)),
        }
    }

    fn equivalent(&mut self, a: Literal, b: Literal) {
        for (condition, b) in [(self.guard.literal(), b), (self.guard.denial(), !b)] {
            if let Some(condition) = condition {
                self.any(vec![!condition, a, !b], Guard::Always);
                self.any(vec![!condition, !a, b], Guard::Always);
            }
        }
    }

    fn odd(&mut self, literals: &[Literal]) {
        let mut scope: Vec<_> = literals.iter().map(|literal| literal.var()).collect();
        if self.guard != Guard::Always {
            let is_even = self.draft.variable(Some((0..=1).into()));
            scope.push(is_even);
            self.any(vec![!truth(is_even)], self.guard);
        }
        self.draft.add(Kind::Parity, scope);
    }
}
