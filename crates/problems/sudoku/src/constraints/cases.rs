//! Filters cells that all differ by going through the sets of values that they might hold.

use super::{Combinations, mask};
use arcwise_core::{Conflict, Store, Var};

const MOST_CELLS: usize = Combinations::LARGEST;

/// Collects the candidates that at least one case supports.
///
/// ```text
/// candidates   {1,2,5}  {1,2}  {1,2,3,4}     three cells that sum to 8
/// case {1,2,5}     {5}  {1,2}  {1,2}
/// case {1,3,4}     {1}  {1}                  fails
/// ```
pub(crate) struct Cases<'a> {
    vars: &'a [Var],
    candidates: [u64; MOST_CELLS],
    supported: [u64; MOST_CELLS],
    /// The values that every case so far uses.
    required: u64,
}

impl<'a> Cases<'a> {
    /// `vars` are no more than [`Combinations::LARGEST`].
    #[inline]
    pub(crate) fn new(vars: &'a [Var], store: &Store) -> Self {
        let mut candidates = [0; MOST_CELLS];
        candidates.iter_mut().zip(vars).for_each(|(mask, &var)| *mask = store.mask(var));
        Self { vars, candidates, supported: [0; MOST_CELLS], required: u64::MAX }
    }

    /// The candidates of the cell at `position`.
    #[inline]
    pub(crate) fn candidates(&self, position: usize) -> u64 {
        self.candidates[position]
    }

    /// Every value that one of the cells at `positions` may hold.
    #[inline]
    pub(crate) fn union(&self, positions: std::ops::Range<usize>) -> u64 {
        self.candidates[positions].iter().fold(0, |all, mask| all | mask)
    }

    /// The case that the cells hold exactly `values`, each of them one of `allowed(position)`.
    #[inline]
    pub(crate) fn admit(&mut self, values: u64, allowed: impl Fn(usize) -> u64) {
        let candidates = &self.candidates[..self.vars.len()];
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for (position, candidates) in candidates.iter().enumerate() {
            let left = candidates & allowed(position);
            let single = if mask::is_single(left) { left } else { 0 };
            if left == 0 || placed & single != 0 {
                return;
            }
            placed |= single;
            twice |= once & left;
            once |= left;
        }
        if once != values {
            return;
        }
        self.required &= values;
        for (position, (candidates, supported)) in
            candidates.iter().zip(&mut self.supported).enumerate()
        {
            let left = candidates & allowed(position);
            let open = if mask::is_single(left) { left } else { left & !placed };
            let only_here = open & !twice;
            *supported |= if only_here == 0 { open } else { only_here };
        }
    }

    /// Removes the candidates that no case supports.
    #[inline]
    pub(crate) fn apply(&self, store: &mut Store) -> Result<(), Conflict> {
        let mut supported = self.vars.iter().zip(&self.supported);
        supported.try_for_each(|(&var, &mask)| store.retain_mask(var, mask))
    }

    /// Also keeps the values that every case uses from the cells that see all of their places.
    #[inline]
    pub(crate) fn apply_with_required(&self, store: &mut Store) -> Result<(), Conflict> {
        self.apply(store)?;
        if self.required == 0 { Ok(()) } else { store.require(self.vars, self.required) }
    }
}
