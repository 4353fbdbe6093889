//! What a propagator is woken by.

use arcwise_core::Var;
use arcwise_core::engine::{Atom, Events};

/// The changes of a variable that a propagator wants to hear of. It may be woken by others too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wake {
    AnyChange,
    BoundMoves,
    MinRises,
    MaxFalls,
    Fixed,
    Loses(i64),
    Becomes(i64),
}

impl Wake {
    /// The change that can make `atom` false.
    pub fn falsifying(atom: &Atom) -> (Var, Self) {
        let wake = match (atom.low == atom.high, atom.low == i64::MIN, atom.is_inside) {
            (true, _, true) => Self::Loses(atom.low),
            (true, _, false) => Self::Becomes(atom.low),
            (false, true, true) | (false, false, false) => Self::MinRises,
            (false, true, false) | (false, false, true) => Self::MaxFalls,
        };
        (atom.var, wake)
    }

    /// Whether the [`Events`] with this index call for it.
    #[inline]
    pub(super) fn follows(self, events: usize) -> bool {
        let [min_rose, max_fell, is_fixed] = unpack(events);
        match self {
            Self::AnyChange | Self::Loses(_) => true,
            Self::BoundMoves => min_rose || max_fell,
            Self::MinRises => min_rose,
            Self::MaxFalls => max_fell,
            Self::Fixed | Self::Becomes(_) => is_fixed,
        }
    }

    /// Its place among a variable's 128 lists by value, which tell values apart modulo 64.
    pub(super) fn value_list(self) -> Option<usize> {
        match self {
            Self::Loses(value) => Some((value & 63) as usize),
            Self::Becomes(value) => Some(64 + (value & 63) as usize),
            _ => None,
        }
    }
}

/// Whether the minimum rose, the maximum fell, and one value is left, by [`Events::index`].
#[inline]
pub(super) fn unpack(index: usize) -> [bool; 3] {
    let flags = [1, 2, 4].map(|bit| index & bit != 0);
    debug_assert_eq!(Events::of(flags[0], flags[1], flags[2]).index(), index);
    flags
}
