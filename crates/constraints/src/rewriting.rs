//! The steps that rewrites share.

use arcwise_core::{Clause, Domain, Linear, Literal, NoRewrite, Relation, Rewriter, Var};

/// A new literal that is true exactly when the sum of `terms` stands in `relation` to `constant`,
/// which must not be at an end of `i64`.
pub(crate) fn reify(
    rewriter: &mut Rewriter,
    terms: &[(i64, Var)],
    relation: Relation,
    constant: i64,
) -> Literal {
    let holds = Literal::equals(rewriter.variable(0..=1), 1);
    let (opposite, beyond) = match relation {
        Relation::Equal => (Relation::NotEqual, constant),
        Relation::NotEqual => (Relation::Equal, constant),
        Relation::AtMost => (Relation::AtLeast, constant + 1),
        Relation::AtLeast => (Relation::AtMost, constant - 1),
    };
    rewriter.add(Linear::new(terms.iter().copied(), relation, constant).only_if(holds));
    rewriter.add(Linear::new(terms.iter().copied(), opposite, beyond).only_if(!holds));
    holds
}

/// A literal that is true exactly when one of `literals` is.
pub(crate) fn any(rewriter: &mut Rewriter, literals: &[Literal]) -> Literal {
    if let [only] = *literals {
        return only;
    }
    let holds = Literal::equals(rewriter.variable(0..=1), 1);
    rewriter.add(Clause::new(literals.iter().copied().chain([!holds])));
    literals.iter().for_each(|&literal| rewriter.add(Clause::new([!literal, holds])));
    holds
}

/// A variable that is 1 if `literal` is true, and 0 if not.
pub(crate) fn flag_of(rewriter: &mut Rewriter, literal: Literal) -> Var {
    let is_boolean = rewriter.domain(literal.var()).difference(&Domain::from(0..=1)).is_empty();
    if is_boolean && literal.holds(1) && !literal.holds(0) {
        return literal.var();
    }
    let is_set = Literal::equals(rewriter.variable(0..=1), 1);
    rewriter.add(Clause::new([!is_set, literal]));
    rewriter.add(Clause::new([is_set, !literal]));
    is_set.var()
}

/// Keeps `var` within `low..=high`.
pub(crate) fn confine(rewriter: &mut Rewriter, var: Var, low: i64, high: i64) {
    if rewriter.domain(var).min().is_some_and(|min| min < low) {
        rewriter.add(Linear::sum([var], Relation::AtLeast, low));
    }
    if rewriter.domain(var).max().is_some_and(|max| max > high) {
        rewriter.add(Linear::sum([var], Relation::AtMost, high));
    }
}

/// Gives up a lengthy rewrite at the deadline.
pub(crate) fn in_time(rewriter: &Rewriter) -> Result<(), NoRewrite> {
    if rewriter.deadline().has_passed() { Err(NoRewrite) } else { Ok(()) }
}
