//! Innies and outies: what is left of the known sum of an area, once the sums in it are taken out.

use super::Equation;
use super::area::{Area, full_regions, runs};
use crate::rules::differences::Differences;
use crate::{Rules, Shape};
use arcwise_core::Var;
use std::collections::BTreeSet;

/// A sum over more cells seldom removes a candidate before the rules behind it do.
const MOST_CELLS_IN_A_SUM: usize = 7;

/// These bound the work on a grid that is crowded with sums.
const MOST_TERMS_FOR_A_CELL: usize = 4;
const MOST_LONG_SUMS: usize = 32;

/// Two sums are merged if that takes this share of their slack away, in percent.
const LEAST_GAIN_OF_A_MERGER: i64 = 15;

/// Sums that follow from `given` and the houses.
pub(crate) fn sums(rules: &Rules, differences: &Differences, given: &[Equation]) -> Vec<Equation> {
    let shape = rules.shape;
    let mut terms = 0;
    let usable: Vec<&Equation> = (given.iter())
        .filter(|equation| equation.terms.iter().all(|term| term.1.abs() == 1))
        .take_while(|equation| {
            terms += equation.terms.len();
            terms <= MOST_TERMS_FOR_A_CELL * shape.cell_count()
        })
        .collect();
    if usable.is_empty() {
        return Vec::new();
    }
    let (areas, largest) = (areas(rules, differences), shape.size() as i64);
    let mut remainders = BTreeSet::new();
    for area in &areas {
        for choice in [Take::Inside, Take::Most, Take::Touching] {
            let is_in_one_house = area.houses == 1 && choice == Take::Inside;
            let longest = if is_in_one_house { shape.size() - 1 } else { MOST_CELLS_IN_A_SUM };
            remainders.extend(remainder(shape, area, &usable, choice, longest));
        }
    }
    let mut found = shortened(remainders.into_iter().collect(), differences);

    let is_long = |sum: &&Equation| differences.split(&sum.terms).len() > 2;
    let long: Vec<&Equation> = usable.into_iter().filter(is_long).take(MOST_LONG_SUMS).collect();
    if !long.is_empty() {
        found.extend(merged(&long, differences, largest));
        found.extend(tight_remainders(rules, differences, &areas, &long));
    }
    for equation in given {
        found.remove(equation);
    }
    found.into_iter().collect()
}

/// Most remainders are two shorter ones side by side, and only cost time. So each is cut down by
/// the shorter ones, unless it would lose the strength of having cells that all differ.
fn shortened(mut sums: Vec<Equation>, differences: &Differences) -> BTreeSet<Equation> {
    sums.sort_by_key(|sum| sum.terms.len());
    let mut kept = BTreeSet::<Equation>::new();
    for mut sum in sums {
        for shorter in &kept {
            let agreement = shorter.agreement(&sum);
            let (shared, length) = (agreement.unsigned_abs() as usize, shorter.terms.len());
            if 2 * shared > length && (shared == length || differences.split(&sum.terms).len() > 1)
            {
                sum = sum.plus(-agreement.signum(), shorter);
            }
        }
        // With no cell left, a total other than 0 shows at once that there is no solution.
        if !sum.terms.is_empty() || sum.total != 0 {
            kept.insert(sum);
        }
    }
    kept
}

/// Two long sums that run side by side compete for the same high or low values. Only their
/// total shows it, so each is added to the one that takes the most from its slack.
fn merged(equations: &[&Equation], differences: &Differences, largest: i64) -> Vec<Equation> {
    let spread: Vec<_> =
        equations.iter().map(|&sum| (sum, sum.slacks(differences, largest))).collect();
    let best_merger = |&(first, own): &(&Equation, [i64; 2])| {
        let side = usize::from(own[1] < own[0]);
        let mergers = spread.iter().filter_map(|&(second, other)| {
            let both = first.plus(1, second);
            let is_disjoint = both.terms.len() == first.terms.len() + second.terms.len();
            let slack = is_disjoint.then(|| both.slacks(differences, largest)[side])?;
            let gain = own[side] + other[side] - slack;
            (100 * gain >= LEAST_GAIN_OF_A_MERGER * slack.max(1)).then_some((slack - gain, both))
        });
        mergers.min().map(|best| best.1)
    };
    spread.iter().filter_map(best_merger).collect()
}

