//! One round of propagation in every lane, and what it leaves each lane to do.

use crate::board::{BANDS, Band, Board, LaneSet, Row};
use crate::digits::ALL;
use crate::groups::Groups;
use crate::lanes::{COUNT_UNIT, Lanes};

/// A sweep that decides no more than this leaves a lane stuck: to guess at once is cheaper than to
/// make sure that nothing more follows.
const NEGLIGIBLE_PROGRESS: u16 = COUNT_UNIT;

/// The lanes that need attention after a sweep. No lane is in two sets.
pub(crate) struct Verdicts {
    pub(crate) solved: LaneSet,
    pub(crate) dead: LaneSet,
    pub(crate) stuck: LaneSet,
    tightest: Row,
}

impl Verdicts {
    /// Of the bands of a stuck lane that leave a choice, the one that leaves least.
    pub(crate) fn tightest_band(&self, lane: usize) -> usize {
        usize::from(self.tightest.0[lane] % COUNT_UNIT)
    }
}

/// What a sweep has seen so far.
pub(crate) struct Evidence<V> {
    /// Zero if some cell has no candidate.
    pub(crate) emptiest: V,
    /// Lacks a digit if some unit cannot place it.
    pub(crate) placeable: V,
    /// The digits that every box has placed.
    placed: V,
    /// Not zero if a further group struck out a digit, which the triads have yet to show.
    pub(crate) struck: V,
}

/// Propagates once in every lane.
#[inline(always)]
pub(crate) fn sweep<V: Lanes>(board: &mut Board, groups: Option<&Groups>) -> Verdicts {
    let all = V::splat(ALL);
    let mut evidence = Evidence { emptiest: all, placeable: all, placed: all, struck: V::splat(0) };
    // Boxes that follow each other share no band, so the processor can overlap them.
    for (box_row, box_column) in
        [(0, 0), (1, 1), (2, 2), (0, 1), (1, 2), (2, 0), (0, 2), (1, 0), (2, 1)]
    {
        visit_box(board, box_row, box_column, groups.is_some(), &mut evidence);
    }
    if let Some(groups) = groups {
        groups.propagate(&mut board.cells, &mut evidence);
    }
    judge(board, &evidence)
}

/// Narrows the six triads of a box, and its cells if `keep_cells`.
#[inline(always)]
fn visit_box<V: Lanes>(
    board: &mut Board,
    box_row: usize,
    box_column: usize,
    keep_cells: bool,
    evidence: &mut Evidence<V>,
) {
    let across = supported::<V>(&board.triads[box_row], box_column);
    let down = supported::<V>(&board.triads[3 + box_column], box_row);
    // Any other digit has one row and one column left in the box: it is a hidden single.
    let roaming = in_several(across) | in_several(down);
    let (across, down) = (close_full_triads(across), close_full_triads(down));

    let corner = box_row * 27 + box_column * 3;
    let nothing = [V::splat(0); 3];
    let (mut open_across, mut open_down) = (nothing, nothing);
    let (mut placed_across, mut placed_down) = (nothing, nothing);
    for row in 0..3 {
        for column in 0..3 {
            let stored = &mut board.cells[corner + row * 9 + column];
            let cell = keep_hidden_single(V::load(stored) & across[row] & down[column], roaming);
            if keep_cells {
                *stored = cell.to_row();
            }
            evidence.emptiest = evidence.emptiest.min(cell);
            let single = cell.if_single();
            open_across[row] = open_across[row] | cell;
            open_down[column] = open_down[column] | cell;
            placed_across[row] = placed_across[row] | single;
            placed_down[column] = placed_down[column] | single;
        }
    }
    board.triads[box_row][box_column] = without_placed_elsewhere(open_across, placed_across);
    board.triads[3 + box_column][box_row] = without_placed_elsewhere(open_down, placed_down);

    // A hidden single that is not placed has lost its cell, or shares it with another.
    let placed = placed_across[0] | placed_across[1] | placed_across[2];
    evidence.placeable = evidence.placeable & (placed | roaming);
    evidence.placed = evidence.placed & placed;
}

/// The triads of box `own` of a band, less each digit for which the other two boxes cannot take the
/// other two lines.
#[inline(always)]
fn supported<V: Lanes>(band: &Band<Row>, own: usize) -> [V; 3] {
    let (first, second) = (load::<V>(&band[(own + 1) % 3]), load::<V>(&band[(own + 2) % 3]));
    let mut triads = load::<V>(&band[own]);
    for (line, triad) in triads.iter_mut().enumerate() {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        *triad = *triad & ((first[next] & second[last]) | (first[last] & second[next]));
    }
    triads
}

/// A triad that is the only place in its box for three digits has no room for any other.
#[inline(always)]
fn close_full_triads<V: Lanes>(mut triads: [V; 3]) -> [V; 3] {
    let shared = in_several(triads);
    for triad in &mut triads {
        let is_full = triad.without(shared).count().saturating_sub(V::splat(2 * COUNT_UNIT));
        *triad = triad.without(shared.only_if(is_full));
    }
    triads
}

/// Cuts a cell down to the digits that are not `roaming` over its unit, if it has any.
#[inline(always)]
pub(crate) fn keep_hidden_single<V: Lanes>(cell: V, roaming: V) -> V {
    cell.without(roaming.only_if(cell.without(roaming)))
}

#[inline(always)]
fn without_placed_elsewhere<V: Lanes>(open: [V; 3], placed: [V; 3]) -> [Row; 3] {
    [
        open[0].without(placed[1] | placed[2]).to_row(),
        open[1].without(placed[0] | placed[2]).to_row(),
        open[2].without(placed[0] | placed[1]).to_row(),
    ]
}

/// The digits that are in at least two of three sets.
#[inline(always)]
pub(crate) fn in_several<T>([first, second, third]: [T; 3]) -> T
where
    T: Copy + std::ops::BitAnd<Output = T> + std::ops::BitOr<Output = T>,
{
    (first & second) | (third & (first | second))
}

#[inline(always)]
fn load<V: Lanes>(rows: &[Row; 3]) -> [V; 3] {
    [V::load(&rows[0]), V::load(&rows[1]), V::load(&rows[2])]
}

/// Sorts the lanes. If every box has placed every digit, the grid is a solution: the last box that
/// was visited in each band kept only what the final triads of the other two support.
#[inline(always)]
fn judge<V: Lanes>(board: &mut Board, evidence: &Evidence<V>) -> Verdicts {
    let mut undecided = V::splat(0);
    let mut tightest = V::splat(u16::MAX);
    for band in 0..BANDS {
        let mut choices = V::splat(0);
        for triads in &board.triads[band] {
            choices = choices.wrapping_add(in_several(load::<V>(triads)).count());
        }
        undecided = undecided.wrapping_add(choices);
        // One less, tagged with the band: a band with no choice wraps round to the largest.
        let less_one_and_tag = V::splat((band as u16).wrapping_sub(COUNT_UNIT));
        tightest = tightest.min(choices.wrapping_add(less_one_and_tag));
    }
    let progress = V::load(&board.undecided).saturating_sub(undecided);
    board.undecided = undecided.to_row();

    let all = V::splat(ALL);
    let alive = all.without(evidence.placeable).zeros().without(evidence.emptiest.zeros());
    let still = (progress.saturating_sub(V::splat(NEGLIGIBLE_PROGRESS)) | evidence.struck).zeros();
    Verdicts {
        solved: alive & all.without(evidence.placed).zeros(),
        dead: LaneSet::ALL.without(alive),
        stuck: (alive & still).without(undecided.zeros()),
        tightest: tightest.to_row(),
    }
}
