//! Division that rounds down, for front ends whose language divides so.

use super::bounds::Bounds;
use super::condition::{Condition, Operand};
use super::functions::if_then_else;
use super::tape::Tape;
use arcwise_core::{Domain, Expr};

/// The quotient, rounded down, and the remainder, which has the sign of the divisor. `domains`
/// holds those of the variables, by index.
pub fn floored_division(dividend: Expr, divisor: Expr, domains: &[Domain]) -> (Expr, Expr) {
    let (quotient, remainder) = (&dividend / &divisor, &dividend % &divisor);
    if are_never_negative(&[dividend, divisor.clone()], domains) {
        return (quotient, remainder);
    }
    let was_rounded_up = have_opposite_signs(&remainder, &divisor);
    (quotient - &was_rounded_up, remainder + if_then_else(was_rounded_up, divisor, 0))
}

fn are_never_negative(expressions: &[Expr], domains: &[Domain]) -> bool {
    let tape = Tape::new(expressions);
    Bounds::new(&tape, |var| domains.get(var.index()))
        .is_ok_and(|bounds| tape.roots.iter().all(|&root| bounds.of(root).low >= 0))
}

fn have_opposite_signs(a: &Expr, b: &Expr) -> Condition {
    a.less_than(0).and(b.greater_than(0)).or(a.greater_than(0).and(b.less_than(0)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value_of;
    use arcwise_core::Var;

    #[test]
    fn it_rounds_down_whatever_the_signs() {
        for values in [Domain::from(-7..=7), Domain::from(0..=7)] {
            let [a, b] = [0, 1].map(|index| Var::new(index).into());
            let (quotient, remainder) = floored_division(a, b, &[values.clone(), values.clone()]);
            for (a, b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
                let floor = (b != 0).then(|| (a as f64 / b as f64).floor() as i64);
                assert_eq!(value_of(&quotient, &[a, b]), floor);
                assert_eq!(value_of(&remainder, &[a, b]), floor.map(|floor| a - floor * b));
            }
        }
    }
}