/// Little killers and long diagonals can cover some boxes between them. What sticks out is many
/// cells, and worth keeping only if they must all be nearly as high, or as low, as they can.
fn tight_remainders(
    rules: &Rules,
    differences: &Differences,
    areas: &[Area],
    long: &[&Equation],
) -> Vec<Equation> {
    let (shape, size) = (rules.shape, rules.shape.size());
    let total = (size * (size + 1) / 2) as i64;
    let extra =
        differences.houses().skip(2 * size + full_regions(rules).len()).take(MOST_LONG_SUMS);
    let extra: Vec<_> =
        extra.map(|house| Equation::new(house.iter().map(|&var| (var, 1)), total)).collect();
    let mut equations: Vec<&Equation> = long.iter().copied().chain(&extra).collect();
    let is_tight = |sum: &Equation| {
        let [above, below] = sum.slacks(differences, size as i64);
        2 * above.min(below) < 3 * sum.terms.len() as i64
    };
    let outies = |area: &Area| {
        // Those that lie most within the area go first, so that none is taken that only crosses it.
        equations.sort_by_cached_key(|sum| {
            let outside = sum.terms.iter().filter(|term| !area.contains[term.0.index()]);
            100 * outside.count() / sum.terms.len()
        });
        remainder(shape, area, &equations, Take::Touching, 2 * size)
    };
    areas.iter().filter(|area| area.houses > 1).filter_map(outies).filter(is_tight).collect()
}

fn areas(rules: &Rules, differences: &Differences) -> Vec<Area> {
    let (shape, regions) = (rules.shape, full_regions(rules));
    let mut areas = runs(shape, shape.size());
    areas
        .extend(differences.houses().skip(2 * shape.size()).map(|house| Area::new(shape, [house])));
    // Each choice of up to three regions. Larger grids have too many to go beyond two.
    let most = if regions.len() <= 9 { 3 } else { 2 };
    let mut choices: Vec<Vec<usize>> = (0..regions.len()).map(|index| vec![index]).collect();
    for _ in 1..most {
        let extend = |choice: &Vec<usize>| {
            let next = choice.last().map_or(0, |last| last + 1)..regions.len();
            next.map(|index| [choice, &[index][..]].concat()).collect::<Vec<_>>()
        };
        choices = choices.iter().flat_map(extend).collect();
        let area =
            |choice: &Vec<usize>| Area::new(shape, choice.iter().map(|&at| &regions[at][..]));
        areas.extend(choices.iter().map(area));
    }
    areas
}

/// Which sums to take out of an area.
#[derive(Clone, Copy, PartialEq)]
enum Take {
    /// Those wholly in it, which leaves innies.
    Inside,
    /// Those with most of their cells in it, which leaves the fewest cells.
    Most,
    /// Those with any cell in it, which leaves outies.
    Touching,
}

fn remainder(
    shape: Shape,
    area: &Area,
    equations: &[&Equation],
    choice: Take,
    longest: usize,
) -> Option<Equation> {
    let mut weights: Vec<i64> = area.contains.iter().map(|&inside| i64::from(inside)).collect();
    let mut total = (area.houses * shape.size() * (shape.size() + 1) / 2) as i64;
    for Equation { terms, total: taken } in equations {
        // How many of its terms cancel, less how many would double.
        let agreement: i64 =
            terms.iter().map(|&(var, weight)| weight * weights[var.index()].max(0)).sum();
        let (sign, cancelled) = (agreement.signum(), agreement.unsigned_abs() as usize);
        let is_taken = match choice {
            Take::Inside => cancelled == terms.len(),
            Take::Most => 2 * cancelled > terms.len(),
            Take::Touching => cancelled > 0,
        };
        if is_taken && cancelled > 0 {
            terms.iter().for_each(|&(var, weight)| weights[var.index()] -= sign * weight);
            total -= sign * taken;
        }
    }
    let terms = weights.iter().enumerate().filter(|term| *term.1 != 0);
    let terms = terms.map(|(index, &weight)| (Var::new(index), weight));
    (terms.clone().count() <= longest).then(|| Equation::new(terms, total))
}
