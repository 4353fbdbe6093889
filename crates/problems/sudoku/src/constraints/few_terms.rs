//! Filters a sum of two or three cells exactly, with a few shifts for each value of the third.

use super::mask;
use arcwise_core::{Conflict, Store, Var};

/// An open cell of a sum.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) var: Var,
    pub(super) candidates: u64,
    /// Whether its weight is -1, not 1.
    pub(super) is_subtracted: bool,
    /// Cells with the same number differ.
    pub(super) group: u32,
}

impl Term {
    /// Stands in for the third cell of a sum of two.
    pub(super) fn zero() -> Self {
        Self { var: Var::new(0), candidates: 1, is_subtracted: false, group: u32::MAX }
    }

    /// A subtracted value `v` becomes an added `63 - v`. The same step turns it back.
    #[inline]
    fn mirror(&self, mask: u64) -> u64 {
        if self.is_subtracted { mask.reverse_bits() } else { mask }
    }
}

/// Keeps the candidates that some solution uses.
#[inline]
pub(super) fn filter(terms: &[Term; 3], total: i64, store: &mut Store) -> Result<(), Conflict> {
    let [first, second, third] = terms;
    let total = total + 63 * terms.iter().map(|term| i64::from(term.is_subtracted)).sum::<i64>();
    let if_grouped = |a: &Term, b: &Term| if a.group == b.group { u64::MAX } else { 0 };
    let firsts = first.mirror(first.candidates);
    // Backwards, a shift of the second cell gives the values of the first that complete the sum.
    let backwards = |mask: u64| if second.is_subtracted { mask } else { mask.reverse_bits() };
    let seconds = backwards(second.candidates);
    let (mut supported, mut required) = ([0; 3], u64::MAX);
    for value in mask::values(third.mirror(third.candidates)) {
        let (bit, sum @ 0..=126) = (1 << value, total - value as i64) else { continue };
        let half = u64::from(sum % 2 == 0) << (sum / 2);
        let seconds = seconds & !(1 << (63 - value) & if_grouped(second, third));
        let fitting = firsts
            & !(bit & if_grouped(first, third) | half & if_grouped(first, second))
            & (u128::from(seconds) << sum >> 63) as u64;
        let partners = (u128::from(fitting) << 63 >> sum) as u64;
        supported[0] |= fitting;
        supported[1] |= partners;
        if fitting != 0 {
            supported[2] |= bit;
            // Values that pair only with each other are both used, whichever way round.
            let pair = 1 << mask::min(fitting) | 1 << (sum - mask::min(fitting));
            required &= bit | if fitting & !pair == 0 { pair } else { 0 };
        }
    }
    store.retain_mask(first.var, first.mirror(supported[0]))?;
    store.retain_mask(second.var, backwards(supported[1]))?;
    let has_third = third.group != u32::MAX;
    if has_third {
        store.retain_mask(third.var, third.mirror(supported[2]))?;
    }
    let required = required & !1;
    if required == 0 || terms.iter().any(|term| term.is_subtracted) {
        return Ok(());
    }
    store.require(&terms.map(|term| term.var)[..2 + usize::from(has_third)], required)
}
