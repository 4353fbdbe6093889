//! Branching in permutations, where "which variable takes this value?" is as good a question as
//! "which value does this variable take?".
//!
//! Each *placement*, a variable with a value, is weighted by the conflicts that it led to. The
//! search asks the question whose few answers weigh most.

use super::activity::{Activity, Bump, merit};
use crate::atom::Atom;
use crate::filters::bits;
use arcwise_core::Var;
use arcwise_core::engine::SearchStore;

/// The part of a variable's own weight that counts too, which matters while placements have none.
const VARIABLE_SHARE: f32 = 0.01;

/// Values are told apart by their [residues](SearchStore::residues).
pub(super) struct Placements<'a> {
    permutations: &'a [Box<[Var]>],
    /// Each variable of a permutation, with the permutations that it is in.
    members: Vec<(Var, Vec<&'a [Var]>)>,
    /// For each variable of the model, its place in `members`.
    numbers: Vec<Option<u32>>,
    /// A weight for each member and residue.
    weights: Vec<[f32; 64]>,
    bump: Bump,
}

impl<'a> Placements<'a> {
    pub fn new(permutations: &'a [Box<[Var]>], variable_count: usize) -> Self {
        let (mut members, mut numbers) = (Vec::new(), vec![None; variable_count]);
        for permutation in permutations {
            for &var in permutation {
                let number = *numbers[var.index()].get_or_insert_with(|| {
                    members.push((var, Vec::new()));
                    members.len() as u32 - 1
                });
                members[number as usize].1.push(&permutation[..]);
            }
        }
        let weights = vec![[0.0; 64]; members.len()];
        Self { permutations, members, numbers, weights, bump: Bump::FIRST }
    }

    #[inline]
    fn number(&self, var: Var) -> Option<usize> {
        self.numbers[var.index()].map(|number| number as usize)
    }

    /// Notes a conflict that came when some of `lately_open` had been fixed.
    pub fn blame(&mut self, lately_open: &[Var], store: &SearchStore) {
        for &var in lately_open {
            if let Some((value, number)) = store.value(var).zip(self.number(var)) {
                self.weights[number][(value & 63) as usize] += self.bump.get();
            }
        }
        self.bump.grow(self.weights.as_flattened_mut());
    }

    /// A decision that is at least as promising as one on `fallback`, if that is in a permutation.
    pub fn choose(
        &self,
        fallback: Var,
        open: &[Var],
        store: &SearchStore,
        activity: &Activity<'_>,
    ) -> Option<Atom> {
        let mut best_number = self.number(fallback)?;
        let base = |var: Var| VARIABLE_SHARE * self.bump.get() * activity.weight(var);
        let mut best_merit = 0.0;
        for (var, number) in open.iter().filter_map(|&var| Some((var, self.number(var)?))) {
            let weights = bits(store.residues(var)).map(|residue| self.weights[number][residue]);
            let (total, count) =
                weights.fold((base(var), 0), |sum, weight| (sum.0 + weight, sum.1 + 1));
            if merit(total, count) > best_merit {
                (best_number, best_merit) = (number, merit(total, count));
            }
        }
        let mut best_value = None;
        for permutation in self.permutations {
            for (count, residues) in (2..).zip(with_two_or_three_places(permutation, store)) {
                for residue in bits(residues) {
                    let weigh = |var| self.weight(var, residue) + base(var) / count as f32;
                    let merit = merit(places(permutation, residue, store).map(weigh).sum(), count);
                    if merit > best_merit {
                        (best_value, best_merit) = (Some((permutation, residue)), merit);
                    }
                }
            }
        }
        let (var, residue) = match best_value {
            Some((permutation, residue)) => {
                let places = places(permutation, residue, store);
                (places.min_by_key(|&var| self.competition(var, residue, store))?, residue)
            }
            None => {
                let var = self.members[best_number].0;
                (
                    var,
                    bits(store.residues(var))
                        .min_by_key(|&residue| self.competition(var, residue, store))?,
                )
            }
        };
        let min = store.min(var);
        Some(Atom::equals(var, min + ((residue as i64).wrapping_sub(min) & 63)))
    }

    #[inline]
    fn weight(&self, var: Var, residue: usize) -> f32 {
        self.number(var).map_or(0.0, |number| self.weights[number][residue])
    }

    /// The fewer other placements a placement rules out, the likelier it is to be right.
    fn competition(&self, var: Var, residue: usize, store: &SearchStore) -> u64 {
        let permutations = self.number(var).into_iter().flat_map(|number| &self.members[number].1);
        let counts =
            permutations.map(|permutation| places(permutation, residue, store).count() as u64);
        counts.fold(store.size(var), u64::saturating_mul)
    }
}

/// The variables of a permutation that can take a value.
#[inline]
fn places<'a>(
    permutation: &'a [Var],
    residue: usize,
    store: &SearchStore,
) -> impl Iterator<Item = Var> + use<'a> {
    let has_value = |&var: &Var| store.residues(var) >> residue & 1;
    let set = permutation.iter().rev().fold(0, |set, var| set << 1 | has_value(var));
    bits(set).map(|index| permutation[index])
}

/// The values that have exactly two places, and those that have exactly three.
#[inline]
fn with_two_or_three_places(permutation: &[Var], store: &SearchStore) -> [u64; 2] {
    let (mut one, mut two, mut three, mut four) = (0, 0, 0, 0);
    for &var in permutation {
        let values = store.residues(var);
        four |= three & values;
        three |= two & values;
        two |= one & values;
        one |= values;
    }
    [two & !three, three & !four]
}
