//! What a store logs of each narrowing.

use crate::Var;

/// What happened to the bounds of a domain. The default is a change strictly between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Events(u8);

impl Events {
    /// How many different values there are: [`index`](Self::index) is below this.
    pub const COUNT: usize = 8;

    /// Whether the minimum rose, the maximum fell, and one value is left.
    #[inline]
    pub fn of(min_rose: bool, max_fell: bool, is_fixed: bool) -> Self {
        Self(u8::from(min_rose) | u8::from(max_fell) << 1 | u8::from(is_fixed) << 2)
    }

    /// A number for looking up what these events wake.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One narrowing of one domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The variable.
    pub var: Var,
    /// What happened to its bounds.
    pub events: Events,
    /// Bit `v mod 64` is set for each value `v` that went. Other bits may be set too.
    pub lost: u64,
}
