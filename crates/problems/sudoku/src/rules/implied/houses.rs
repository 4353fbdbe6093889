//! What follows from houses alone: the sets of cells that hold every value.

use super::area::{Area, full_regions, runs};
use crate::Rules;
use crate::rules::differences::Differences;
use crate::rules::layout::JIGSAW;
use arcwise_core::Var;
use std::collections::BTreeSet;

/// The houses that windows leave over: three rows with two windows in them have nine other cells.
pub(crate) fn hidden_houses(rules: &Rules, differences: &Differences) -> Vec<Vec<Var>> {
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
pub(crate) fn leftovers(rules: &Rules) -> Vec<[Vec<Var>; 2]> {
    if !rules.has(JIGSAW) {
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
