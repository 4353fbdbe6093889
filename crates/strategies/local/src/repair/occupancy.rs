//! Which members of an all-different group hold each value.

use rustc_hash::FxHashMap;

/// A group gets an array if its values span no more than this many for each member.
const DENSEST_SPAN: u64 = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Holders {
    pub count: u32,
    /// The exclusive or of their positions, which names a lone one.
    pub positions: u32,
}

pub(super) enum Occupancy {
    Dense { low: i64, holders: Vec<Holders> },
    Sparse(FxHashMap<i64, Holders>),
}

impl Occupancy {
    /// For `members` that take values within `low..=high`, offsets included.
    pub fn new(members: usize, (low, high): (i64, i64)) -> Self {
        match high.abs_diff(low) {
            span if span <= DENSEST_SPAN * members as u64 => {
                Self::Dense { low, holders: vec![Holders::default(); span as usize + 1] }
            }
            _ => Self::Sparse(FxHashMap::default()),
        }
    }

    #[inline]
    pub fn of(&self, value: i64) -> Holders {
        match self {
            Self::Dense { low, holders } => holders[value.abs_diff(*low) as usize],
            Self::Sparse(holders) => holders.get(&value).copied().unwrap_or_default(),
        }
    }

    /// Adds a holder, and gives whether it is a repeat.
    #[inline]
    pub fn enter(&mut self, value: i64, position: u32) -> bool {
        let holders = self.entry(value);
        *holders = Holders { count: holders.count + 1, positions: holders.positions ^ position };
        holders.count > 1
    }

    /// Takes a holder away, and gives whether it was a repeat.
    #[inline]
    pub fn leave(&mut self, value: i64, position: u32) -> bool {
        let holders = self.entry(value);
        *holders = Holders { count: holders.count - 1, positions: holders.positions ^ position };
        let is_held = holders.count > 0;
        if let (false, Self::Sparse(holders)) = (is_held, self) {
            holders.remove(&value);
        }
        is_held
    }

    #[inline]
    fn entry(&mut self, value: i64) -> &mut Holders {
        match self {
            Self::Dense { low, holders } => &mut holders[value.abs_diff(*low) as usize],
            Self::Sparse(holders) => holders.entry(value).or_default(),
        }
    }
}
