//! Branching in permutations, where "which variable takes this value?" is as good a question as
//! "which value does this variable take?".
//!
//! Each *placement*, a variable with a value, is weighted by the conflicts that it led to. The
//! search asks the question whose few answers weigh most. Values are told apart by their
//! [residues](SearchStore::residues), and handled four at a time so that the sums are vectors.

use super::activity::{Activity, Bump, merit};
use crate::atom::Atom;
use crate::filters::bits;
use arcwise_core::Var;
use arcwise_core::engine::SearchStore;
use std::array::from_fn;

/// The part of a variable's own weight that each of its placements starts with.
const VARIABLE_SHARE: f32 = 0.01;

/// In a model with more variables than this, the first conflicts say little about the rest. Every
/// placement starts heavier, so that the fewest answers decide until there is more evidence.
const LARGEST_WITHOUT_PRIOR: usize = 1024;
const PRIOR: f32 = 1000.0;

/// A conflict counts in full if this many placements led to it, and by the square more if fewer.
const USUAL_PLACEMENTS: f32 = 10.0;

/// A conflict counts this much more for each level that it is above the usual depth, up to a few.
const GAIN_PER_LEVEL: f32 = 1.5;
const MOST_LEVELS: f32 = 8.0;

/// How far each conflict pulls the usual depth towards its own.
const DEPTH_SMOOTHING: f32 = 0.01;

/// A value with more places than this is not worth asking about.
const MOST_PLACES: f32 = 3.0;

/// A number for each of four neighbouring residues.
type Quad = [f32; 4];

/// For each set of four bits, those bits as ones and zeros.
const LANES: [Quad; 16] = {
    let (mut lanes, mut index) = ([[0.0; 4]; 16], 0);
    while index < 64 {
        lanes[index / 4][index % 4] = ((index / 4) >> (index % 4) & 1) as f32;
        index += 1;
    }
    lanes
};

/// The places that four values have left in one permutation.
#[derive(Clone, Copy, Default)]
struct Tally {
    weights: Quad,
    counts: Quad,
}

/// A variable's part in the permutations.
#[derive(Clone, Default)]
struct Member {
    permutations: Vec<usize>,
    /// Where its weights start, if it is in any.
    row: usize,
}

pub(super) struct Placements<'a> {
    permutations: &'a [Box<[Var]>],
    members: Vec<Member>,
    /// The first residue of each quad that some member needs. A row has one item for each.
    quads: Vec<usize>,
    /// A row for each member.
    weights: Vec<Quad>,
    /// A row for each permutation, filled anew for each choice.
    tallies: Vec<Tally>,
    bump: Bump,
    usual_depth: Option<f32>,
}

impl<'a> Placements<'a> {
    /// `root` is the store with no decision made.
    pub fn new(
        permutations: &'a [Box<[Var]>],
        root: &SearchStore,
        activity: &Activity<'_>,
    ) -> Self {
        let used = permutations.iter().flatten().fold(0, |used, &var| used | root.residues(var));
        let quads: Vec<_> = (0..64).step_by(4).filter(|first| used >> first & 15 != 0).collect();
        let (mut members, mut weights) =
            (vec![Member::default(); root.variable_count()], Vec::new());
        let prior = if members.len() > LARGEST_WITHOUT_PRIOR { PRIOR } else { 0.0 };
        for (number, permutation) in permutations.iter().enumerate() {
            for &var in permutation {
                let member = &mut members[var.index()];
                if member.permutations.is_empty() {
                    member.row = weights.len();
                    weights.resize(
                        member.row + quads.len(),
                        [prior + VARIABLE_SHARE * activity.weight(var); 4],
                    );
                }
                member.permutations.push(number);
            }
        }
        let tallies = vec![Tally::default(); permutations.len() * quads.len()];
        Self {
            permutations,
            members,
            quads,
            weights,
            tallies,
            bump: Bump::FIRST,
            usual_depth: None,
        }
    }

    /// Notes a conflict at `depth`, which came when some of `lately_open` had been fixed.
    pub fn blame(&mut self, lately_open: &[Var], depth: usize, store: &SearchStore) {
        let usual_depth = self.usual_depth.get_or_insert(depth as f32);
        let height = *usual_depth - depth as f32;
        *usual_depth -= height * DEPTH_SMOOTHING;
        let placed = lately_open.iter().filter(|&&var| store.value(var).is_some());
        let brevity = USUAL_PLACEMENTS / (placed.clone().count() + 1) as f32;
        let gain = power(GAIN_PER_LEVEL, height.clamp(-MOST_LEVELS, MOST_LEVELS).round() as i32);
        for &var in placed {
            let (member, residue) = (&self.members[var.index()], (store.min(var) & 63) as usize);
            if !member.permutations.is_empty() {
                let quad = self.quads.partition_point(|first| first + 4 <= residue);
                self.weights[member.row + quad][residue % 4] +=
                    self.bump.get() * brevity * brevity * gain;
            }
        }
        self.bump.grow(self.weights.as_flattened_mut());
    }

