//! Propagation in every lane, and what it leaves each lane to do.

use crate::board::{Board, CellRole, Row};
use crate::branching::{Choices, Guesses};
use crate::digits::ALL;
use crate::groups::Groups;
use crate::lane_set::LaneSet;
use crate::lanes::{COUNT_UNIT, Lanes};
use crate::state::State;
use std::hint::black_box;
use std::mem::MaybeUninit;

/// How often a sweep visits each box. To judge, guess and move lanes costs nearly as much as a round.
const ROUNDS: usize = 2;

/// A sweep that decides no more than this leaves a lane stuck: to guess at once is cheaper than to
/// make sure that nothing more follows.
const NEGLIGIBLE_PROGRESS: u16 = 10 * COUNT_UNIT;

/// The lanes that need attention after a sweep. No lane is in two sets.
pub(crate) struct Verdicts {
    pub(crate) solved: LaneSet,
    pub(crate) dead: LaneSet,
    pub(crate) stuck: LaneSet,
    /// What each stuck lane should guess.
    pub(crate) guesses: Guesses,
}

/// What a round has seen so far.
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

impl<V: Lanes> Evidence<V> {
    #[inline(always)]
    fn new() -> Self {
        let all = V::splat(ALL);
        Self { emptiest: all, placeable: all, placed: all, struck: V::splat(0) }
    }
}

/// Empties the inbox and propagates in every lane. Those that are then stuck are in the outbox.
#[inline(always)]
pub(crate) fn sweep<V: Lanes>(board: &mut Board, groups: Option<&Groups>) -> Verdicts {
    // Without an aligned local, the compiler spills vectors across cache lines.
    black_box(&mut MaybeUninit::<Row>::uninit());
    board.empty_inbox::<V>();
    let evidence = match board.role {
        CellRole::Unused => propagate(board, CellRole::Unused, None),
        CellRole::Fixed => propagate(board, CellRole::Fixed, None),
        CellRole::Narrowed => propagate(board, CellRole::Narrowed, groups),
    };
    judge::<V>(board, &evidence)
}

/// Gives the evidence of the last round. The compiler makes a copy for each constant `role`.
#[inline(always)]
fn propagate<V: Lanes>(board: &mut Board, role: CellRole, groups: Option<&Groups>) -> Evidence<V> {
    let mut evidence = Evidence::new();
    // Unrolled, the rounds overflow the processor's cache of decoded instructions.
    for round in 0..black_box(ROUNDS) {
        evidence = Evidence::new();
        // Full triads are too dear to look for each time.
        let closes_triads = round == 0;
        // Boxes that follow each other share no band, so the processor can overlap them.
        for shift in 0..3 {
            visit_box(board, 0, shift, role, closes_triads, &mut evidence);
            visit_box(board, 1, (shift + 1) % 3, role, closes_triads, &mut evidence);
            visit_box(board, 2, (shift + 2) % 3, role, closes_triads, &mut evidence);
        }
        if let Some(groups) = groups {
            groups.propagate(&mut board.cells, &mut evidence);
        }
    }
    evidence
}

/// Narrows the six triads of a box, and its cells if that is their `role`.
#[inline(always)]
fn visit_box<V: Lanes>(
    board: &mut Board,
    box_row: usize,
    box_column: usize,
    role: CellRole,
    closes_triads: bool,
    evidence: &mut Evidence<V>,
) {
    let mut across = supported::<V>(&board.state, box_row, box_column);
    let mut down = supported::<V>(&board.state, 3 + box_column, box_row);
    // Any other digit has one row and one column left in the box: it is a hidden single.
    let roaming = in_several(across) | in_several(down);
    if closes_triads {
        (across, down) = (close_full_triads(across), close_full_triads(down));
    }

    let corner = box_row * 27 + box_column * 3;
    let nothing = [V::splat(0); 3];
    let (mut open_across, mut open_down) = (nothing, nothing);
    let (mut placed_across, mut placed_down) = (nothing, nothing);
    for row in 0..3 {
        for column in 0..3 {
            let stored = &mut board.cells[corner + row * 9 + column];
            let mut cell = across[row] & down[column];
            if role != CellRole::Unused {
                cell = cell & V::load(stored);
            }
            cell = cell.avoiding(roaming);
            if role == CellRole::Narrowed {
                *stored = cell.to_row();
            }
            evidence.emptiest = evidence.emptiest.min(cell);
            open_across[row] = open_across[row] | cell;
            open_down[column] = open_down[column] | cell;
            let single = cell.if_single();
            placed_across[row] = placed_across[row] | single;
            placed_down[column] = placed_down[column] | single;
        }
    }
    let state = &mut board.state;
    *state.triads_mut(box_row, box_column) = without_placed_elsewhere(open_across, placed_across);
    *state.triads_mut(3 + box_column, box_row) = without_placed_elsewhere(open_down, placed_down);

    // A hidden single that is not placed has lost its cell, or shares it with another.
    let placed = placed_across[0] | placed_across[1] | placed_across[2];
    evidence.placeable = evidence.placeable & (placed | roaming);
    evidence.placed = evidence.placed & placed;
}

/// The triads of box `own` of a band, less each digit for which the other two boxes cannot take the
/// other two lines.
#[inline(always)]
fn supported<V: Lanes>(state: &State<Row>, band: usize, own: usize) -> [V; 3] {
    let first = load::<V>(state.triads(band, (own + 1) % 3));
    let second = load::<V>(state.triads(band, (own + 2) % 3));
    let mut triads = load::<V>(state.triads(band, own));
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
        *triad = triad.without(shared).if_three_or_more(*triad);
    }
    triads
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
pub(crate) fn load<V: Lanes>(rows: &[Row; 3]) -> [V; 3] {
    [V::load(&rows[0]), V::load(&rows[1]), V::load(&rows[2])]
}

/// Sorts the lanes. If every box has placed every digit, the grid is a solution: the last box that
/// was visited in each band kept only what the final triads of the other two support.
#[inline(always)]
fn judge<V: Lanes>(board: &mut Board, evidence: &Evidence<V>) -> Verdicts {
    let (state, all) = (&mut board.state, V::splat(ALL));
    let alive = all.without(evidence.placeable).zeros().without(evidence.emptiest.zeros());
    let solved = alive & all.without(evidence.placed).zeros();

    let choices = Choices::<V>::new(state);
    let undecided = choices.total();
    let progress = V::load(state.undecided()).saturating_sub(undecided);
    let moving = progress.saturating_sub(V::splat(NEGLIGIBLE_PROGRESS)) | evidence.struck;
    *state.undecided() = undecided.to_row();

    let stuck = (alive & moving.zeros()).without(undecided.zeros());
    let mut guesses = Guesses::NONE;
    if !stuck.is_empty() {
        guesses = choices.guesses(state);
        board.fill_outbox::<V>(stuck);
    }
    Verdicts { solved, dead: LaneSet::ALL.without(alive), stuck, guesses }
}
