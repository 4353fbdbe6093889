//! Numbers of solutions, which soon outgrow every primitive type, even `f64`.

use std::fmt;

/// A number that is not negative, of any size.
///
/// It displays as `6.67e21`, or with as many decimals as the format asks for.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude {
    ln: f64,
}

impl Magnitude {
    pub(crate) const ZERO: Self = Self { ln: f64::NEG_INFINITY };
    pub(crate) const ONE: Self = Self { ln: 0.0 };

    /// The number, or infinity if it is above 1.8e308.
    pub fn to_f64(self) -> f64 {
        self.ln.exp()
    }

    /// Its logarithm to base 10.
    pub fn log10(self) -> f64 {
        self.ln / std::f64::consts::LN_10
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let (high, low) = (self.ln.max(other.ln), self.ln.min(other.ln));
        Self { ln: if low == f64::NEG_INFINITY { high } else { high + (low - high).exp().ln_1p() } }
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        Self { ln: self.ln + factor.ln() }
    }

    pub(crate) fn squared(self) -> Self {
        Self { ln: 2.0 * self.ln }
    }

    pub(crate) fn over(self, divisor: Self) -> f64 {
        (self.ln - divisor.ln).exp()
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self { ln: self.ln.max(other.ln) }
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ZERO {
            return formatter.write_str("0");
        }
        let (decimals, exponent) = (formatter.precision().unwrap_or(2), self.log10().floor());
        // Rounding may carry into the exponent.
        let small = format!("{:.decimals$e}", 10_f64.powf(self.log10() - exponent));
        let (digits, carry) = small.split_once('e').ok_or(fmt::Error)?;
        write!(formatter, "{digits}e{}", exponent as i64 + i64::from(carry == "1"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_prints_three_digits_at_any_size() {
        let of = |number| Magnitude::ONE.times(number);
        assert_eq!(of(6.670_903e21).to_string(), "6.67e21");
        assert_eq!(of(9996.0).to_string(), "1.00e4");
        assert_eq!(format!("{:.1}", of(3e200).squared().plus(of(1e200).squared())), "1.0e401");
        assert_eq!(Magnitude::ZERO.plus(Magnitude::ZERO).to_string(), "0");
    }
}
