//! Gives each step of a tape that needs one a variable or a literal.

use crate::expression::bounds::Bounds;
use crate::expression::sums::{Combination, Inequation};
use crate::expression::tape::Step;
use crate::rewriting::{any, flag_of, in_time, reify};
use arcwise_core::syntax::Operator;
use arcwise_core::{Clause, Domain, Linear, Literal, NoRewrite, Relation, Rewriter, Var};
use rustc_hash::FxHashMap;

const STEPS_PER_CLOCK_READ: usize = 256;

/// Weighted variables, and a constant.
type Sides = (Vec<(i64, Var)>, i64);

/// What stands for one step.
#[derive(Clone, Copy, Default)]
pub(super) struct Flat {
    /// Its value. A sum or a condition gets one only when something asks.
    variable: Option<Var>,
    /// Whether it holds, if it is a condition.
    truth: Option<Literal>,
    /// Whether it has a value, if it may have none.
    pub is_defined: Option<Literal>,
}

pub(super) struct Steps<'a> {
    pub bounds: Bounds<'a>,
    pub rewriter: &'a mut Rewriter,
    pub flat: Vec<Flat>,
    constants: FxHashMap<i64, Var>,
}

impl<'a> Steps<'a> {
    pub fn new(bounds: Bounds<'a>, rewriter: &'a mut Rewriter) -> Self {
        let start = |step: &Step| match *step {
            Step::Variable(place) => {
                Flat { variable: Some(bounds.tape.scope[place]), ..Flat::default() }
            }
            _ => Flat::default(),
        };
        let flat = bounds.tape.steps.iter().map(start).collect();
        Self { bounds, rewriter, flat, constants: FxHashMap::default() }
    }

    /// The two `sides` must be equal. If one is a variable, it can hold the other's result.
    pub fn share_result(&mut self, sides: &[usize]) {
        for (name, call) in [(sides[0], sides[1]), (sides[1], sides[0])] {
            if let (Step::Variable(_), Step::Call(operator, _)) =
                (&self.bounds.tape.steps[name], &self.bounds.tape.steps[call])
                && !self.bounds.is_linear(call)
                && !matches!(
                    operator,
                    Operator::Compare(_) | Operator::And | Operator::Or | Operator::Not
                )
            {
                self.flat[call].variable = self.flat[name].variable;
            }
        }
    }

    /// Flattens the `wanted` steps, and all that they are made of.
    pub fn flatten(&mut self, wanted: impl IntoIterator<Item = usize>) -> Result<(), NoRewrite> {
        let steps = &self.bounds.tape.steps;
        let mut is_needed = vec![false; steps.len()];
        wanted.into_iter().for_each(|step| is_needed[step] = true);
        for (at, step) in steps.iter().enumerate().rev() {
            if let (Step::Call(_, operands), true) = (step, is_needed[at]) {
                operands.iter().for_each(|&operand| is_needed[operand] = true);
            }
        }
        for (at, step) in steps.iter().enumerate() {
            if let (Step::Call(operator, operands), true) = (step, is_needed[at]) {
                self.call(at, *operator, operands)?;
            }
            if (at + 1).is_multiple_of(STEPS_PER_CLOCK_READ) {
                in_time(self.rewriter)?;
            }
        }
        Ok(())
    }

    /// The literal of a condition that has been flattened.
    pub fn truth(&self, step: usize) -> Result<Literal, NoRewrite> {
        self.flat[step].truth.ok_or(NoRewrite)
    }

    /// The variable of a step that has been flattened.
    pub fn variable(&mut self, step: usize) -> Result<Var, NoRewrite> {
        let var = match self.flat[step] {
            Flat { variable: Some(var), .. } => var,
            Flat { truth: Some(literal), .. } => flag_of(self.rewriter, literal),
            _ => self.variable_of_sum(step)?,
        };
        self.flat[step].variable = Some(var);
        Ok(var)
    }

    /// The variables of `terms`, and the `constant` that their sum is compared with. Of one near or
    /// past the ends of `i64`, the greater part becomes a term.
    pub fn sides(&mut self, terms: &[(i64, usize)], constant: i128) -> Result<Sides, NoRewrite> {
        const UNIT: i64 = 1 << 62;
        let term = |&(weight, step): &(i64, usize)| Ok((weight, self.variable(step)?));
        let mut terms: Vec<_> = terms.iter().map(term).collect::<Result<_, _>>()?;
        if constant.unsigned_abs() < i64::MAX as u128 {
            return Ok((terms, constant as i64));
        }
        let units = i64::try_from(constant / i128::from(UNIT)).map_err(|_| NoRewrite)?;
        terms.push((-UNIT, self.constant(units)));
        Ok((terms, (constant % i128::from(UNIT)) as i64))
    }

