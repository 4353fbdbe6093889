//! Finds the variables with two values that only name a statement about another variable, so that
//! both can share one literal.

use arcwise_core::lowering::Primitive;
use arcwise_core::{Domain, Linear, Literal, Relation, Var};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Not;

/// `var >= value` if it `is_bound` and `var == value` if not; or the opposite, unless it `holds`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Statement {
    pub var: Var,
    pub value: i64,
    pub is_bound: bool,
    pub holds: bool,
}

impl Not for Statement {
    type Output = Self;

    fn not(self) -> Self {
        Self { holds: !self.holds, ..self }
    }
}

/// For some variables with two values, what it means that they take the higher. It is about a
/// variable with more values, or an earlier one.
pub(super) fn find(primitives: &[Primitive], domains: &[Domain]) -> FxHashMap<Var, Statement> {
    let of_literal = |literal: Literal| {
        let (var, value, domain) =
            (literal.var(), literal.value(), &domains[literal.var().index()]);
        let statement = Statement { var, value, is_bound: false, holds: literal.is_positive() };
        match domain.min().zip(domain.max()).filter(|_| domain.size() == 2) {
            Some((low, high)) if value == low => !Statement { value: high, ..statement },
            _ => statement,
        }
    };
    let mut implications = FxHashSet::default();
    let mut aliases = FxHashMap::default();
    for primitive in primitives {
        let either = match primitive {
            Primitive::Clause(clause) => {
                let [a, b] = *clause.literals() else { continue };
                [a, b].map(of_literal)
            }
            Primitive::Linear(linear) => {
                let Some((condition, bound)) = linear.condition().zip(unary(linear, domains))
                else {
                    continue;
                };
                [!of_literal(condition), bound]
            }
            _ => continue,
        };
        for [name, meaning] in [[!either[0], either[1]], [!either[1], either[0]]] {
            let (own, other) = (&domains[name.var.index()], &domains[meaning.var.index()]);
            let is_name = !name.is_bound && own.size() == 2 && own.max() == Some(name.value);
            if is_name && (other.size() > 2 || meaning.var < name.var) {
                implications.insert((name, meaning));
                if implications.contains(&(!name, !meaning)) {
                    aliases.entry(name.var).or_insert(if name.holds { meaning } else { !meaning });
                }
            }
        }
    }
    aliases
}

/// What a comparison of one variable, with a weight of 1 or -1, says.
fn unary(linear: &Linear, domains: &[Domain]) -> Option<Statement> {
    let mut open = linear.terms().filter(|term| domains[term.1.index()].size() != 1);
    let (Some((sign @ (1 | -1), var)), None) = (open.next(), open.next()) else { return None };
    let fixed = linear.terms().filter(|term| term.1 != var);
    let known: i128 = fixed
        .map(|(by, var)| i128::from(by) * i128::from(domains[var.index()].min().unwrap_or(0)))
        .sum();
    let value = i64::try_from((i128::from(linear.constant()) - known) * i128::from(sign)).ok()?;
    let (value, is_bound, holds) = match linear.relation() {
        Relation::Equal => (value, false, true),
        Relation::NotEqual => (value, false, false),
        relation if (relation == Relation::AtLeast) == (sign > 0) => (value, true, true),
        _ => (value.checked_add(1)?, true, false),
    };
    Some(Statement { var, value, is_bound, holds })
}
