//! What the engine reasons about: literals, and bounds on integers.

use std::ops::Not;

/// A Boolean variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct Lit(pub u32);

impl Lit {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    /// The literal that says that variable number `var` is `value`.
    #[inline]
    pub fn of(var: usize, value: bool) -> Self {
        Self(2 * var as u32 + u32::from(!value))
    }

    pub fn constant(value: bool) -> Self {
        Self::of(0, value)
    }

    #[inline]
    pub fn var(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

/// An integer variable `x`, or its complement `!x`, which is `-x - 1` and so never overflows. The
/// upper bound of one is the lower bound of the other, so only lower bounds need code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct View(pub u32);

impl View {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A statement that can stand on the trail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    Lit(Lit),
    /// The view is at least the value, which is not `i64::MIN`.
    AtLeast(View, i64),
}

impl Fact {
    pub const TRUE: Self = Self::Lit(Lit::TRUE);
}

/// A number that has bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    /// `high` if the literal is true, and `low` if not.
    Flag {
        lit: Lit,
        low: i64,
        high: i64,
    },
    Integer(View),
}

impl Term {
    pub fn constant(value: i64) -> Self {
        Self::Flag { lit: Lit::TRUE, low: value, high: value }
    }

    /// 1 if `lit` is true, and 0 if not.
    pub fn flag(lit: Lit) -> Self {
        Self::Flag { lit, low: 0, high: 1 }
    }

    #[inline]
    pub fn at_least(self, bound: i64) -> Fact {
        match self {
            Self::Flag { lit, low, high } if low < bound && bound <= high => Fact::Lit(lit),
            Self::Flag { low, .. } => Fact::Lit(Lit::constant(bound <= low)),
            Self::Integer(_) if bound == i64::MIN => Fact::TRUE,
            Self::Integer(view) => Fact::AtLeast(view, bound),
        }
    }

    #[inline]
    pub fn at_most(self, bound: i64) -> Fact {
        (!self).at_least(!bound)
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Not for View {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Not for Fact {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Lit(lit) => Self::Lit(!lit),
            Self::AtLeast(view, bound) => Self::AtLeast(!view, -bound),
        }
    }
}

/// The complement, as for a [`View`].
impl Not for Term {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Flag { lit, low, high } => Self::Flag { lit: !lit, low: !high, high: !low },
            Self::Integer(view) => Self::Integer(!view),
        }
    }
}