    pub fn any(&mut self, literals: &[Literal]) -> Literal {
        any(self.rewriter, literals)
    }

    /// Whether all of `steps` have a value, or `None` if they always do.
    pub fn all_defined(&mut self, steps: &[usize]) -> Option<Literal> {
        self.all(steps.iter().map(|&step| self.flat[step].is_defined).collect())
    }

    pub fn require_defined(&mut self, step: usize) {
        if let Some(is_defined) = self.flat[step].is_defined {
            self.rewriter.add(Clause::new([is_defined]));
        }
    }

    /// The conjunction of `literals`, in which `None` is true.
    pub fn all(&mut self, literals: Vec<Option<Literal>>) -> Option<Literal> {
        let denials: Vec<_> = literals.into_iter().flatten().map(|literal| !literal).collect();
        (!denials.is_empty()).then(|| !self.any(&denials))
    }

    pub fn constant(&mut self, value: i64) -> Var {
        *self.constants.entry(value).or_insert_with(|| self.rewriter.variable([value]))
    }

    pub fn settled(&mut self, holds: bool) -> Literal {
        Literal::equals(self.constant(1), holds.into())
    }

    fn variable_of_sum(&mut self, step: usize) -> Result<Var, NoRewrite> {
        let Combination { terms, constant } = self.bounds.combine(&[(step, 1)])?;
        if let (&[], Ok(constant)) = (&terms[..], i64::try_from(constant)) {
            return Ok(self.constant(constant));
        }
        let (mut terms, constant) = self.sides(&terms, constant.saturating_neg())?;
        if let (&[(1, var)], 0) = (&terms[..], constant) {
            return Ok(var);
        }
        let total = self.rewriter.variable(self.bounds.domain(step));
        terms.push((-1, total));
        self.rewriter.add(Linear::new(terms, Relation::Equal, constant));
        Ok(total)
    }

    pub fn variables(&mut self, steps: &[usize]) -> Result<Vec<Var>, NoRewrite> {
        steps.iter().map(|&step| self.variable(step)).collect()
    }

    /// The variable that holds the result of a function, new unless it is shared.
    pub fn result(&mut self, step: usize, domain: Domain) -> Var {
        *self.flat[step].variable.get_or_insert_with(|| self.rewriter.variable(domain))
    }

    fn call(&mut self, at: usize, operator: Operator, operands: &[usize]) -> Result<(), NoRewrite> {
        let truths = |steps: &Self| operands.iter().map(|&it| steps.truth(it)).collect();
        let truth = match operator {
            Operator::Compare(comparison) => {
                let holds = self.literal(self.bounds.inequation(comparison, operands)?)?;
                let is_defined = self.all_defined(operands);
                self.all(vec![Some(holds), is_defined])
            }
            Operator::And => {
                let truths: Result<Vec<_>, _> = truths(self);
                self.all(truths?.into_iter().map(Some).collect())
            }
            Operator::Or => {
                let truths: Result<Vec<_>, _> = truths(self);
                Some(self.any(&truths?))
            }
            Operator::Not => Some(!self.truth(operands[0])?),
            Operator::Element | Operator::IfThenElse => return self.element(at, operands),
            _ => return self.function(at, operator, operands),
        };
        self.flat[at].truth = Some(truth.unwrap_or_else(|| self.settled(true)));
        Ok(())
    }

    fn literal(&mut self, inequation: Inequation) -> Result<Literal, NoRewrite> {
        let Inequation { terms, relation, constant } = inequation;
        let (terms, constant) = self.sides(&terms, constant)?;
        let holds = |sum: i128| relation.holds(sum.cmp(&constant.into()));
        let &[(weight, var)] = &terms[..] else {
            return Ok(match terms.is_empty() {
                true => self.settled(holds(0)),
                false => reify(self.rewriter, &terms, relation, constant),
            });
        };
        // With one variable, it may hold or fail for one value alone.
        let holds_at = |value: i64| holds(i128::from(weight) * i128::from(value));
        let domain = self.rewriter.domain(var);
        let special = match (relation, domain.min().zip(domain.max())) {
            (Relation::Equal | Relation::NotEqual, _) if weight.unsigned_abs() == 1 => {
                constant.checked_mul(weight)
            }
            (_, Some((low, high))) if domain.size() == 2 && holds_at(low) != holds_at(high) => {
                Some(high)
            }
            _ => None,
        };
        Ok(match special {
            Some(value) if holds_at(value) => Literal::equals(var, value),
            Some(value) => !Literal::equals(var, value),
            None => reify(self.rewriter, &terms, relation, constant),
        })
    }
}
