//! Which variables must differ, and what follows from that when a value is required.

use super::{Conflict, Store};
use crate::Var;

/// The matrix is quadratic, so later variables go without. This many take 2 MiB.
const MOST_VARIABLES: usize = 4096;

/// A symmetric bit matrix: the pairs of variables that never take the same value.
#[derive(Clone, Default)]
pub(super) struct DisequalityGraph {
    /// The rows end to end. There are `128 * row_words` of them.
    words: Vec<u128>,
    row_words: usize,
}

impl DisequalityGraph {
    pub fn add_group(&mut self, group: &[Var], variable_count: usize) {
        if self.words.is_empty() {
            self.row_words = variable_count.min(MOST_VARIABLES).div_ceil(128);
            self.words = vec![0; 128 * self.row_words * self.row_words];
        }
        let members =
            || group.iter().map(|var| var.index()).filter(|&index| index < MOST_VARIABLES);
        for row in members() {
            for column in members().filter(|&column| column != row) {
                self.words[row * self.row_words + column / 128] |= 1 << (column % 128);
            }
        }
    }

    /// Word `word` of the set of variables that differ from `var`.
    #[inline]
    fn word(&self, var: Var, word: usize) -> u128 {
        self.words.get(var.index() * self.row_words + word).copied().unwrap_or(0)
    }
}

impl Store {
    /// States that each value in the mask `values` is taken by at least one of `variables`.
    ///
    /// A value with one place left is assigned. Otherwise it is removed from each variable that
    /// the model's all-different constraints set apart from all of its places, in or out of the
    /// caller's scope.
    pub fn require(&mut self, variables: &[Var], values: u64) -> Result<(), Conflict> {
        let (mut possible, mut taken) = (0, 0);
        for &var in variables {
            let mask = self.mask(var);
            possible |= mask;
            taken |= if self.value(var).is_some() { mask } else { 0 };
        }
        if values & !possible != 0 {
            return Err(Conflict);
        }
        let mut open = if variables.len() <= 64 { values & !taken } else { 0 };
        while open != 0 {
            let bit = open & open.wrapping_neg();
            open ^= bit;
            let is_place = |&var: &Var| u64::from(self.mask(var) & bit != 0);
            let places = variables.iter().rev().fold(0, |places, var| places << 1 | is_place(var));
            self.confine(bit.trailing_zeros().into(), variables, places)?;
        }
        Ok(())
    }

    /// One of the `variables` whose bit is set in `places` takes `value`.
    #[inline]
    fn confine(&mut self, value: i64, variables: &[Var], places: u64) -> Result<(), Conflict> {
        let &first = variables.get(places.trailing_zeros() as usize).ok_or(Conflict)?;
        let others = places & (places - 1);
        if others == 0 {
            return self.assign(first, value);
        }
        for word in 0..self.disequalities.row_words {
            let (mut common, mut rest) = (self.disequalities.word(first, word), others);
            while rest != 0 {
                common &= self.disequalities.word(variables[rest.trailing_zeros() as usize], word);
                rest &= rest - 1;
            }
            while common != 0 {
                let neighbour = Var::new(word * 128 + common.trailing_zeros() as usize);
                if self.mask(neighbour) >> value & 1 == 1 {
                    self.remove_range(neighbour, value, value)?;
                }
                common &= common - 1;
            }
        }
        Ok(())
    }
}
