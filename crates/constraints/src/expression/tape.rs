//! Expressions as a list of steps, each after its operands, and their values.

use arcwise_core::syntax::{Comparison, Node, Operator, node};
use arcwise_core::{Expr, Var};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) enum Step {
    Constant(i64),
    /// A place in the scope.
    Variable(usize),
    /// The operands are earlier steps.
    Call(Operator, Box<[usize]>),
}

/// A part that is shared has one step, so no pass is exponential, and none recurses.
#[derive(Clone, Default)]
pub(crate) struct Tape {
    /// The variables, each once.
    pub scope: Vec<Var>,
    pub steps: Vec<Step>,
    /// The step of each expression.
    pub roots: Vec<usize>,
}

/// The value of each step. `None` is undefined, or not yet known.
type Values = SmallVec<[Option<i128>; 32]>;

impl Tape {
    pub fn new(expressions: &[Expr]) -> Self {
        let mut tape = Self::default();
        let (mut of_variable, mut of_call) = (FxHashMap::default(), FxHashMap::default());
        // A call comes round twice: to stack its operands, and once their steps are on `roots`.
        let mut pending: Vec<_> = expressions.iter().rev().map(|expr| (expr, false)).collect();
        while let Some((expr, has_operands)) = pending.pop() {
            let step = match node(expr) {
                Node::Constant(value) => tape.push(Step::Constant(*value)),
                Node::Variable(var) => *of_variable.entry(*var).or_insert_with(|| {
                    tape.scope.push(*var);
                    tape.push(Step::Variable(tape.scope.len() - 1))
                }),
                Node::Call(call) if has_operands => {
                    let first = tape.roots.len() - call.operands.len();
                    let operands = tape.roots.drain(first..).collect();
                    let step = tape.push(Step::Call(call.operator, operands));
                    *of_call.entry(Arc::as_ptr(call)).or_insert(step)
                }
                Node::Call(call) => match of_call.get(&Arc::as_ptr(call)) {
                    Some(&step) => step,
                    None => {
                        pending.push((expr, true));
                        pending.extend(call.operands.iter().rev().map(|operand| (operand, false)));
                        continue;
                    }
                },
            };
            tape.roots.push(step);
        }
        tape
    }

    fn push(&mut self, step: Step) -> usize {
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// The value of each expression for the `values` of the scope, or `None` if it is undefined.
    pub fn evaluate(&self, values: &[i64]) -> impl Iterator<Item = Option<i64>> {
        self.run(|place| Some(values[place]), Some(0))
    }

    /// The value of each expression that the known `values` settle.
    pub fn evaluate_partly(&self, values: &[Option<i64>]) -> impl Iterator<Item = Option<i64>> {
        self.run(|place| values[place], None)
    }

    /// A comparison of which a side has no value is `incomparable`.
    fn run(
        &self,
        variable: impl Fn(usize) -> Option<i64>,
        incomparable: Option<i128>,
    ) -> impl Iterator<Item = Option<i64>> {
        let mut values = Values::with_capacity(self.steps.len());
        for step in &self.steps {
            values.push(match step {
                Step::Constant(value) => Some((*value).into()),
                Step::Variable(place) => variable(*place).map(i128::from),
                Step::Call(operator @ Operator::Compare(_), operands) => {
                    apply(*operator, operands, &values).or(incomparable)
                }
                Step::Call(operator, operands) => apply(*operator, operands, &values),
            });
        }
        self.roots.iter().map(move |&root| values[root]?.try_into().ok())
    }
}

/// The value of `expr` in `solution`. It is `None` if it is undefined, exceeds 64 bits, or has a
/// variable that the solution lacks.
pub fn value_of(expr: &Expr, solution: &[i64]) -> Option<i64> {
    let tape = Tape::new(std::slice::from_ref(expr));
    let values = tape.scope.iter().map(|var| solution.get(var.index()).copied());
    tape.evaluate(&values.collect::<Option<Vec<_>>>()?).next()?
}

fn apply(operator: Operator, operands: &[usize], values: &Values) -> Option<i128> {
    let value = |at: usize| values[*operands.get(at)?];
    let mut all = operands.iter().map(|&operand| values[operand]);
    match operator {
        Operator::Sum => all.try_fold(0, |sum, term| term?.checked_add(sum)),
        Operator::Negation => value(0)?.checked_neg(),
        Operator::Product => value(0)?.checked_mul(value(1)?),
        Operator::Quotient => value(0)?.checked_div(value(1)?),
        Operator::Remainder => value(0)?.checked_rem(value(1)?),
        Operator::Abs => value(0)?.checked_abs(),
        Operator::Minimum => all.try_fold(value(0)?, |least, entry| Some(entry?.min(least))),
        Operator::Maximum => all.try_fold(value(0)?, |most, entry| Some(entry?.max(most))),
        Operator::Element | Operator::IfThenElse => {
            value(usize::try_from(value(0)?).ok()?.checked_add(1)?)
        }
        Operator::Compare(comparison) => Some(compare(comparison, value(0)?, value(1)?).into()),
        Operator::And | Operator::Or => {
            let decisive = Some((operator == Operator::Or).into());
            if all.clone().any(|operand| operand == decisive) {
                return decisive;
            }
            all.all(|operand| operand.is_some()).then_some((operator == Operator::And).into())
        }
        Operator::Not => Some(1 - value(0)?),
    }
}

fn compare(comparison: Comparison, left: i128, right: i128) -> bool {
    match comparison {
        Comparison::Equal => left == right,
        Comparison::NotEqual => left != right,
        Comparison::Less => left < right,
        Comparison::AtMost => left <= right,
        Comparison::Greater => left > right,
        Comparison::AtLeast => left >= right,
    }
}
