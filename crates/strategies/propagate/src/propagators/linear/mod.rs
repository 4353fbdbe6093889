//! Linear constraints: simplified first, then given the cheapest propagator that fits.

mod difference;
mod sum;

pub(super) use difference::{MOST_VALUES_COMPARED, can_be_equal, make_equal};

use super::exclusion::Exclusions;
use super::{clause, pair};
use crate::engine::{Builder, RunStatus, Wake};
use arcwise_core::engine::{Atom, SearchStore};
use arcwise_core::{Conflict, Linear, NormalSum, Relation, Store, Var};

/// A [`Relation`] without `AtLeast`, which is `AtMost` with the signs flipped.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Comparison {
    Equal,
    NotEqual,
    AtMost,
}

/// A linear constraint over open variables, whose coefficients have no common divisor.
struct Reduced {
    terms: Vec<(i128, Var)>,
    comparison: Comparison,
    constant: i128,
    condition: Condition,
}

/// The atom that switches a constraint on, or `None` if it is always on.
#[derive(Clone, Copy)]
struct Condition(Option<Atom>);

impl Condition {
    #[inline]
    fn truth(&self, store: &Store) -> Option<bool> {
        self.0.as_ref().map_or(Some(true), |atom| atom.truth(store))
    }

    /// The comparison cannot hold, so the condition must not.
    #[inline]
    fn refute(&self, store: &mut SearchStore) -> Result<RunStatus, Conflict> {
        (!self.0.ok_or(Conflict)?).enforce(store)?;
        Ok(RunStatus::Entailed)
    }

    /// The change that can make it true.
    fn watch(&self) -> Option<(Var, Wake)> {
        self.0.map(|atom| Wake::falsifying(&!atom))
    }

    /// Posts that the condition implies `consequence`, which is false if there is none.
    fn imply(&self, builder: &mut Builder, consequence: Option<Atom>) -> Result<(), Conflict> {
        clause::post(builder, self.0.map(|atom| !atom).into_iter().chain(consequence))
    }
}

pub(super) fn post(
    builder: &mut Builder,
    exclusions: &mut Exclusions,
    linear: &Linear,
) -> Result<(), Conflict> {
    let store = &builder.store;
    let atom = linear.condition().map(|literal| Atom::from(literal).simplified(store));
    let condition = match Condition(atom).truth(store) {
        Some(false) => return Ok(()),
        Some(true) => Condition(None),
        None => Condition(atom),
    };
    let reduced = match reduce(linear, condition, store) {
        Simplified::Always => return Ok(()),
        Simplified::Never => return condition.imply(builder, None),
        Simplified::Open(reduced) => reduced,
    };
    match (&reduced.terms[..], i64::try_from(reduced.constant)) {
        (&[(sign, var)], _) => return post_unary(builder, &reduced, sign, var),
        (&[(1, x), (-1, y)] | &[(-1, y), (1, x)], Ok(constant)) => {
            let is_exclusion = reduced.comparison == Comparison::NotEqual && condition.0.is_none();
            if !(is_exclusion && exclusions.add(x, y, constant)) {
                difference::post(builder, [x, y], reduced.comparison, constant, condition);
            }
        }
        (&[(a, x), (b, y)], _)
            if reduced.comparison == Comparison::Equal
                && condition.0.is_none()
                && pair::fits(store, [x, y]) =>
        {
            let partner = |value: i64| {
                let rest = reduced.constant - a * i128::from(value);
                let other = i64::try_from(rest / b).ok()?;
                (rest % b == 0 && store.contains(y, other)).then_some([value, other])
            };
            let pairs: Vec<_> = store.values(x).filter_map(partner).collect();
            pair::post(builder, [x, y], pairs.into_iter());
        }
        _ => sum::post(builder, &reduced),
    }
    Ok(())
}

/// `sign * var` is compared with the constant, which is within its bounds, so within `i64`.
fn post_unary(
    builder: &mut Builder,
    reduced: &Reduced,
    sign: i128,
    var: Var,
) -> Result<(), Conflict> {
    let value = (sign * reduced.constant) as i64;
    let atom = match reduced.comparison {
        Comparison::Equal => Atom::equals(var, value),
        Comparison::NotEqual => !Atom::equals(var, value),
        Comparison::AtMost if sign > 0 => Atom::at_most(var, value),
        Comparison::AtMost => Atom::at_least(var, value),
    };
    reduced.condition.imply(builder, Some(atom))
}

enum Simplified {
    Always,
    Never,
    /// The constant lies within the bounds of the sum, which has at least one term.
    Open(Reduced),
}

fn reduce(linear: &Linear, condition: Condition, store: &Store) -> Simplified {
    let (comparison, sign) = match linear.relation() {
        Relation::Equal => (Comparison::Equal, 1),
        Relation::NotEqual => (Comparison::NotEqual, 1),
        Relation::AtMost => (Comparison::AtMost, 1),
        Relation::AtLeast => (Comparison::AtMost, -1),
    };
    let sum = NormalSum::new(linear.terms(), linear.constant(), |var| store.value(var));
    let (constant, divisor) = (sign * sum.constant, i128::from(sum.divisor().max(1)));
    let signed = sum.terms.iter().map(|&(coefficient, var)| (sign * i128::from(coefficient), var));
    let mut terms: Vec<_> = signed.collect();
    let (least, most) = terms.iter().fold((0, 0), |(least, most), &(coefficient, var)| {
        let [a, b] = [store.min(var), store.max(var)].map(|end| coefficient * i128::from(end));
        (least + a.min(b), most + a.max(b))
    });
    let can_be_equal = (least..=most).contains(&constant) && constant % divisor == 0;
    let verdict = match comparison {
        Comparison::AtMost => (constant < least || constant >= most).then_some(constant >= most),
        _ if can_be_equal && !terms.is_empty() => None,
        _ => Some(can_be_equal == (comparison == Comparison::Equal)),
    };
    if let Some(holds) = verdict {
        return if holds { Simplified::Always } else { Simplified::Never };
    }
    if divisor > 1 {
        terms.iter_mut().for_each(|term| term.0 /= divisor);
    }
    Simplified::Open(Reduced {
        terms,
        comparison,
        constant: constant.div_euclid(divisor),
        condition,
    })
}
