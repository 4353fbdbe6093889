//! All-different groups beyond the rows, columns and boxes.

use crate::board::{CELLS, Row};
use crate::lanes::Lanes;
use crate::sweep::{Evidence, keep_hidden_single};

/// A set of cells, a bit for each.
pub(crate) type CellSet = u128;

/// The further groups of a model, in the forms that propagate.
pub(crate) struct Groups {
    /// The groups of nine cells, which must hold every digit.
    houses: Vec<Vec<u8>>,
    /// Each cell with the cells that only a further group makes it differ from, if there are any.
    rivals: Vec<(u8, Vec<u8>)>,
}

impl Groups {
    /// Prepares `groups`, or gives `None` if they say nothing that `units` do not.
    pub(crate) fn new(groups: &[CellSet], units: &[CellSet]) -> Option<Self> {
        let seen_from = |cell: u8, sets: &[CellSet]| {
            sets.iter().filter(|&set| set >> cell & 1 == 1).fold(0, |seen, set| seen | set)
        };
        let rivals: Vec<_> = members(groups.iter().fold(0, |cells, group| cells | group))
            .into_iter()
            .map(|cell| (cell, members(seen_from(cell, groups) & !seen_from(cell, units))))
            .filter(|(_, rivals)| !rivals.is_empty())
            .collect();
        let houses = groups.iter().filter(|group| group.count_ones() == 9);
        let houses = houses.map(|&house| members(house)).collect();
        (!rivals.is_empty()).then_some(Self { houses, rivals })
    }

    /// Finds hidden singles in the houses, then strikes each placed digit from the cell's rivals.
    #[inline(always)]
    pub(crate) fn propagate<V: Lanes>(&self, cells: &mut [Row; CELLS], evidence: &mut Evidence<V>) {
        for house in &self.houses {
            let (mut present, mut roaming) = (V::splat(0), V::splat(0));
            for &cell in house {
                let digits = V::load(&cells[usize::from(cell)]);
                roaming = roaming | (present & digits);
                present = present | digits;
            }
            let mut placed = V::splat(0);
            for &cell in house {
                let cell = &mut cells[usize::from(cell)];
                let kept = keep_hidden_single(V::load(cell), roaming);
                placed = placed | kept.if_single();
                narrow(cell, kept, evidence);
            }
            evidence.placeable = evidence.placeable & (placed | roaming);
        }
        for (cell, rivals) in &self.rivals {
            let mut taken = V::splat(0);
            for &rival in rivals {
                taken = taken | V::load(&cells[usize::from(rival)]).if_single();
            }
            let cell = &mut cells[usize::from(*cell)];
            narrow(cell, V::load(cell).without(taken), evidence);
        }
    }
}

#[inline(always)]
fn narrow<V: Lanes>(cell: &mut Row, kept: V, evidence: &mut Evidence<V>) {
    evidence.struck = evidence.struck | V::load(cell).without(kept);
    evidence.emptiest = evidence.emptiest.min(kept);
    *cell = kept.to_row();
}

fn members(mut set: CellSet) -> Vec<u8> {
    let mut cells = Vec::with_capacity(set.count_ones() as usize);
    while set != 0 {
        cells.push(set.trailing_zeros() as u8);
        set &= set - 1;
    }
    cells
}
