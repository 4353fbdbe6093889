//! Variables and objectives that are defined by expressions.

use super::bounds::Bounds;
use super::condition::Operand;
use super::functions::element;
use super::tape::Tape;
use arcwise_core::syntax::{Node, describe, node};
use arcwise_core::{Constraint, Domain, Expr, Model, Objective, Var};
use std::borrow::BorrowMut;

/// What a [`Model`] can do with expressions.
pub trait Modelling: BorrowMut<Model> {
    /// A variable that equals `expr`, to read in a solution or to give to a constraint that takes
    /// only variables. It is new unless `expr` is a variable. The expression must have a value.
    fn variable_for(&mut self, expr: impl Into<Expr>) -> Var {
        define(self.borrow_mut(), None, expr.into())
    }

    /// A variable that equals [`element`]`(entries, index)`.
    fn element(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Expr>>,
        index: impl Into<Expr>,
    ) -> Var {
        self.variable_for(element(entries, index))
    }

    /// Makes the best solution the one in which `expr` is least. Gives the
    /// [variable](Self::variable_for) that holds it.
    fn minimize(&mut self, expr: impl Into<Expr>) -> Var {
        optimize(self.borrow_mut(), Objective::Minimize, expr.into())
    }

    /// Makes the best solution the one in which `expr` is greatest. Gives the
    /// [variable](Self::variable_for) that holds it.
    fn maximize(&mut self, expr: impl Into<Expr>) -> Var {
        optimize(self.borrow_mut(), Objective::Maximize, expr.into())
    }
}

impl Modelling for Model {}

fn optimize(model: &mut Model, goal: fn(Var) -> Objective, expr: Expr) -> Var {
    let var = define(model, Some("objective"), expr);
    model.set_objective(goal(var));
    var
}

fn define(model: &mut Model, name: Option<&str>, expr: Expr) -> Var {
    if let Node::Variable(var) = node(&expr) {
        return *var;
    }
    let tape = Tape::new(std::slice::from_ref(&expr));
    let bounds = Bounds::new(&tape, |var| model.domains().get(var.index()));
    let domain = bounds.map(|bounds| bounds.domain(tape.roots[0]));
    let values = domain.clone().unwrap_or_default();
    let var = match name {
        Some(name) => model.named_variable(name, values),
        None => model.variable(values),
    };
    match domain {
        Ok(_) => model.add(var.equals(expr)),
        Err(cause) => model.add(Undefinable { expr, cause }),
    }
    var
}

/// Keeps the mistake in a definition until the model is compiled, where it can be reported.
struct Undefinable {
    expr: Expr,
    cause: String,
}

impl Constraint for Undefinable {
    fn scope(&self) -> &[Var] {
        &[]
    }

    fn is_satisfied(&self, _: &[i64]) -> bool {
        false
    }

    fn describe(&self, name: &dyn Fn(Var) -> String) -> String {
        describe(&self.expr, name)
    }

    fn mistake(&self, _: &[Domain]) -> Option<String> {
        Some(self.cause.clone())
    }
}