    /// The most promising placement among `open`, unless the `favourite` is in no permutation.
    pub fn choose(&mut self, favourite: Var, open: &[Var], store: &SearchStore) -> Option<Atom> {
        self.members[favourite.index()].permutations.first()?;
        let (var, merit) = self.tally(open, store).unwrap_or((favourite, 0.0));
        let competition = |&(var, residue): &(Var, usize)| self.competition(var, residue, store);
        let (var, residue) = match self.value_better_than(merit) {
            Some((permutation, residue)) => places(permutation, residue, store)
                .map(|var| (var, residue))
                .min_by_key(competition),
            None => bits(store.residues(var)).map(|residue| (var, residue)).min_by_key(competition),
        }?;
        let min = store.min(var);
        Some(Atom::equals(var, min + ((residue as i64).wrapping_sub(min) & 63)))
    }

    /// Fills the tallies, and returns the best variable with its merit.
    fn tally(&mut self, open: &[Var], store: &SearchStore) -> Option<(Var, f32)> {
        self.tallies.fill(Tally::default());
        let (mut best, mut best_merit) = (None, 0.0);
        let width = self.quads.len();
        for &var in open {
            let member = &self.members[var.index()];
            if member.permutations.is_empty() {
                continue;
            }
            let (residues, mut total) = (store.residues(var), [0.0; 4]);
            for (quad, (first, weights)) in
                self.quads.iter().zip(&self.weights[member.row..]).enumerate()
            {
                let counts = LANES[(residues >> first & 15) as usize];
                let weights = from_fn(|lane| weights[lane] * counts[lane]);
                total = sum(total, weights);
                for permutation in &member.permutations {
                    let tally = &mut self.tallies[permutation * width + quad];
                    *tally = Tally {
                        weights: sum(tally.weights, weights),
                        counts: sum(tally.counts, counts),
                    };
                }
            }
            let merit = merit(total.iter().sum(), residues.count_ones().into());
            if merit > best_merit {
                (best, best_merit) = (Some(var), merit);
            }
        }
        best.map(|var| (var, best_merit))
    }

    /// The best value of any permutation by the tallies, if it beats `best_merit`.
    fn value_better_than(&self, mut best_merit: f32) -> Option<(&'a [Var], usize)> {
        let mut best = None;
        for (index, Tally { weights, counts }) in self.tallies.iter().enumerate() {
            let beats = |lane: usize, merit: f32| {
                (weights[lane] > merit * counts[lane] * counts[lane])
                    & (counts[lane] <= MOST_PLACES)
            };
            if (0..4).fold(false, |any, lane| any | beats(lane, best_merit)) {
                for lane in 0..4 {
                    if beats(lane, best_merit) {
                        (best, best_merit) =
                            (Some((index, lane)), merit(weights[lane], counts[lane] as u64));
                    }
                }
            }
        }
        let width = self.quads.len();
        best.map(|(index, lane)| {
            (&*self.permutations[index / width], self.quads[index % width] + lane)
        })
    }

    /// The fewer other placements a placement rules out, the likelier it is to be right.
    fn competition(&self, var: Var, residue: usize, store: &SearchStore) -> u64 {
        let quad = self.quads.partition_point(|first| first + 4 <= residue);
        let permutations = self.members[var.index()].permutations.iter();
        let counts = permutations.map(|number| {
            self.tallies[number * self.quads.len() + quad].counts[residue % 4] as u64
        });
        counts.fold(store.size(var), u64::saturating_mul)
    }
}

#[inline]
fn sum(a: Quad, b: Quad) -> Quad {
    from_fn(|lane| a[lane] + b[lane])
}

/// `f32::powi` may round differently from one platform to the next, and so would the search.
fn power(base: f32, exponent: i32) -> f32 {
    let magnitude: f32 = (0..exponent.abs()).map(|_| base).product();
    if exponent < 0 { 1.0 / magnitude } else { magnitude }
}

/// The variables of a permutation that can take a value.
fn places(permutation: &[Var], residue: usize, store: &SearchStore) -> impl Iterator<Item = Var> {
    permutation.iter().copied().filter(move |&var| store.residues(var) >> residue & 1 == 1)
}
