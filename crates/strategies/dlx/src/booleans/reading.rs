//! Reads a sum or a clause as a statement about bits.

use super::{Bit, Booleans, Cardinality, Implication, Veto};
use arcwise_core::lowering::Primitive;
use arcwise_core::{Clause, Domain, Linear, Literal, Relation, Var};

pub(super) struct Reader<'a> {
    pub(super) domains: &'a [Domain],
    pub(super) is_boolean: &'a [bool],
}

impl Reader<'_> {
    /// Adds `primitive` to `found`, or gives `None` if it has none of those forms.
    pub(super) fn read(&self, primitive: &Primitive, found: &mut Booleans) -> Option<()> {
        match primitive {
            Primitive::Linear(linear) => self.linear(linear, found),
            Primitive::Clause(clause) => self.clause(clause, found),
            _ => None,
        }
    }

    fn fixed_value(&self, var: Var) -> Option<i64> {
        let domain = &self.domains[var.index()];
        domain.min().filter(|_| domain.size() == 1)
    }

    /// The bit that is the same as `literal`.
    fn bit(&self, literal: Literal) -> Option<Bit> {
        let is_open =
            self.is_boolean[literal.var().index()] && literal.holds(0) != literal.holds(1);
        is_open.then(|| Bit::new(literal.var(), literal.holds(1)))
    }

    fn linear(&self, linear: &Linear, found: &mut Booleans) -> Option<()> {
        let sum = self.cardinality(linear)?;
        match linear.condition() {
            None => found.cardinalities.push(sum),
            Some(condition) if (sum.least, sum.most) == (0, 0) => {
                found.vetoes.push(Veto { condition: self.bit(condition)?, bits: sum.bits });
            }
            Some(_) => return None,
        }
        Some(())
    }

    /// A sum whose open terms are all 0/1, with coefficients of one size. `-x` is `(x == 0) - 1`.
    fn cardinality(&self, linear: &Linear) -> Option<Cardinality> {
        let (mut bits, mut weight) = (Vec::with_capacity(linear.terms().len()), None);
        let mut total = i128::from(linear.constant());
        for (coefficient, var) in linear.terms() {
            if !self.is_boolean[var.index()] {
                total -= i128::from(coefficient) * i128::from(self.fixed_value(var)?);
            } else if *weight.get_or_insert(coefficient.unsigned_abs())
                == coefficient.unsigned_abs()
            {
                total -= i128::from(coefficient.min(0));
                bits.push(Bit::new(var, coefficient > 0));
            } else {
                return None;
            }
        }
        let weight = i128::from(weight?);
        let (floor, ceiling) = (total.div_euclid(weight), -(-total).div_euclid(weight));
        match linear.relation() {
            Relation::Equal => Some(between(bits, ceiling, floor)),
            Relation::AtMost => Some(between(bits, 0, floor)),
            Relation::AtLeast => Some(between(bits, ceiling, i128::MAX)),
            Relation::NotEqual => None,
        }
    }

    fn clause(&self, clause: &Clause, found: &mut Booleans) -> Option<()> {
        let (mut bits, mut others) = (Vec::new(), Vec::new());
        for &literal in clause.literals() {
            let is_false = self.fixed_value(literal.var()).is_some_and(|it| !literal.holds(it));
            match self.bit(literal) {
                Some(bit) => bits.push(bit),
                None if is_false => {}
                None => others.push(literal),
            }
        }
        match (&bits[..], &others[..]) {
            ([_, ..], []) => found.cardinalities.push(between(bits, 1, i128::MAX)),
            (&[bit], &[literal]) if !self.is_boolean[literal.var().index()] => {
                found.implications.push(Implication { condition: !bit, literal });
            }
            _ => return None,
        }
        Some(())
    }
}

/// The bounds on `bits`, or the same rule on their opposites if more of those say "is 1". An
/// implication becomes "at most one".
fn between(mut bits: Vec<Bit>, least: i128, most: i128) -> Cardinality {
    bits.sort_unstable();
    bits.dedup();
    let count = bits.len();
    let (least, most) = (least.max(0), most.min(count as i128));
    if least > most {
        return Cardinality { bits: Vec::new(), least: 1, most: 0 };
    }
    let (least, most) = (least as usize, most as usize);
    let zeros = bits.iter().filter(|bit| !bit.is_one()).count();
    if 2 * zeros < count || (2 * zeros == count && most < count) {
        return Cardinality { bits, least, most };
    }
    bits.iter_mut().for_each(|bit| *bit = !*bit);
    bits.sort_unstable();
    Cardinality { bits, least: count - most, most: count - least }
}
