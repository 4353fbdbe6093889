//! All-different groups beyond the rows, columns and boxes.

use crate::board::Row;
use crate::lanes::{Lanes, Strip};
use crate::state::{CELLS, Cells};
use crate::sweep::Evidence;

/// A set of cells, a bit for each.
pub(crate) type CellSet = u128;

/// The rows, columns and boxes.
pub(crate) struct Units {
    rows: [CellSet; 9],
    columns: [CellSet; 9],
    boxes: [CellSet; 9],
}

impl Units {
    pub(crate) const CLASSIC: Self = {
        let mut units = Self { rows: [0; 9], columns: [0; 9], boxes: [0; 9] };
        let mut cell = 0;
        while cell < CELLS {
            let (row, column) = (cell / 9, cell % 9);
            units.rows[row] |= 1 << cell;
            units.columns[column] |= 1 << cell;
            units.boxes[row / 3 * 3 + column / 3] |= 1 << cell;
            cell += 1;
        }
        units
    };

    pub(crate) fn iter(&self) -> impl Iterator<Item = CellSet> {
        self.rows.iter().chain(&self.columns).chain(&self.boxes).copied()
    }

    pub(crate) fn contains(&self, set: CellSet) -> bool {
        self.iter().any(|unit| unit == set)
    }
}

/// The further groups of a model, in the forms that propagate.
pub(crate) struct Groups {
    /// The groups of nine cells, which must hold every digit.
    houses: Vec<[u8; 9]>,
    /// What the other groups come to.
    echoes: Vec<Echo>,
}

/// A cell that must differ from part of another box. That box holds the cell's digit somewhere, so
/// in the rest of it. This prunes far more than waiting for one of the cells to be placed.
struct Echo {
    cell: u8,
    rest_of_box: Vec<u8>,
}

impl Groups {
    /// Prepares `groups`, or gives `None` if they say nothing that the classic units do not.
    pub(crate) fn new(groups: &[CellSet]) -> Option<Self> {
        let (mut houses, others): (Vec<_>, Vec<_>) =
            groups.iter().partition(|group| group.count_ones() == 9);
        add_leftovers(&mut houses, &Units::CLASSIC.rows);
        add_leftovers(&mut houses, &Units::CLASSIC.columns);
        let echoes = if others.is_empty() { Vec::new() } else { echoes(&others, &houses) };
        let nine_cells = |house| members(house).collect::<Vec<_>>().try_into().ok();
        let houses: Vec<_> = houses.into_iter().filter_map(nine_cells).collect();
        (!houses.is_empty() || !echoes.is_empty()).then_some(Self { houses, echoes })
    }

    /// Narrows `cells` by each group.
    #[inline(always)]
    pub(crate) fn propagate<V: Lanes>(
        &self,
        strip: Strip<V>,
        cells: &mut Cells<Row>,
        evidence: &mut Evidence<V>,
    ) {
        for house in &self.houses {
            visit_house(strip, house, cells, evidence);
        }
        for echo in &self.echoes {
            let mut possible = V::splat(0);
            for &other in &echo.rest_of_box {
                possible = possible | strip.load(&cells[usize::from(other)]);
            }
            let cell = &mut cells[usize::from(echo.cell)];
            narrow(strip, cell, strip.load(cell) & possible, evidence);
        }
    }
}

/// Places the hidden singles of a house, and strikes each placed digit from its other cells.
#[inline(always)]
fn visit_house<V: Lanes>(
    strip: Strip<V>,
    house: &[u8; 9],
    cells: &mut Cells<Row>,
    evidence: &mut Evidence<V>,
) {
    let nothing = V::splat(0);
    let (mut present, mut roaming) = (nothing, nothing);
    for &cell in house {
        let digits = strip.load(&cells[usize::from(cell)]);
        roaming = roaming | (present & digits);
        present = present | digits;
    }
    let (mut placed, mut placed_twice) = (nothing, nothing);
    let mut kept = [(nothing, nothing); 9];
    for (&cell, kept) in house.iter().zip(&mut kept) {
        let digits = strip.load(&cells[usize::from(cell)]).avoiding(roaming);
        let single = digits.if_single();
        placed_twice = placed_twice | (placed & single);
        placed = placed | single;
        *kept = (digits, single);
    }
    for (&cell, &(digits, single)) in house.iter().zip(&kept) {
        narrow(
            strip,
            &mut cells[usize::from(cell)],
            digits.without(placed.without(single)),
            evidence,
        );
    }
    evidence.placeable = (evidence.placeable & (placed | roaming)).without(placed_twice);
}

#[inline(always)]
fn narrow<V: Lanes>(strip: Strip<V>, cell: &mut Row, kept: V, evidence: &mut Evidence<V>) {
    evidence.struck = evidence.struck | strip.load(cell).without(kept);
    evidence.emptiest = evidence.emptiest.min(kept);
    strip.store(cell, kept);
}

/// Adds houses that others imply, such as the five hidden windows of windoku: if some parallel
/// `lines` hold disjoint houses and nine cells more, those hold every digit too.
fn add_leftovers(houses: &mut Vec<CellSet>, lines: &[CellSet]) {
    let span = |house| lines.iter().filter(|&line| line & house != 0).sum::<CellSet>();
    let mut regions: Vec<_> = houses.iter().map(|&house| span(house)).collect();
    regions.push(lines.iter().sum());
    for region in regions {
        let take_out =
            |left: CellSet, &house: &CellSet| if house & !left == 0 { left & !house } else { left };
        let left = houses.iter().fold(region, take_out);
        if left.count_ones() == 9 && !Units::CLASSIC.contains(left) {
            houses.push(left);
        }
    }
}

/// The echoes that enforce whatever `groups` say beyond the units and `houses`.
fn echoes(groups: &[CellSet], houses: &[CellSet]) -> Vec<Echo> {
    let rivals = peers(groups.iter().copied());
    let housemates = peers(Units::CLASSIC.iter().chain(houses.iter().copied()));
    let mut echoes = Vec::new();
    for ((cell, rivals), housemates) in (0..).zip(rivals).zip(housemates) {
        for other_box in Units::CLASSIC.boxes {
            if other_box & rivals & !housemates != 0 {
                let rest_of_box = members(other_box & !rivals & !housemates).collect();
                echoes.push(Echo { cell, rest_of_box });
            }
        }
    }
    echoes
}

/// For each cell, the union of the groups that it is in.
fn peers(groups: impl Iterator<Item = CellSet>) -> [CellSet; CELLS] {
    let mut peers = [0; CELLS];
    for group in groups {
        members(group).for_each(|cell| peers[usize::from(cell)] |= group);
    }
    peers
}

fn members(mut set: CellSet) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(lowest)
    })
}
