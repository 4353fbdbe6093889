//! Facts that follow from a grid's rules together, and that no single rule can propagate.

use super::Rules;
use super::differences::Differences;
use crate::{Cell, Shape, kinds};
use arcwise_core::Var;
use std::collections::BTreeSet;

/// A sum over more cells seldom removes a candidate before the rules behind it do.
const MOST_CELLS_IN_A_SUM: usize = 6;

/// Bounds the work on a grid that is crowded with sums, as a multiple of its cells.
const MOST_TERMS_FOR_A_CELL: usize = 4;

/// Weighted variables that add up to a total. The variables ascend, and no weight is 0.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    pub(super) terms: Vec<(Var, i64)>,
    pub(super) total: i64,
}

impl Equation {
    pub(super) fn new(terms: impl IntoIterator<Item = (Var, i64)>, total: i64) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_unstable();
        terms.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        terms.retain(|term| term.1 != 0);
        // One of its two spellings, so that a repeat is recognised.
        let sign = terms.first().map_or(1, |term| term.1.signum());
        terms.iter_mut().for_each(|term| term.1 *= sign);
        Self { terms, total: total * sign }
    }
}

/// The cells of a whole number of houses that do not overlap, so each value equally often.
struct Area {
    contains: Vec<bool>,
    houses: usize,
}

impl Area {
    fn new<'a>(shape: Shape, houses: impl IntoIterator<Item = &'a [Var]>) -> Self {
        let mut area = Self { contains: vec![false; shape.cell_count()], houses: 0 };
        for house in houses {
            house.iter().for_each(|var| area.contains[var.index()] = true);
            area.houses += 1;
        }
        area
    }

    fn overlap(&self, house: &[Var]) -> usize {
        house.iter().filter(|var| self.contains[var.index()]).count()
    }
}

fn to_vars(shape: Shape, sets: Vec<Vec<Cell>>) -> Vec<Vec<Var>> {
    sets.into_iter().map(|set| set.into_iter().map(|cell| shape.var(cell)).collect()).collect()
}

/// Every run of neighbouring rows or columns that is at most `longest`.
fn runs(shape: Shape, longest: usize) -> Vec<Area> {
    let mut areas = Vec::new();
    for lines in [shape.partition(|cell| cell.row), shape.partition(|cell| cell.column)] {
        let lines = to_vars(shape, lines);
        let runs = (1..=longest).flat_map(|length| lines.windows(length));
        areas.extend(runs.map(|run| Area::new(shape, run.iter().map(Vec::as_slice))));
    }
    areas
}

/// The regions that hold every value.
fn full_regions(rules: &Rules) -> Vec<Vec<Var>> {
    let mut regions = to_vars(rules.shape, rules.regions());
    regions.retain(|region| region.len() == rules.shape.size());
    regions
}

/// The houses that windows leave over: three rows with two windows in them have nine other cells.
pub(super) fn hidden_houses(rules: &Rules, differences: &Differences) -> Vec<Vec<Var>> {
    let (shape, size) = (rules.shape, rules.shape.size());
    let given = 2 * size + full_regions(rules).len();
    let extra: Vec<&[Var]> = differences.houses().skip(given).collect();
    let mut found: Vec<Vec<Var>> = Vec::new();
    // Diagonals span the grid, and leave nothing over.
    if extra.len() <= 2 {
        return found;
    }
    let leave = |mut area: Area, houses: &[&[Var]], found: &mut Vec<Vec<Var>>| {
        for house in houses {
            if area.houses > 1 && area.overlap(house) == size {
                house.iter().for_each(|var| area.contains[var.index()] = false);
                area.houses -= 1;
            }
        }
        if area.houses == 1 {
            let vars = (0..shape.cell_count()).filter(|&index| area.contains[index]).map(Var::new);
            let house: Vec<Var> = vars.collect();
            if !differences.houses().any(|known| known == house) && !found.contains(&house) {
                found.push(house);
            }
        }
    };
    for area in runs(shape, shape.box_rows().max(shape.box_columns())) {
        leave(area, &extra, &mut found);
    }
    let so_far = found.clone();
    let all: Vec<&[Var]> = extra.iter().copied().chain(so_far.iter().map(Vec::as_slice)).collect();
    leave(Area::new(shape, differences.houses().take(size)), &all, &mut found);
    found
}

/// The law of leftovers: if some rows are nearly as many jigsaw regions, the cells that are only
/// in the rows hold the same values as those that are only in the regions.
pub(super) fn leftovers(rules: &Rules) -> Vec<[Vec<Var>; 2]> {
    if !rules.has(&kinds::JIGSAW) {
        return Vec::new();
    }
    let (shape, size) = (rules.shape, rules.shape.size());
    let mut regions = full_regions(rules);
    let mut found = BTreeSet::new();
    for run in runs(shape, size.min(regions.len()).saturating_sub(1)) {
        regions.sort_by_cached_key(|region| size - run.overlap(region));
        let nearest = Area::new(shape, regions[..run.houses].iter().map(Vec::as_slice));
        let only_in = |area: &Area, other: &Area| -> Vec<Var> {
            let indexes = 0..shape.cell_count();
            indexes.filter(|&at| area.contains[at] && !other.contains[at]).map(Var::new).collect()
        };
        let mut sets = [only_in(&run, &nearest), only_in(&nearest, &run)];
        sets.sort();
        if (1..size).contains(&sets[0].len()) {
            found.insert(sets);
        }
    }
    found.into_iter().collect()
}

/// Innies and outies: what is left of the known sum of an area, once the sums in it are taken out.
pub(super) fn sums(rules: &Rules, differences: &Differences, given: &[Equation]) -> Vec<Equation> {
    let shape = rules.shape;
    let mut allowance = MOST_TERMS_FOR_A_CELL * shape.cell_count();
    let usable: Vec<&Equation> = (given.iter())
        .filter(|equation| equation.terms.iter().all(|term| term.1.abs() == 1))
        .filter(|equation| {
            allowance.checked_sub(equation.terms.len()).map(|left| allowance = left).is_some()
        })
        .collect();
    if usable.is_empty() {
        return Vec::new();
    }
    let mut found = BTreeSet::new();
    for area in areas(rules, differences) {
        for choice in [Take::Inside, Take::Most, Take::Touching] {
            let longest = if area.houses == 1 && choice == Take::Inside {
                shape.size() - 1
            } else {
                MOST_CELLS_IN_A_SUM
            };
            found.extend(remainder(shape, &area, &usable, choice, longest));
        }
    }
    for equation in given {
        found.remove(equation);
    }
    found.into_iter().collect()
}

fn areas(rules: &Rules, differences: &Differences) -> Vec<Area> {
    let (shape, regions) = (rules.shape, full_regions(rules));
    let mut areas = runs(shape, shape.size());
    areas
        .extend(differences.houses().skip(2 * shape.size()).map(|house| Area::new(shape, [house])));
    // Each choice of up to four regions. Larger grids have too many to go beyond two.
    let most = if regions.len() <= 9 { 4 } else { 2 };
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
    // With no cell left, a total other than 0 shows at once that there is no solution.
    let count = terms.clone().count();
    (count <= longest && (count > 0 || total != 0)).then(|| Equation::new(terms, total))
}
