//! The inference beyond singles by which puzzles are graded. Each function makes one pass.

use super::candidates::Candidates;
use crate::constraints::mask;
use arcwise_core::Conflict;

/// A rule is looked at as a whole once its cells can be filled in at most this many ways.
const MOST_COMBINATIONS: u64 = 1000;

/// A cell that must differ from every place of a value in some house does not hold that value.
pub(super) fn locked_candidates(grid: &mut Candidates<'_>) -> Result<(), Conflict> {
    let layout = grid.layout;
    let mut places: Vec<usize> = Vec::new();
    for house in layout.houses() {
        for value in mask::values(open_values(grid, house)) {
            places.clear();
            places.extend(house.iter().filter(|&&cell| grid.masks()[cell] >> value & 1 == 1));
            let (&first, rest) = places.split_first().ok_or(Conflict)?;
            for &peer in &layout.cells[first].peers {
                let may_hold = grid.masks()[peer] >> value & 1 == 1;
                if may_hold && rest.iter().rev().all(|&place| layout.are_peers(place, peer)) {
                    grid.retain(peer, !(1 << value))?;
                }
            }
        }
    }
    Ok(())
}

/// Two cells of a group that have the same two candidates deny them to the rest of the group.
pub(super) fn naked_pairs(grid: &mut Candidates<'_>) -> Result<(), Conflict> {
    for group in &grid.layout.groups {
        for (position, &first) in group.iter().enumerate() {
            let pair = grid.masks()[first];
            if pair.count_ones() == 2
                && let Some(&second) =
                    group[..position].iter().find(|&&at| grid.masks()[at] == pair)
            {
                let mut rest = group.iter().filter(|&&cell| cell != first && cell != second);
                rest.try_for_each(|&cell| grid.retain(cell, !pair))?;
            }
        }
    }
    Ok(())
}

/// Two values that have the same two places in a house leave no room there for others.
pub(super) fn hidden_pairs(grid: &mut Candidates<'_>) -> Result<(), Conflict> {
    for house in grid.layout.houses() {
        let mut places = [0_u64; u64::BITS as usize];
        for (position, &cell) in house.iter().enumerate() {
            mask::values(grid.masks()[cell]).for_each(|value| places[value] |= 1 << position);
        }
        for first in (1..=house.len()).filter(|&value| places[value].count_ones() == 2) {
            if let Some(second) = (1..first).find(|&value| places[value] == places[first]) {
                let pair = 1 << first | 1 << second;
                mask::values(places[first]).try_for_each(|at| grid.retain(house[at], pair))?;
            }
        }
    }
    Ok(())
}

/// A candidate goes if no way of filling the other cells of some rule allows it.
pub(super) fn rule_combinations(grid: &mut Candidates<'_>) -> Result<(), Conflict> {
    for rule in &grid.layout.others {
        if (2..=MOST_COMBINATIONS).contains(&grid.combinations(rule)) {
            grid.apply_rule(rule)?;
        }
    }
    Ok(())
}

/// One of a cell's two candidates goes if guessing it leads, by singles, to a contradiction.
pub(super) fn refuted_guesses(grid: &mut Candidates<'_>) -> Result<(), Conflict> {
    let mut trial = grid.clone();
    for cell in 0..grid.masks().len() {
        let pair = grid.masks()[cell];
        let is_refuted = |&value: &usize| {
            trial.restore(grid.masks());
            trial.guess(cell, value).is_err()
        };
        if pair.count_ones() == 2
            && let Some(value) = mask::values(pair).find(is_refuted)
        {
            grid.retain(cell, !(1 << value))?;
            grid.fill_singles()?;
        }
    }
    Ok(())
}

fn open_values(grid: &Candidates<'_>, house: &[usize]) -> u64 {
    let open = house.iter().filter(|&&cell| !grid.is_filled(cell));
    open.fold(0, |values, &cell| values | grid.masks()[cell])
}
