//! The built-in choice of variable: the fewest values for the most recent conflicts (dom/wdeg).

use arcwise_core::engine::SearchStore;
use arcwise_core::{Store, Var};

/// Each conflict counts this much more than the one before, so old ones fade.
const GROWTH: f32 = 1.02;

/// Weights are scaled down before they can overflow.
const LARGEST_BUMP: f32 = 1e20;

/// Comparing every variable at every node would make an easy model quadratic. So a model larger
/// than this starts by comparing only a few, and each conflict widens the field.
const LARGEST_FULLY_COMPARED: usize = 4096;
const CANDIDATES_PER_CONFLICT: usize = 16;

pub(super) struct Activity<'a> {
    degrees: &'a [u32],
    weights: Vec<f32>,
    bump: f32,
    /// How many open variables a choice compares.
    candidates: usize,
    /// The variables, the fixed ones first.
    order: Vec<Var>,
}

impl<'a> Activity<'a> {
    pub fn new(degrees: &'a [u32]) -> Self {
        Self { degrees, weights: Vec::new(), bump: 1.0, candidates: 0, order: Vec::new() }
    }

    pub fn reset(&mut self) {
        self.weights.clear();
        self.weights.extend(self.degrees.iter().map(|&degree| degree as f32));
        self.bump = 1.0;
        let count = self.degrees.len();
        self.candidates =
            if count <= LARGEST_FULLY_COMPARED { count } else { CANDIDATES_PER_CONFLICT };
        self.order.clear();
        self.order.extend((0..self.degrees.len()).map(Var::new));
    }

    pub fn degree(&self, var: Var) -> u32 {
        self.degrees[var.index()]
    }

    /// Higher is better.
    #[inline]
    pub fn score(&self, var: Var, store: &Store) -> f32 {
        self.weights[var.index()] / store.size(var).min(u32::MAX.into()) as u32 as f32
    }

    /// Notes a conflict among `variables`.
    pub fn blame(&mut self, variables: &[Var]) {
        for var in variables {
            self.weights[var.index()] += self.bump;
        }
        self.candidates = self.candidates.saturating_add(CANDIDATES_PER_CONFLICT);
        self.bump *= GROWTH;
        if self.bump > LARGEST_BUMP {
            self.weights
                .iter_mut()
                .for_each(|weight| *weight = (*weight / LARGEST_BUMP).max(1e-20));
            self.bump /= LARGEST_BUMP;
        }
    }

    /// The best open variable. The first `fixed` variables of the order are known to be fixed, and
    /// more join them; on backtracking, the caller restores the count.
    pub fn choose(&mut self, store: &SearchStore, fixed: &mut usize) -> Option<Var> {
        let (mut best, mut best_score) = (None, -1.0);
        for position in *fixed..self.order.len() {
            let var = self.order[position];
            if store.value(var).is_some() {
                self.order.swap(position, *fixed);
                *fixed += 1;
                continue;
            }
            let score = self.score(var, store);
            if score > best_score {
                (best, best_score) = (Some(var), score);
            }
            if position - *fixed >= self.candidates {
                break;
            }
        }
        best
    }
}
