//! Branching in permutations, where "which variable takes this value?" is as good a question as
//! "which value does this variable take?".
//!
//! Each *placement*, a variable with a value, is weighted by its [`FailureRates`]. The
//! search asks the question whose few answers weigh most. Values are told apart by their
//! [residues](SearchStore::residues), and handled four at a time so that the sums are vectors.

use super::activity::Activity;
use super::failure_rates::FailureRates;
use crate::bits::bits;
use arcwise_core::Var;
use arcwise_core::engine::{Atom, SearchStore};
use std::array::from_fn;
use std::sync::LazyLock;

/// The part of a variable's own weight that each of its placements starts with.
const VARIABLE_SHARE: f32 = 0.01;

/// A conflict counts in full if this many placements led to it, and by the square more if fewer.
const USUAL_PLACEMENTS: f32 = 10.0;

/// A conflict counts this much more for each level that it is above the usual depth, up to a few.
const GAIN_PER_LEVEL: f32 = 1.5;
const MOST_LEVELS: f32 = 8.0;

/// How far each conflict pulls the usual depth towards its own.
const DEPTH_SMOOTHING: f32 = 0.01;

/// A value with more places than this is not worth asking about.
const MOST_PLACES: f32 = 4.0;

/// What the total weight of this many answers is multiplied by: the count to the power of -1.25.
static DISCOUNTS: LazyLock<[f32; 65]> = LazyLock::new(|| {
    from_fn(|count| count.max(1) as f32).map(|count| 1.0 / (count * count.sqrt().sqrt()))
});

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

impl Tally {
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.weights = from_fn(|lane| self.weights[lane] + other.weights[lane]);
        self.counts = from_fn(|lane| self.counts[lane] + other.counts[lane]);
    }
}

/// A variable's part in the permutations.
#[derive(Clone, Default)]
struct Member {
    permutations: Vec<usize>,
    /// The quad at which its weights start, if it is in any.
    row: usize,
}

