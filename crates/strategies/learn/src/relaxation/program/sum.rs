//! Linear expressions over the columns of a program.

use std::ops::{Add, Mul, Sub};

/// A column may occur in several terms.
#[derive(Clone, Default)]
pub(super) struct Sum {
    pub terms: Vec<(usize, i128)>,
    pub constant: i128,
    /// Whether a number outgrew 64 bits, so that the others mean nothing.
    pub overflowed: bool,
}

impl Sum {
    pub fn constant(value: impl Into<i128>) -> Self {
        Self { constant: 1, ..Self::default() } * value
    }

    pub fn column(column: usize) -> Self {
        Self { terms: vec![(column, 1)], ..Self::default() }
    }

    /// One minus the sum.
    pub fn complement(self) -> Self {
        Self::constant(1) - self
    }

    /// Leaves one term for each column, in order, and none that is zero.
    pub fn merge(&mut self) {
        self.terms.sort_unstable_by_key(|term| term.0);
        self.terms.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        self.terms.retain(|term| term.1 != 0);
    }
}

impl Add for Sum {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.terms.extend(other.terms);
        self.constant += other.constant;
        self.overflowed |= other.overflowed;
        self
    }
}

impl Sub for Sum {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(other.mul(-1))
    }
}

impl<T: Into<i128>> Mul<T> for Sum {
    type Output = Self;

    fn mul(mut self, factor: T) -> Self {
        let factor = factor.into();
        for number in self.terms.iter_mut().map(|term| &mut term.1).chain([&mut self.constant]) {
            let product = number.checked_mul(factor).filter(|&it| i64::try_from(it).is_ok());
            self.overflowed = self.overflowed || product.is_none();
            *number = product.unwrap_or(0);
        }
        self
    }
}

impl std::iter::Sum for Sum {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
