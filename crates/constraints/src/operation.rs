//! The non-linear functions of two integers: their exact values, and reasoning on their bounds.

use crate::interval::{Interval, divide_down, divide_up};

/// A function of two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Their product.
    Product,
    /// Rounds towards zero.
    Quotient,
    /// Has the sign of the dividend.
    Remainder,
    /// With a negative exponent, the quotient of 1 and the positive power.
    Power,
    /// The absolute value of the first operand. The second is ignored.
    Magnitude,
}

/// The bounds of the two operands and of the result.
pub type Bounds = [Interval; 3];

impl Operation {
    /// `None` if the result is undefined or does not fit.
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Product => a.checked_mul(b),
            Self::Quotient => a.checked_div(b),
            Self::Remainder => (b != 0).then(|| a.wrapping_rem(b)),
            Self::Magnitude => a.checked_abs(),
            Self::Power => match a {
                0 if b < 0 => None,
                0 => Some(i64::from(b == 0)),
                1 | -1 => Some(if b % 2 == 0 { 1 } else { a }),
                _ if b < 0 => Some(0),
                _ => a.checked_pow(b.try_into().ok()?),
            },
        }
    }

    /// Bounds that every solution within `bounds`, none of which is empty, also keeps.
    pub fn narrow(self, bounds: Bounds) -> Bounds {
        let [a, b, result] = bounds;
        match self {
            Self::Product => {
                [factor(result, b), factor(result, a), a.corners(b, i128::saturating_mul)]
            }
            Self::Quotient => by_sign_of_divisor(bounds),
            Self::Remainder => remainder(bounds),
            Self::Power => power(bounds),
            Self::Magnitude => {
                [a.with_magnitudes(result.meet(Interval::at_least(0))), b, a.magnitudes()]
            }
        }
    }
}

/// The values that give `product` when multiplied by one of `other`.
fn factor(product: Interval, other: Interval) -> Interval {
    if product.contains(0) && other.contains(0) {
        return Interval::ALL;
    }
    let divide = |product: Interval, by: Interval| {
        if by.is_empty() {
            return by;
        }
        Interval::new(
            divide_up(product.low, if product.low < 0 { by.low } else { by.high }),
            divide_down(product.high, if product.high < 0 { by.high } else { by.low }),
        )
    };
    divide(product, other.positive()).hull(divide(product.negated(), other.negative().negated()))
}

fn by_sign_of_divisor([a, b, result]: Bounds) -> Bounds {
    let positive = quotient([a, b.positive(), result]);
    let negative = quotient([a, b.negative().negated(), result.negated()])
        .map(|[a, b, result]| [a, b.negated(), result.negated()]);
    match (positive, negative) {
        (Some(first), Some(second)) => std::array::from_fn(|at| first[at].hull(second[at])),
        (first, second) => first.or(second).unwrap_or([Interval::EMPTY; 3]),
    }
}

/// For a positive divisor. `None` if there is no solution.
fn quotient([a, b, result]: Bounds) -> Option<Bounds> {
    if b.is_empty() {
        return None;
    }
    let result = result.meet(a.corners(b, |a, b| a.signum() * divide_down(a.abs(), b)));
    let smallest_dividend = |quotient: i128| match quotient {
        1.. => quotient.saturating_mul(b.low),
        _ => quotient.saturating_sub(1).saturating_mul(b.high).saturating_add(1),
    };
    let dividends = Interval::new(smallest_dividend(result.low), -smallest_dividend(-result.high));
    let a = a.meet(dividends);
    if a.is_empty() || result.is_empty() {
        return None;
    }
    let (dividend, quotient) = (a.magnitudes(), result.magnitudes());
    let mut b =
        b.meet(Interval::at_least(divide_down(dividend.low, quotient.high.saturating_add(1)) + 1));
    if quotient.low > 0 {
        b = b.meet(Interval::at_most(divide_down(dividend.high, quotient.low)));
    }
    (!b.is_empty()).then_some([a, b, result])
}

fn remainder([a, b, result]: Bounds) -> Bounds {
    let largest = b.magnitudes().high - 1;
    let mut results = Interval::new(a.low.min(0).max(-largest), a.high.max(0).min(largest));
    if let Some(divisor) = b.magnitudes().value().filter(|&divisor| divisor > 0)
        && a.is_finite()
        && a.low / divisor == a.high / divisor
    {
        results = Interval::new(a.low % divisor, a.high % divisor);
    }
    let dividends = match (result.low, result.high) {
        (low @ 1.., _) => Interval::at_least(low),
        (_, high @ ..0) => Interval::at_most(high),
        _ => Interval::ALL,
    };
    [dividends, b.with_magnitudes(Interval::at_least(result.magnitudes().low + 1)), results]
}

fn power([base, exponent, result]: Bounds) -> Bounds {
    // 128 is enough for every base above 1 to saturate.
    let raise = |base: i128, exponent: i128| base.saturating_pow(exponent.clamp(0, 128) as u32);
    let (bases, results) = (base.magnitudes(), result.magnitudes());
    let smallest = if exponent.low < 0 { 0 } else { raise(bases.low, exponent.low) };
    let smallest = if bases.low == 0 { 0 } else { smallest };
    let reached = Interval::new(smallest, raise(bases.high.max(1), exponent.high));
    let is_even = exponent.value().is_some_and(|exponent| exponent % 2 == 0);
    let new_result =
        if is_even || base.low >= 0 { reached } else { result.with_magnitudes(reached) };

    let mut new_bases = Interval::at_least(0);
    if exponent.low >= 1 {
        if results.low > 0 {
            new_bases.low = root(results.low - 1, exponent.high) + 1;
        }
        if results.is_finite() {
            new_bases.high = root(results.high, exponent.low);
        }
    }
    let mut new_exponent = Interval::ALL;
    if bases.low >= 2 {
        if results.low > 0 {
            new_exponent.low = 0;
        }
        if results.is_finite() {
            new_exponent.high = results.high.checked_ilog(bases.low).map_or(-1, i128::from);
        }
    }
    [base.with_magnitudes(new_bases), new_exponent, new_result]
}

/// The largest integer whose `degree`-th power is at most `value`, a finite bound.
fn root(value: i128, degree: i128) -> i128 {
    match degree {
        1 => value,
        2 => (value as u64).isqrt().into(),
        _ => (0..22).rev().fold(0, |root: i128, bit| {
            let larger = root | 1 << bit;
            if larger.saturating_pow(degree.min(128) as u32) <= value { larger } else { root }
        }),
    }
}
