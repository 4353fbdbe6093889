//! Finds the halves of reified comparisons that no solution needs (Plaisted and Greenbaum).
//!
//! Lowering ties an auxiliary literal to its comparison both ways. If clauses only ever ask for the
//! literal to be true, nothing is lost by letting it be false while the comparison holds. That
//! repeats no solution, because solutions are blocked on the model's own variables.

use arcwise_core::lowering::{Lowered, Primitive};
use arcwise_core::{Linear, Literal, Relation};

/// For each primitive, whether it can be left out.
pub(crate) fn unneeded_halves(lowered: &Lowered) -> Vec<bool> {
    let Lowered { primitives, domains, model_variables, .. } = lowered;
    let mut is_unneeded = vec![false; primitives.len()];
    // Which of its two values a literal stands for, if it is on an auxiliary variable with two.
    let side = |literal: Literal| {
        let domain = &domains[literal.var().index()];
        let [low, high] = [domain.min()?, domain.max()?].map(|value| literal.holds(value));
        let is_auxiliary = literal.var().index() >= *model_variables;
        (is_auxiliary && domain.size() == 2 && low != high).then_some(usize::from(high))
    };
    // For each variable, whether each value helps to satisfy something besides its definition.
    let mut helps = vec![[false; 2]; domains.len()];
    let mut definitions = vec![None; domains.len()];
    let mut at = 0;
    while let Some(primitive) = primitives.get(at) {
        let (mut asked, mut read) = (Vec::new(), primitive.as_constraint().scope());
        if let Primitive::Clause(clause) = primitive {
            (asked, read) = (clause.literals().to_vec(), &[]);
        } else if let Primitive::Linear(linear) = primitive
            && let Some(condition) = linear.condition()
        {
            read = &read[..linear.terms().len()];
            let definition = &mut definitions[condition.var().index()];
            match (primitives.get(at + 1), side(condition)) {
                (Some(Primitive::Linear(next)), Some(side))
                    if definition.is_none() && are_opposite(linear, next) =>
                {
                    *definition = Some((at, side));
                    at += 1;
                }
                _ => asked.push(!condition),
            }
        }
        read.iter().for_each(|var| helps[var.index()] = [true; 2]);
        for literal in asked {
            side(literal).inspect(|&side| helps[literal.var().index()][side] = true);
        }
        at += 1;
    }
    for (definition, helps) in definitions.into_iter().zip(helps) {
        if let Some((first, side)) = definition {
            is_unneeded[first] = !helps[side];
            is_unneeded[first + 1] = !helps[1 - side];
        }
    }
    is_unneeded
}

/// Whether they have opposite conditions, and exactly one of their comparisons always holds.
fn are_opposite(first: &Linear, second: &Linear) -> bool {
    let gap = i128::from(second.constant()) - i128::from(first.constant());
    let is_negation = matches!(
        (first.relation(), second.relation(), gap),
        (Relation::AtMost, Relation::AtLeast, 1)
            | (Relation::AtLeast, Relation::AtMost, -1)
            | (Relation::Equal, Relation::NotEqual, 0)
            | (Relation::NotEqual, Relation::Equal, 0)
    );
    is_negation
        && first.condition().map(|it| !it) == second.condition()
        && first.terms().eq(second.terms())
}
