//! The steps that compute a number other than a sum.

use super::steps::Steps;
use crate::filters::{Arithmetic, Extreme, Extremum, Lookup};
use crate::operation::Operation;
use crate::rewriting::{flag_of, reify};
use arcwise_core::syntax::Operator;
use arcwise_core::{Domain, Element, Literal, NoRewrite, Relation, Var};

impl Steps<'_> {
    pub(super) fn function(
        &mut self,
        at: usize,
        operator: Operator,
        operands: &[usize],
    ) -> Result<(), NoRewrite> {
        let mut is_defined = self.all_defined(operands);
        if !self.bounds.is_linear(at) {
            let arguments = self.variables(operands)?;
            let result = self.result(at, self.bounds.domain(at));
            let has_value = self.post_function(operator, &arguments, result);
            is_defined = self.all(vec![is_defined, has_value]);
        }
        self.flat[at].is_defined = is_defined;
        Ok(())
    }

    /// Gives the literal that the function is defined for `arguments`, unless it always is.
    fn post_function(
        &mut self,
        operator: Operator,
        arguments: &[Var],
        result: Var,
    ) -> Option<Literal> {
        let is_flag = |var: Var| *self.rewriter.domain(var) == Domain::from(0..=1);
        let (operation, a, b, has_value) = match (operator, arguments) {
            (_, []) => return Some(self.settled(false)),
            (Operator::Product, &[a, b]) if a == b => (Operation::Power, a, self.constant(2), None),
            (Operator::Product, &[a, b]) if is_flag(a) || is_flag(b) => {
                let (flag, other) = if is_flag(a) { (a, b) } else { (b, a) };
                let choice = Element::new([self.constant(0), other], flag, result);
                self.rewriter.add(choice);
                return None;
            }
            (Operator::Product, &[a, b]) => (Operation::Product, a, b, None),
            (Operator::Quotient | Operator::Remainder, &[a, b]) => {
                let is_quotient = operator == Operator::Quotient;
                let operation =
                    if is_quotient { Operation::Quotient } else { Operation::Remainder };
                let allowed = self.rewriter.domain(b).difference(&[0].into());
                let has_value = self.rewriter.domain(b).contains(0).then(|| !Literal::equals(b, 0));
                (operation, a, self.or_else(b, has_value, &allowed, 1), has_value)
            }
            (Operator::Abs, &[a]) => (Operation::Magnitude, a, a, None),
            _ => {
                let is_maximum = operator == Operator::Maximum;
                let extreme = if is_maximum { Extreme::Largest } else { Extreme::Smallest };
                self.rewriter.add(Extremum::new(extreme, [&[result], arguments].concat()));
                return None;
            }
        };
        self.rewriter.add(Arithmetic::new(operation, [a, b, result]));
        has_value
    }

    /// `var` if it `is_allowed`, which means that it is in `allowed`, and otherwise `stand_in`.
    fn or_else(
        &mut self,
        var: Var,
        is_allowed: Option<Literal>,
        allowed: &Domain,
        stand_in: i64,
    ) -> Var {
        let Some(is_allowed) = is_allowed else { return var };
        let values = Domain::from_ranges(allowed.ranges().chain([stand_in..=stand_in]));
        let safe = self.rewriter.variable(values);
        let choice = [self.constant(stand_in), var];
        let flag = flag_of(self.rewriter, is_allowed);
        self.rewriter.add(Element::new(choice, flag, safe));
        safe
    }

    pub(super) fn element(&mut self, at: usize, operands: &[usize]) -> Result<(), NoRewrite> {
        let (index_step, entries) = (operands[0], &operands[1..]);
        if entries.is_empty() {
            self.result(at, [0].into());
            self.flat[at].is_defined = Some(self.settled(false));
            return Ok(());
        }
        let (index, last) = (self.variable(index_step)?, entries.len() as i64 - 1);
        let (range, picks) =
            (self.bounds.of(index_step), self.bounds.picks(index_step, entries.len()));
        let limits = [
            (range.low < 0, Relation::AtLeast, 0),
            (range.high > last.into(), Relation::AtMost, last),
        ];
        let limits = limits.map(|(may_pass, relation, end)| {
            may_pass.then(|| reify(self.rewriter, &[(1, index)], relation, end))
        });
        let is_inside = self.all(limits.into());
        let (first, last) = (*picks.start() as i64, *picks.end() as i64);
        let index = self.or_else(index, is_inside, &(first..=last).into(), first);

        let constant = |&entry: &usize| self.bounds.of(entry).value().map(|value| value as i64);
        if let Some(values) = entries.iter().map(constant).collect::<Option<Vec<_>>>() {
            let result = self.result(at, values[picks].iter().copied().collect());
            self.rewriter.add(Lookup::new(index, values.into(), 0, result));
        } else {
            let (array, result) =
                (self.variables(entries)?, self.result(at, self.bounds.domain(at)));
            self.rewriter.add(Element::new(array, index, result));
        }
        let has_entry = self.picked_is_defined(index, entries);
        self.flat[at].is_defined =
            self.all(vec![self.flat[index_step].is_defined, is_inside, has_entry]);
        Ok(())
    }

    /// Only the entry that is picked has to have a value.
    fn picked_is_defined(&mut self, index: Var, entries: &[usize]) -> Option<Literal> {
        let mut conditions = Vec::new();
        for (pick, &entry) in (0..).zip(entries) {
            let is_defined = self.flat[entry].is_defined;
            conditions.push(is_defined.map(|it| self.any(&[!Literal::equals(index, pick), it])));
        }
        self.all(conditions)
    }
}
