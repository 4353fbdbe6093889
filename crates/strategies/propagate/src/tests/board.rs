//! Latin squares with further groups and sums, which share a board, against backtracking.

use super::*;
use arcwise_backtrack::Backtrack;
use arcwise_core::{Linear, Relation, Var};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

/// A model that has one known solution at least, unless a total has been put off by one.
fn puzzle(side: usize, base: i64, open: usize, random: &mut Random) -> Model {
    let mut symbols: Vec<i64> = (0..side as i64).map(|symbol| base + symbol).collect();
    symbols.shuffle(random);
    let held = |at: usize| symbols[(at / side + at % side) % side];
    let all: Vec<usize> = (0..side * side).collect();
    // Blanks that are near each other leave several solutions.
    let blanks: Vec<usize> =
        all[..(4 * side).min(all.len())].sample(random, open).copied().collect();
    let mut model = Model::new();
    let spare = random.random_range(0..=i64::from(side < 16));
    for &at in &all {
        let whole = base..=base + (side as i64 - 1 + spare);
        model.variable(if blanks.contains(&at) { whole } else { held(at)..=held(at) });
    }
    for line in 0..side {
        model.add(AllDifferent::new((0..side).map(|at| Var::new(line * side + at))));
        model.add(AllDifferent::new((0..side).map(|at| Var::new(at * side + line))));
    }
    for _ in 0..random.random_range(0..5) {
        let length = random.random_range(2..7);
        let mut cells: Vec<usize> = blanks.sample(random, length).copied().collect();
        let weights = *[&[1][..], &[1], &[1, -1], &[1, -1, 2, -10]].choose(random).unwrap();
        if random.random() {
            cells.sort_by_key(|&at| held(at));
            cells.dedup_by_key(|at| held(*at));
            model.add(AllDifferent::new(cells.iter().copied().map(Var::new)));
        }
        let terms: Vec<_> =
            cells.iter().map(|&at| (*weights.choose(random).unwrap(), at)).collect();
        let total: i64 = terms.iter().map(|&(weight, at)| weight * held(at)).sum();
        let terms = terms.into_iter().map(|(weight, at)| (weight, Var::new(at)));
        model.add(Linear::new(
            terms,
            Relation::Equal,
            total + i64::from(random.random_ratio(1, 8)),
        ));
    }
    model
}

#[test]
fn groups_and_sums_agree_with_backtracking() {
    let (mut none, mut several) = (0, 0);
    for seed in 0..600 {
        let mut random = Random::seed_from_u64(seed);
        let (side, open) =
            [(3, 9), (4, 12), (4, 10), (5, 13), (6, 14), (12, 16), (16, 14)][seed as usize % 7];
        let base = *[0, 1, -7, 58, 1 << 40].choose(&mut random).unwrap();
        let model = puzzle(side, base, open, &mut random);
        let mut found = solutions(&model);
        found.sort();
        let mut expected = run(&Backtrack::new(), &model, Limits::NONE).0;
        expected.sort();
        assert_eq!(found, expected, "seed {seed}");
        (none, several) =
            (none + usize::from(found.is_empty()), several + usize::from(found.len() > 1));
    }
    assert!(none > 50 && several > 50, "{none} have no solution, and {several} several");
}

#[test]
fn more_groups_and_sums_than_a_board_holds_still_count() {
    let mut model = Model::new();
    let cells = model.variables(140, 1..=2);
    for pair in cells.windows(2) {
        model.add(AllDifferent::new(pair.to_vec()));
    }
    for four in cells.windows(4).cycle().take(300) {
        model.add(Linear::sum(four.to_vec(), Relation::Equal, 6));
    }
    assert_eq!(solutions(&model).len(), 2);
    model.add(Linear::sum([cells[0], cells[138]], Relation::Equal, 4));
    assert_eq!(solutions(&model).len(), 1);
}

#[test]
fn a_cage_keeps_the_values_that_it_needs_from_the_rest_of_its_row() {
    let mut model = Model::new();
    let row = model.variables(9, 1..=9);
    model.add(AllDifferent::new(row.clone()));
    model.add(AllDifferent::new(row[..3].to_vec()));
    // Both ways to make 8 of three values use 1, which leaves the other cage only 2, 3 and 4.
    model.add(Linear::sum(row[..3].to_vec(), Relation::Equal, 8));
    model.add(Linear::sum(row[3..6].to_vec(), Relation::Equal, 9));
    let (found, outcome) = run(&Propagate::new(), &model, Limits::NONE);
    assert_eq!((found.len(), counter(&outcome, "nodes")), (0, 0));
}