pub(super) struct Placements<'a> {
    permutations: &'a [Box<[Var]>],
    members: Vec<Member>,
    /// The first residue of each quad that some member needs. A row has one item for each.
    quads: Vec<usize>,
    /// For each residue, its place in a row.
    columns: [u8; 64],
    /// A row for each member.
    rates: FailureRates,
    /// A row for each permutation, filled anew for each choice.
    tallies: Vec<Tally>,
    /// Whether every variable that is open at the root is a member.
    covers_all: bool,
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
        let (mut members, mut blame) = (vec![Member::default(); root.variable_count()], Vec::new());
        for (number, permutation) in permutations.iter().enumerate() {
            for &var in permutation {
                let member = &mut members[var.index()];
                if member.permutations.is_empty() {
                    member.row = blame.len() / 4;
                    let own = VARIABLE_SHARE * activity.weight(var);
                    blame.resize(blame.len() + 4 * quads.len(), own);
                }
                member.permutations.push(number);
            }
        }
        let tallies = vec![Tally::default(); permutations.len() * quads.len()];
        let column =
            |residue| 4 * quads.partition_point(|first| first + 4 <= residue) + residue % 4;
        let columns = from_fn(|residue| column(residue) as u8);
        let covers_all = members.iter().enumerate().all(|(index, member)| {
            !member.permutations.is_empty() || root.value(Var::new(index)).is_some()
        });
        let rates = FailureRates::new(blame);
        Self {
            permutations,
            members,
            quads,
            columns,
            rates,
            tallies,
            covers_all,
            usual_depth: None,
        }
    }

    /// Whether `var` is in a permutation.
    pub fn covers(&self, var: Var) -> bool {
        !self.members[var.index()].permutations.is_empty()
    }

    /// Whether there is nothing but placements to decide.
    pub fn covers_all(&self) -> bool {
        self.covers_all
    }

    /// Notes that the variables `placed` were fixed with no conflict.
    pub fn acquit(&mut self, placed: &[Var], store: &SearchStore) {
        placed.iter().for_each(|&var| self.note(var, 0.0, store));
    }

    #[inline]
    fn note(&mut self, var: Var, blame: f32, store: &SearchStore) {
        if self.covers(var) {
            let column = usize::from(self.columns[(store.min(var) & 63) as usize]);
            self.rates.note(4 * self.members[var.index()].row + column, blame);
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
        placed.for_each(|&var| self.note(var, brevity * brevity * gain, store));
        self.rates.age();
    }

    /// The most promising placement among `open`, if any of them is in a permutation.
    pub fn choose(&mut self, open: &[Var], store: &SearchStore) -> Option<Atom> {
        // A constant width lets the compiler unroll the loops for nine and sixteen values.
        let (var, merit) = match self.quads.len() {
            3 => self.tally(3, open, store),
            5 => self.tally(5, open, store),
            width => self.tally(width, open, store),
        }?;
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
    #[inline(always)]
    fn tally(&mut self, width: usize, open: &[Var], store: &SearchStore) -> Option<(Var, f32)> {
        self.tallies.fill(Tally::default());
        let (quads, discounts) = (&self.quads[..width], &*DISCOUNTS);
        let rows = self.rates.weights().as_chunks::<4>().0;
        let mut own = [Tally::default(); 16];
        let own = &mut own[..width];
        // The bits of a positive float rise with its value; ties go to the lowest number.
        let mut best = 0_u64;
        for &var in open {
            let member = &self.members[var.index()];
            if member.permutations.is_empty() {
                continue;
            }
            let (residues, mut total) = (store.residues(var), Tally::default());
            for ((own, first), weights) in
                own.iter_mut().zip(quads).zip(&rows[member.row..][..width])
            {
                let counts = LANES[(residues >> first & 15) as usize];
                *own = Tally { weights: from_fn(|lane| weights[lane] * counts[lane]), counts };
                total.add(own);
            }
            for permutation in &member.permutations {
                let tallies = &mut self.tallies[permutation * width..][..width];
                tallies.iter_mut().zip(&*own).for_each(|(tally, own)| tally.add(own));
            }
            let [a, b, c, d] = total.weights;
            let merit = ((a + c) + (b + d)) * discounts[residues.count_ones() as usize];
            best = best.max(u64::from(merit.to_bits()) << 32 | u64::from(!(var.index() as u32)));
        }
        (best != 0)
            .then(|| (Var::new(!(best as u32) as usize), f32::from_bits((best >> 32) as u32)))
    }

    /// The best value of any permutation by the tallies, if it beats `best_merit`.
    fn value_better_than(&self, mut best_merit: f32) -> Option<(&'a [Var], usize)> {
        // For so few places, a line through two and three is as good as the table, and a vector.
        let [two, three] = [2, 3].map(|count| 1.0 / DISCOUNTS[count]);
        let (slope, intercept) = (three - two, 3.0 * two - 2.0 * three);
        let mut best = None;
        for (index, Tally { weights, counts }) in self.tallies.iter().enumerate() {
            let costs = counts.map(|count| slope * count + intercept);
            let beats = |lane: usize, merit: f32| {
                (weights[lane] > merit * costs[lane])
                    & (counts[lane] <= MOST_PLACES)
                    & (counts[lane] > 1.0)
            };
            if (0..4).fold(false, |any, lane| any | beats(lane, best_merit)) {
                for lane in 0..4 {
                    if beats(lane, best_merit) {
                        (best, best_merit) = (Some((index, lane)), weights[lane] / costs[lane]);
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
        let quad = usize::from(self.columns[residue] / 4);
        let permutations = self.members[var.index()].permutations.iter();
        let counts = permutations.map(|number| {
            self.tallies[number * self.quads.len() + quad].counts[residue % 4] as u64
        });
        counts.fold(store.size(var), u64::saturating_mul)
    }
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
