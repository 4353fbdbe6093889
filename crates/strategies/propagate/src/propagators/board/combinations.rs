//! Filters cells that all differ by the sets of values that they might hold, eight sets at once.
//!
//! ```text
//! candidates   {1,2,5}  {1,2}  {1,2,3,4}     three cells that sum to 8
//! set {1,2,5}      {5}  {1,2}  {1,2}
//! set {1,3,4}      {1}  {1}                  fails
//! ```

use crate::engine::MOST_VALUES;
use std::array::from_fn;

/// Loops over this many sets are written so that the compiler makes vectors of them.
const LANES: usize = 8;
type Lanes = [u16; LANES];

/// What the sets that fit have in store.
pub(super) struct Support {
    /// For each cell, the candidates that some set uses.
    pub candidates: [u16; MOST_VALUES],
    /// The values of every set.
    pub shared: u16,
}

/// All ones or all zeros.
#[inline(always)]
fn ones(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

#[inline(always)]
fn is_single(values: u16) -> u16 {
    ones(values & values.wrapping_sub(1) == 0)
}

/// `cells` hold one of the first `count` of `sets`, which includes `required`. Some more sets follow.
#[inline(never)]
pub(super) fn support(cells: &[u16], sets: &[u16], count: usize, required: u16) -> Support {
    let mut support = Support { candidates: [0; MOST_VALUES], shared: u16::MAX };
    for (index, sets) in sets.as_chunks::<LANES>().0.iter().take(count.div_ceil(LANES)).enumerate()
    {
        let left = (count - LANES * index).min(LANES) as i16;
        let mut faults: Lanes = from_fn(|lane| ones(lane as i16 >= left) | required & !sets[lane]);
        let [mut once, mut twice, mut placed] = [[0; LANES]; 3];
        for &cell in cells {
            for lane in 0..LANES {
                let own = cell & sets[lane];
                let single = own & is_single(own);
                faults[lane] |= ones(own == 0) | placed[lane] & single;
                placed[lane] |= single;
                twice[lane] |= once[lane] & own;
                once[lane] |= own;
            }
        }
        let fits: Lanes = from_fn(|lane| ones(faults[lane] | once[lane] ^ sets[lane] == 0));
        support.shared &= (0..LANES).fold(u16::MAX, |all, lane| all & (sets[lane] | !fits[lane]));
        let fitting: Lanes = from_fn(|lane| sets[lane] & fits[lane]);
        for (&cell, supported) in cells.iter().zip(&mut support.candidates) {
            let kept: Lanes = from_fn(|lane| {
                let own = cell & fitting[lane];
                let open = own & (is_single(own) | !placed[lane]);
                let only_here = open & !twice[lane];
                only_here | open & ones(only_here == 0)
            });
            *supported |= kept.iter().fold(0, |all, kept| all | kept);
        }
    }
    support
}
