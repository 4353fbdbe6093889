//! The range of each step of a tape, and the check that every one fits.
//!
//! Flattening gives an undefined step a stand-in value: it divides by 1 in place of 0, and picks the
//! nearest entry for an index outside the array. The bounds cover those values too.

use super::tape::{Step, Tape};
use crate::interval::Interval;
use crate::operation::Operation;
use arcwise_core::syntax::Operator;
use arcwise_core::{Domain, Var};
use std::ops::RangeInclusive;

/// A sum needs no variable of its own, so it may go past 64 bits, up to this.
const LARGEST_SUM: i128 = 1 << 120;

const ZERO: Interval = Interval { low: 0, high: 0 };

pub(crate) struct Bounds<'a> {
    pub tape: &'a Tape,
    of_steps: Vec<Interval>,
}

impl Tape {
    /// Why some step cannot be held on these domains, if one cannot.
    pub fn mistake(&self, domains: &[Domain]) -> Option<String> {
        Bounds::new(self, |var| domains.get(var.index())).err()
    }
}

impl<'a> Bounds<'a> {
    pub fn new<'d>(
        tape: &'a Tape,
        domain: impl Fn(Var) -> Option<&'d Domain>,
    ) -> Result<Self, String> {
        let mut bounds = Self { tape, of_steps: Vec::with_capacity(tape.steps.len()) };
        for (at, step) in tape.steps.iter().enumerate() {
            let range = match step {
                Step::Constant(value) => Interval::new((*value).into(), (*value).into()),
                Step::Variable(place) => {
                    let var = tape.scope[*place];
                    let unknown = || format!("the model has no variable {}", var.index());
                    Interval::of_domain(domain(var).ok_or_else(unknown)?)
                }
                Step::Call(operator, operands) => bounds.of_call(at, *operator, operands)?,
            };
            bounds.of_steps.push(if range.is_empty() { ZERO } else { range });
            if !bounds.is_linear(at) || range.low < -LARGEST_SUM || range.high > LARGEST_SUM {
                bounds.check_fit(at)?;
            }
        }
        tape.roots.iter().try_for_each(|&root| bounds.check_fit(root))?;
        Ok(bounds)
    }

    pub fn of(&self, step: usize) -> Interval {
        self.of_steps[step]
    }

    /// The bounds of a step that fits in 64 bits.
    pub fn domain(&self, step: usize) -> Domain {
        let (low, high) = self.of(step).clamped();
        (low..=high).into()
    }

    /// If a product has a factor with one value, that value and the other factor.
    pub fn as_multiple(&self, factors: &[usize]) -> Option<(i128, usize)> {
        let multiple = |a: usize, b: usize| Some((self.of(factors[a]).value()?, factors[b]));
        multiple(0, 1).or_else(|| multiple(1, 0))
    }

    /// Whether `step` is a weighted sum of its operands.
    pub fn is_linear(&self, step: usize) -> bool {
        match &self.tape.steps[step] {
            Step::Call(Operator::Product, factors) => self.as_multiple(factors).is_some(),
            Step::Call(operator, _) => matches!(operator, Operator::Sum | Operator::Negation),
            _ => false,
        }
    }

    /// The entries that `index` may pick from an array of `length`, which is not 0.
    pub fn picks(&self, index: usize, length: usize) -> RangeInclusive<usize> {
        let nearest = |bound: i128| bound.clamp(0, length as i128 - 1) as usize;
        nearest(self.of(index).low)..=nearest(self.of(index).high)
    }

    fn of_call(
        &self,
        at: usize,
        operator: Operator,
        operands: &[usize],
    ) -> Result<Interval, String> {
        if !self.is_linear(at) && !matches!(operator, Operator::Compare(_)) {
            operands.iter().try_for_each(|&operand| self.check_fit(operand))?;
        }
        let operand = |at: usize| self.of(operands[at]);
        let all = operands.iter().map(|&operand| self.of(operand));
        let each_end = |join: fn(i128, i128) -> i128| {
            let both = |a: Interval, b: Interval| Interval {
                low: join(a.low, b.low),
                high: join(a.high, b.high),
            };
            all.clone().reduce(both).unwrap_or(ZERO)
        };
        let result = |operation: Operation, a, b| operation.narrow([a, b, Interval::ALL])[2];
        let divisor = || match operand(1) {
            divisor if divisor.contains(0) => divisor.hull(Interval::new(1, 1)),
            divisor => divisor,
        };
        Ok(match operator {
            Operator::Sum => each_end(i128::saturating_add),
            Operator::Negation => multiple(-1, operand(0)),
            Operator::Product => match self.as_multiple(operands) {
                Some((factor, other)) => multiple(factor, self.of(other)),
                None if operands[0] == operands[1] => {
                    result(Operation::Power, operand(0), Interval::new(2, 2))
                }
                None => result(Operation::Product, operand(0), operand(1)),
            },
            Operator::Quotient => result(Operation::Quotient, operand(0), divisor()),
            Operator::Remainder => result(Operation::Remainder, operand(0), divisor()),
            Operator::Abs => operand(0).magnitudes(),
            Operator::Minimum => each_end(i128::min),
            Operator::Maximum => each_end(i128::max),
            Operator::Element if operands.len() == 1 => ZERO,
            Operator::Element | Operator::IfThenElse => {
                let picks = self.picks(operands[0], operands.len() - 1);
                picks.map(|pick| operand(pick + 1)).fold(Interval::EMPTY, Interval::hull)
            }
            Operator::Compare(_) | Operator::And | Operator::Or | Operator::Not => {
                Interval::new(0, 1)
            }
        })
    }

    fn check_fit(&self, step: usize) -> Result<(), String> {
        let Interval { low, high } = self.of(step);
        if i64::try_from(low).and(i64::try_from(high)).is_ok() {
            return Ok(());
        }
        let part = match self.tape.steps[step] {
            Step::Call(Operator::Product, _) => "a product",
            Step::Call(Operator::Quotient, _) => "a quotient",
            Step::Call(Operator::Abs, _) => "an absolute value",
            _ => "a sum",
        };
        Err(format!("{part} may not fit in 64 bits; narrow the domains of its variables"))
    }
}

fn multiple(factor: i128, of: Interval) -> Interval {
    let [a, b] = [of.low, of.high].map(|end| end.saturating_mul(factor));
    Interval { low: a.min(b), high: a.max(b) }
}
