//! What to optimise.

use crate::{Domain, Var};

/// Which solutions are best. To optimise an expression, tie a variable to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// The smaller this variable, the better.
    Minimize(Var),
    /// The larger this variable, the better.
    Maximize(Var),
}

impl Objective {
    /// The variable that is optimised.
    pub fn var(self) -> Var {
        let (Self::Minimize(var) | Self::Maximize(var)) = self;
        var
    }

    /// The values that beat `value`.
    pub fn better_than(self, value: i64) -> Domain {
        Domain::from_ranges(match self {
            Self::Minimize(_) => value.checked_sub(1).map(|bound| i64::MIN..=bound),
            Self::Maximize(_) => value.checked_add(1).map(|bound| bound..=i64::MAX),
        })
    }

    /// The better of two values.
    #[doc(hidden)]
    pub fn better_of(self, a: i64, b: i64) -> i64 {
        if matches!(self, Self::Minimize(_)) { a.min(b) } else { a.max(b) }
    }

    /// The worse of two values, which is the tighter of two bounds.
    #[doc(hidden)]
    pub fn worse_of(self, a: i64, b: i64) -> i64 {
        if matches!(self, Self::Minimize(_)) { a.max(b) } else { a.min(b) }
    }
}
