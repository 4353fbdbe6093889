//! Sums so short that the literals of their variables are enough.

use super::sum::Sum;
use crate::circuit::{Bit, Circuit, Overrun};
use crate::integers::Integers;
use arcwise_core::{Literal, Relation};

/// A sum of at most one term, whose coefficient is therefore 1 or -1.
pub(crate) fn encode_bound(
    sum: &Sum,
    condition: Bit,
    integers: &mut Integers,
    circuit: &mut Circuit,
) -> Result<(), Overrun> {
    let Some(&(sign, var)) = sum.terms.first() else {
        circuit.clause([!condition]);
        return circuit.check();
    };
    // The bounds leave the comparison open, so this lies between them.
    let value = i128::from(sign) * sum.constant;
    let holds = if matches!(sum.relation, Relation::Equal | Relation::NotEqual) {
        integers
            .bit(Literal::equals(var, value as i64), circuit)
            .is(sum.relation == Relation::Equal)
    } else {
        if integers.is_listed(var) {
            integers.add_ladder(var, circuit)?;
        }
        let is_lower = (sum.relation == Relation::AtLeast) == (sign > 0);
        integers.at_least(var, value + i128::from(!is_lower), circuit).is(is_lower)
    };
    circuit.clause([!condition, holds]);
    circuit.check()
}

/// An equation or a disequation of two listed variables: each value of one requires, or forbids,
/// its partner in the other.
pub(crate) fn encode_pair(
    sum: &Sum,
    condition: Bit,
    integers: &Integers,
    circuit: &mut Circuit,
) -> Result<(), Overrun> {
    let (choices, is_equation) = (&integers.choices, sum.relation == Relation::Equal);
    for side in 0..=usize::from(is_equation) {
        let [(a, x), (b, y)] = [side, 1 - side].map(|at| sum.terms[at]);
        for choice in choices.of(x) {
            let rest = sum.constant - i128::from(a) * i128::from(choices.value(choice));
            let value = i64::try_from(rest / i128::from(b)).ok();
            let value = value.filter(|_| rest % i128::from(b) == 0);
            let partner = value.and_then(|value| choices.find(y, value));
            let is_partner = partner.map_or(Bit::FALSE, Bit::made);
            circuit.clause([!condition, !Bit::made(choice), is_partner.is(is_equation)]);
            circuit.check()?;
        }
    }
    Ok(())
}
