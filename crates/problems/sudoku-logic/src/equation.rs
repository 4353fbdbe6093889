//! A sum of cells, filtered with the knowledge of which of them differ.

use crate::bits;
use arcwise_core::{Constraint, Linear, Var};
use arcwise_sudoku::Shape;
use smallvec::SmallVec;

/// With more partial sums than this after one cell, they are not followed further.
const MOST_STATES: usize = 10_000;

/// What is left of the total, and the values that the present run has taken.
type State = (i128, u64);

struct Term {
    weight: i128,
    /// Its place in the equation's scope.
    place: usize,
    /// Whether it is the last of a run of cells that all differ.
    ends_run: bool,
}

pub(crate) struct Equation {
    linear: Linear,
    terms: Vec<Term>,
}

impl Equation {
    /// `linear` is an equation with no condition, and `sees` tells whether two cells must differ.
    pub(crate) fn new(linear: &Linear, sees: impl Fn(usize, usize) -> bool) -> Self {
        let cell = |place: usize| linear.scope()[place].index();
        let mut runs: Vec<Vec<Term>> = Vec::new();
        for (place, (weight, _)) in linear.terms().enumerate() {
            let term = Term { weight: weight.into(), place, ends_run: false };
            let fits = |it: &Term| it.weight == term.weight && sees(cell(it.place), cell(place));
            match runs.iter_mut().find(|run| run.iter().all(fits)) {
                Some(run) => run.push(term),
                None => runs.push(vec![term]),
            }
        }
        runs.iter_mut().filter_map(|run| run.last_mut()).for_each(|term| term.ends_run = true);
        Self { linear: linear.clone(), terms: runs.into_iter().flatten().collect() }
    }

    /// As in `r1c1 + r1c2 = 10`. It speaks of values from 1, which are not those of every grid.
    pub(crate) fn text(&self, shape: Shape) -> Option<String> {
        let name = |var: Var| shape.cell(var).to_string();
        (shape.number(1) == 1).then(|| self.linear.describe(&name).replace("==", "="))
    }

    /// Keeps the `values` of each cell of the scope that some combination uses.
    pub(crate) fn narrow(&self, values: &mut [u64]) {
        // There are far fewer partial sums if it is forgotten which values made them.
        if !values.contains(&0) && self.keep_supported(values, u64::MAX).is_none() {
            self.keep_supported(values, 0);
        }
    }

    /// Of the values of a run, only those in `remembered` are kept from repeating. `None` if that
    /// takes too many states.
    fn keep_supported(&self, values: &mut [u64], remembered: u64) -> Option<()> {
        let step = |term: &Term, (rest, taken): State, value: usize| {
            let taken = if term.ends_run { 0 } else { (taken | 1 << value) & remembered };
            (rest - term.weight * value as i128, taken)
        };
        let reach = |term: &Term| {
            let values = values[term.place];
            let [a, b] = [values.trailing_zeros(), values.ilog2()].map(i128::from);
            ((term.weight * a).min(term.weight * b), (term.weight * a).max(term.weight * b))
        };
        let mut least: i128 = self.terms.iter().map(|term| reach(term).0).sum();
        let mut most: i128 = self.terms.iter().map(|term| reach(term).1).sum();

        let mut states: Vec<State> = vec![(self.linear.constant().into(), 0)];
        let mut layers = SmallVec::<[Vec<State>; 12]>::new();
        for term in &self.terms {
            (least, most) = (least - reach(term).0, most - reach(term).1);
            let mut next = Vec::new();
            for &state in &states {
                let steps = bits::ones(values[term.place] & !state.1).map(|v| step(term, state, v));
                next.extend(steps.filter(|(rest, _)| (least..=most).contains(rest)));
            }
            next.sort_unstable();
            next.dedup();
            if next.len() > MOST_STATES {
                return None;
            }
            layers.push(std::mem::replace(&mut states, next));
        }

        for (term, mut layer) in self.terms.iter().zip(layers).rev() {
            let allowed = std::mem::take(&mut values[term.place]);
            layer.retain(|&state| {
                let supported = bits::ones(allowed & !state.1)
                    .filter(|&value| states.binary_search(&step(term, state, value)).is_ok())
                    .fold(0, |all, value| all | 1 << value);
                values[term.place] |= supported;
                supported != 0
            });
            states = layer;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcwise_core::Relation;
    use itertools::Itertools;

    fn narrowed(weights: &[i64], total: i64, values: &[u64]) -> Vec<u64> {
        let terms = weights.iter().enumerate().map(|(cell, &weight)| (weight, Var::new(cell)));
        let mut values = values.to_vec();
        Equation::new(&Linear::new(terms, Relation::Equal, total), |_, _| true).narrow(&mut values);
        values
    }

    #[test]
    fn exactly_the_values_of_the_combinations_stay() {
        let values = [0b111_1110, 0b101_0110, 0b110_1010, 0b011_1100];
        for weights in [[1, 1, 1, 1], [1, -1, 1, -1], [2, 1, 1, -3]] {
            for total in -12..24 {
                let mut expected = vec![0; 4];
                for row in values.iter().map(|&it| bits::ones(it)).multi_cartesian_product() {
                    let terms = || weights.iter().zip(&row);
                    if terms().all_unique()
                        && terms().map(|(weight, &it)| weight * it as i64).sum::<i64>() == total
                    {
                        expected.iter_mut().zip(row).for_each(|(kept, it)| *kept |= 1 << it);
                    }
                }
                assert_eq!(narrowed(&weights, total, &values), expected, "{weights:?} = {total}");
            }
        }
    }

    #[test]
    fn a_long_cage_is_filtered_and_a_huge_one_loses_nothing() {
        assert_eq!(narrowed(&[1; 8], 36, &[0b11_1111_1110; 8]), [0b1_1111_1110; 8]);
        let up_to = |largest: u32| (2 << largest) - 2;
        assert_eq!(narrowed(&[1; 6], 50, &[up_to(49); 6]), [up_to(35); 6]);
        let mut values = [up_to(49); 12];
        values[0] = 1 << 1 | 1 << 49;
        assert_eq!(narrowed(&[1; 12], 300, &values), values);
    }
}
