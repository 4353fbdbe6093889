//! Chooses the rows of each constraint by its type.

use super::arithmetic;
use super::builder::Builder;
use super::sum::Sum;
use super::values::{self, Cases, MAX_VALUES};
use arcwise_constraints::filters::{Arithmetic, Cycle, Extremum, Membership};
use arcwise_core::{
    AllDifferent, Clause, Constraint, Deadline, Domain, Element, Linear, Literal, Mdd, Relation,
    Table,
};
use std::any::Any;

pub(super) fn relax(builder: &mut Builder, constraints: &[&dyn Constraint], deadline: Deadline) {
    let mut cases = Cases::default();
    // The later passes ask which variables the earlier gave columns for their values.
    for &constraint in constraints {
        if !(builder.is_full() || deadline.has_passed()) {
            first_pass(builder, &mut cases, constraint);
        }
    }
    for &constraint in constraints {
        if !(builder.is_full() || deadline.has_passed()) {
            second_pass(builder, constraint);
        }
    }
    cases.tie(builder);
}

pub(super) fn cast<T: Any>(constraint: &dyn Constraint) -> Option<&T> {
    (constraint as &dyn Any).downcast_ref()
}

fn first_pass(builder: &mut Builder, cases: &mut Cases, constraint: &dyn Constraint) {
    let scope = constraint.scope();
    if let Some(clause) = cast::<Clause>(constraint) {
        let holding = clause.literals().iter().map(|&literal| builder.literal(literal)).sum();
        builder.at_most(Sum::constant(1), holding);
    } else if let Some(function) = cast::<Arithmetic>(constraint) {
        arithmetic::function(builder, function.operation(), [scope[0], scope[1], scope[2]]);
    } else if let Some(extremum) = cast::<Extremum>(constraint) {
        arithmetic::extremum(builder, extremum.extreme(), scope[0], &scope[1..]);
    } else if let Some(membership) = cast::<Membership>(constraint) {
        let (set, condition) = membership.parts();
        values::membership(builder, condition, scope[0], set);
    } else if let Some(table) = cast::<Table>(constraint) {
        cases.table(builder, scope, table.rows());
    } else if let Some(diagram) = cast::<Mdd>(constraint) {
        cases.diagram(builder, scope, diagram);
    } else if let Some(element) = cast::<Element>(constraint) {
        cases.element(builder, element);
    }
}

fn second_pass(builder: &mut Builder, constraint: &dyn Constraint) {
    let scope = constraint.scope().iter().copied();
    if let Some(linear) = cast::<Linear>(constraint) {
        match as_membership(builder, linear) {
            Some((condition, set)) => {
                values::membership(builder, condition, constraint.scope()[0], &set)
            }
            None => arithmetic::linear(builder, linear),
        }
    } else if let Some(distinct) = cast::<AllDifferent>(constraint) {
        values::all_different(
            builder,
            &scope.zip(distinct.offsets().iter().copied()).collect::<Vec<_>>(),
        );
    } else if let Some(cycle) = cast::<Cycle>(constraint) {
        values::circuit(builder, cycle);
    }
}

/// The condition and the values that it allows, if `linear` is on one variable whose values have
/// columns. That is tighter than a big M.
fn as_membership(builder: &Builder, linear: &Linear) -> Option<(Literal, Domain)> {
    let (coefficient, var) = linear.terms().next().filter(|_| linear.terms().len() == 1)?;
    let (condition, domain) = (linear.condition()?, builder.domain(var));
    let holds = |&value: &i64| {
        linear
            .relation()
            .holds((i128::from(coefficient) * i128::from(value)).cmp(&linear.constant().into()))
    };
    let is_on_one_value = matches!(linear.relation(), Relation::Equal | Relation::NotEqual);
    ((is_on_one_value || builder.is_encoded(var)) && domain.size() <= MAX_VALUES)
        .then(|| (condition, domain.iter().filter(holds).collect()))
}
