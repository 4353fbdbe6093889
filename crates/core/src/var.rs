//! The handle of a variable.

use std::fmt;
use std::ops::Index;

/// A variable of a [`Model`](crate::Model). Variables are numbered from 0 in the order they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    /// The variable with this number.
    #[inline]
    pub fn new(index: usize) -> Self {
        // Saturating keeps an absurd index outside every model, where `validate` finds it.
        Self(u32::try_from(index).unwrap_or(u32::MAX))
    }

    /// Its number, which is also its position in a solution.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// `solution[var]` is the value of `var`.
impl Index<Var> for Vec<i64> {
    type Output = i64;

    #[inline]
    fn index(&self, var: Var) -> &i64 {
        &self[var.index()]
    }
}

/// `x3`: what a variable with no name is called.
impl fmt::Display for Var {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "x{}", self.0)
    }
}
