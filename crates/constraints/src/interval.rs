//! Interval arithmetic that never wraps, and whose bounds may be infinite.

use arcwise_core::engine::Domains;
use arcwise_core::{Domain, Relation, Var};

/// Saturating arithmetic keeps it beyond 64 bits, even after a division by a finite bound.
pub const INFINITY: i128 = i128::MAX;

const LOWEST: i128 = i64::MIN as i128;
const HIGHEST: i128 = i64::MAX as i128;

/// The integers from `low` to `high`. Each bound is infinite, or at most one step outside `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    /// The least member.
    pub low: i128,
    /// The greatest member.
    pub high: i128,
}

impl Interval {
    /// Every integer.
    pub const ALL: Self = Self { low: -INFINITY, high: INFINITY };
    /// No integer.
    pub const EMPTY: Self = Self { low: 1, high: 0 };

    /// The tightest interval that holds `low..=high`.
    #[inline]
    pub fn new(low: i128, high: i128) -> Self {
        Self {
            low: if low < LOWEST { -INFINITY } else { low.min(HIGHEST + 1) },
            high: if high > HIGHEST { INFINITY } else { high.max(LOWEST - 1) },
        }
    }

    /// `low` and all above it.
    pub fn at_least(low: i128) -> Self {
        Self::new(low, INFINITY)
    }

    /// `high` and all below it.
    pub fn at_most(high: i128) -> Self {
        Self::new(-INFINITY, high)
    }

    /// The bounds of `domain`.
    pub fn of_domain(domain: &Domain) -> Self {
        let bounds = domain.min().zip(domain.max());
        bounds.map_or(Self::EMPTY, |(low, high)| Self { low: low.into(), high: high.into() })
    }

    /// The bounds of `var`.
    #[inline]
    pub fn of(store: &(impl Domains + ?Sized), var: Var) -> Self {
        Self { low: store.min(var).into(), high: store.max(var).into() }
    }

    /// The least interval that holds `apply` of each pair of bounds.
    pub fn corners(self, other: Self, apply: impl Fn(i128, i128) -> i128) -> Self {
        let (a, b) = (apply(self.low, other.low), apply(self.low, other.high));
        let (c, d) = (apply(self.high, other.low), apply(self.high, other.high));
        Self::new(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    }

    /// Its part within `i64`, or the nearest value if it has none there.
    pub fn clamped(self) -> (i64, i64) {
        (self.low.clamp(LOWEST, HIGHEST) as i64, self.high.clamp(LOWEST, HIGHEST) as i64)
    }

    /// Whether it has no member.
    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// Whether neither bound is infinite.
    pub fn is_finite(self) -> bool {
        self.low != -INFINITY && self.high != INFINITY
    }

    /// Whether `value` is a member.
    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    /// Its member, if it has exactly one.
    pub fn value(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    /// The members of both.
    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { low: self.low.min(other.low), high: self.high.max(other.high) },
        }
    }

    /// The negatives of its members.
    pub fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    /// Its members above 0.
    pub fn positive(self) -> Self {
        Self { low: self.low.max(1), ..self }
    }

    /// Its members below 0.
    pub fn negative(self) -> Self {
        Self { high: self.high.min(-1), ..self }
    }

    /// The absolute values of its members.
    pub fn magnitudes(self) -> Self {
        Self::new(self.low.max(-self.high).max(0), self.high.max(-self.low))
    }

    /// Its members whose absolute value is in `magnitudes`.
    pub fn with_magnitudes(self, magnitudes: Self) -> Self {
        self.meet(magnitudes).hull(self.meet(magnitudes.negated()))
    }
}

/// `dividend / divisor` rounded down, for a positive divisor.
pub(crate) fn divide_down(dividend: i128, divisor: i128) -> i128 {
    match (i64::try_from(dividend), i64::try_from(divisor)) {
        (_, Ok(1)) => dividend,
        (Ok(dividend), Ok(divisor)) => dividend.div_euclid(divisor).into(),
        _ => dividend.div_euclid(divisor),
    }
}

/// `dividend / divisor` rounded up, for a positive divisor.
pub(crate) fn divide_up(dividend: i128, divisor: i128) -> i128 {
    divide_down(dividend.saturating_neg(), divisor).saturating_neg()
}

/// Narrows the `bounds` of the variables of a weighted sum that is compared with `constant`.
pub fn narrow_sum(
    coefficients: &[i64],
    relation: Relation,
    constant: i128,
    bounds: &mut [Interval],
) {
    for (sign, implied_by) in [(1, Relation::AtMost), (-1, Relation::AtLeast)] {
        if relation == implied_by || relation == Relation::Equal {
            let coefficients = coefficients.iter().map(|&each| sign * i128::from(each));
            narrow_at_most(coefficients, sign * constant, bounds);
        }
    }
}

/// Stops early, with `None`, if the numbers leave `i128`.
fn narrow_at_most(
    coefficients: impl Iterator<Item = i128> + Clone,
    constant: i128,
    bounds: &mut [Interval],
) -> Option<()> {
    let least = |coefficient: i128, of: Interval| {
        let bound = if coefficient > 0 { of.low } else { of.high };
        (coefficient == 0 || bound.abs() != INFINITY).then(|| coefficient * bound)
    };
    let (mut slack, mut infinite_terms) = (constant, 0);
    for (coefficient, &of) in coefficients.clone().zip(&*bounds) {
        match least(coefficient, of) {
            Some(term) => slack = slack.checked_sub(term)?,
            None => infinite_terms += 1,
        }
    }
    for (coefficient, of) in coefficients.zip(bounds).filter(|term| term.0 != 0) {
        let room = match (least(coefficient, *of), infinite_terms) {
            (Some(term), 0) => slack.checked_add(term)?,
            (None, 1) => slack,
            _ => continue,
        };
        let most = divide_down(room, coefficient.abs());
        *of = of.meet(if coefficient > 0 {
            Interval::at_most(most)
        } else {
            Interval::at_least(most.saturating_neg())
        });
    }
    Some(())
}
