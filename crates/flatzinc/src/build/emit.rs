//! Adds the constraints that state a rule to the model.

use super::literals::as_literal;
use crate::rule::{Guard, Kind, Rule, Sum};
use arcwise_constraints::filters::{
    Arithmetic, Extremum, Lookup, Membership, Parity, SupportedSum,
};
use arcwise_core::engine::Atom;
use arcwise_core::{
    AllDifferent, Clause, Domain, Element, Linear, Literal, Model, Relation, Table, Var,
};
use smallvec::SmallVec;

pub(super) fn emit(model: &mut Model, Rule { kind, scope, guard, .. }: Rule) {
    match kind {
        Kind::Clause(literals) => {
            clause(model, guard.literal(), &literals);
            if let Some(denial) = guard.denial() {
                literals.iter().for_each(|&literal| clause(model, Some(denial), &[!literal]));
            }
        }
        Kind::Sum(terms) => sum(model, &terms, &scope, guard),
        Kind::Member(set) => {
            let domain = &model.domains()[scope[0].index()];
            let (inside, outside) = (domain.intersection(&set), domain.difference(&set));
            for (condition, inside, outside) in
                [(guard.literal(), &inside, &outside), (guard.denial(), &outside, &inside)]
            {
                condition.inspect(|&condition| member(model, condition, scope[0], inside, outside));
            }
        }
        Kind::Parity => model.add(Parity(scope)),
        Kind::Arithmetic(operation) => {
            model.add(Arithmetic::new(operation, [scope[0], scope[1], scope[2]]));
        }
        Kind::Extremum(extreme) => model.add(Extremum::new(extreme, scope)),
        Kind::Lookup(entries) => model.add(Lookup::new(scope[0], entries, 1, scope[1])),
        Kind::Element => {
            model.add(Element::new(scope[2..].iter().copied(), scope[0], scope[1]).starting_at(1));
        }
        Kind::AllDifferent => model.add(AllDifferent::new(scope)),
        Kind::Table(cells) => {
            let rows = cells.chunks(scope.len());
            model.add(Table::new(scope, rows));
        }
        Kind::Regular(dfa) => model.add(dfa.accepts(scope)),
        Kind::Global(builder) => builder.0(model, &scope),
    }
}

fn clause(model: &mut Model, condition: Option<Literal>, literals: &[Literal]) {
    let mut open: SmallVec<[Literal; 8]> = SmallVec::new();
    for literal in literals.iter().copied().chain(condition.map(|condition| !condition)) {
        match Atom::from(literal).truth(model.domains()) {
            Some(true) => return,
            Some(false) => {}
            None => open.push(literal),
        }
    }
    model.add(Clause::new(open));
}

fn enforce(model: &mut Model, condition: Option<Literal>, linear: Linear) {
    match condition.map(|condition| (condition, Atom::from(condition).truth(model.domains()))) {
        None | Some((_, Some(true))) => model.add(linear),
        Some((condition, None)) => model.add(linear.only_if(condition)),
        Some((_, Some(false))) => {}
    }
}

fn sum(model: &mut Model, sum: &Sum, scope: &[Var], guard: Guard) {
    if let (Relation::Equal, Guard::Always, true) = (sum.relation, guard, sum.by_domain)
        && let [a, b, c] = sum.coefficients[..]
        && let terms = [(a, scope[0]), (b, scope[1]), (c, scope[2])]
        && let Some(supported) = SupportedSum::new(terms, sum.constant, model.domains())
    {
        return model.add(supported);
    }
    enforce(model, guard.literal(), Linear::new(sum.terms(scope), sum.relation, sum.constant));
    if let Some(denial) = guard.denial() {
        let (relation, constant) = sum.opposite();
        // A constant just outside `i64` leaves its last unit to a term.
        let fitted = constant.clamp(i64::MIN.into(), i64::MAX.into());
        let excess =
            (fitted != constant).then(|| (1, model.variable([(fitted - constant) as i64])));
        let opposite = Linear::new(sum.terms(scope).chain(excess), relation, fitted as i64);
        enforce(model, Some(denial), opposite);
    }
}

/// Under `condition`, `var` is `inside`. The rest of its domain is `outside`.
fn member(model: &mut Model, condition: Literal, var: Var, inside: &Domain, outside: &Domain) {
    let Some((low, high)) = inside.min().zip(inside.max()) else {
        return clause(model, Some(condition), &[]);
    };
    let Some((outside_low, outside_high)) = outside.min().zip(outside.max()) else { return };
    if let Some(literal) = as_literal(var, inside, outside) {
        clause(model, Some(condition), &[literal]);
    } else if high < outside_low {
        enforce(model, Some(condition), Linear::sum([var], Relation::AtMost, high));
    } else if outside_high < low {
        enforce(model, Some(condition), Linear::sum([var], Relation::AtLeast, low));
    } else {
        model.add(Membership::new(var, inside.clone(), condition));
    }
}
