//! Propagation in the busy lanes, and what it leaves each lane to do.

use crate::board::{Board, CellRole, Row};
use crate::branching::{Choices, Guesses};
use crate::digits::{ALL, in_several};
use crate::groups::Groups;
use crate::lane_set::LaneSet;
use crate::lanes::{COUNT_UNIT, EMPTY, Lanes, Strip};
use crate::state::State;
use std::hint::black_box;
use std::mem::MaybeUninit;

/// How often a sweep visits each box. To judge, guess and move lanes costs nearly as much as a round.
const ROUNDS: usize = 2;

/// A sweep that decides no more than this leaves a lane stuck: to guess at once is cheaper than to
/// make sure that nothing more follows.
const NEGLIGIBLE_PROGRESS: u16 = 10 * COUNT_UNIT;

/// The busy lanes that need attention after a sweep. No lane is in two sets.
pub(crate) struct Verdicts {
    pub(crate) solved: LaneSet,
    pub(crate) dead: LaneSet,
    pub(crate) stuck: LaneSet,
    /// What each stuck lane should guess.
    pub(crate) guesses: Guesses,
}

impl Verdicts {
    const NONE: Self =
        Self { solved: LaneSet(0), dead: LaneSet(0), stuck: LaneSet(0), guesses: Guesses::NONE };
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

/// Empties the inbox and propagates in each `busy` lane. Those that are then stuck are in the outbox.
#[inline(always)]
pub(crate) fn sweep<V: Lanes>(
    board: &mut Board,
    groups: Option<&Groups>,
    busy: LaneSet,
) -> Verdicts {
    // Without an aligned local, the compiler spills vectors across cache lines.
    black_box(&mut MaybeUninit::<Row>::uninit());
    board.empty_inbox::<V>();
    let mut verdicts = Verdicts::NONE;
    for strip in Strip::<V>::each() {
        let busy = busy & strip.lanes();
        if busy.is_empty() {
            continue;
        }
        let evidence = match board.role {
            CellRole::Unused => propagate(strip, board, CellRole::Unused, None),
            CellRole::Fixed => propagate(strip, board, CellRole::Fixed, None),
            CellRole::Narrowed => propagate(strip, board, CellRole::Narrowed, groups),
        };
        judge(strip, board, &evidence, busy, &mut verdicts);
    }
    verdicts
}

/// Gives the evidence of the last round. The compiler makes a copy for each constant `role`.
#[inline(always)]
fn propagate<V: Lanes>(
    strip: Strip<V>,
    board: &mut Board,
    role: CellRole,
    groups: Option<&Groups>,
) -> Evidence<V> {
    let mut evidence = Evidence::new();
    // Unrolled, the rounds overflow the processor's cache of decoded instructions.
    for round in 0..black_box(ROUNDS) {
        evidence = Evidence::new();
        // Boxes that share no band go step by step together, so the processor can overlap them.
        for shift in 0..3 {
            let mut boxes = [
                BoxVisit::begin(strip, &board.state, 0, shift),
                BoxVisit::begin(strip, &board.state, 1, (shift + 1) % 3),
                BoxVisit::begin(strip, &board.state, 2, (shift + 2) % 3),
            ];
            // Full triads are too dear to look for each time.
            if round == 0 {
                boxes[0].close_full_triads();
                boxes[1].close_full_triads();
                boxes[2].close_full_triads();
            }
            boxes[0].finish(strip, board, role, &mut evidence);
            boxes[1].finish(strip, board, role, &mut evidence);
            boxes[2].finish(strip, board, role, &mut evidence);
        }
        if let Some(groups) = groups {
            groups.propagate(strip, &mut board.cells, &mut evidence);
        }
    }
    evidence
}

/// The six triads of a box, while they are narrowed.
struct BoxVisit<V> {
    box_row: usize,
    box_column: usize,
    across: [V; 3],
    down: [V; 3],
    /// Any other digit has one row and one column left in the box: it is a hidden single.
    roaming: V,
}

impl<V: Lanes> BoxVisit<V> {
    /// Takes what the box's two bands support.
    #[inline(always)]
    fn begin(strip: Strip<V>, state: &State<Row>, box_row: usize, box_column: usize) -> Self {
        let across = supported(strip, state, box_row, box_column);
        let down = supported(strip, state, 3 + box_column, box_row);
        Self { box_row, box_column, across, down, roaming: in_several(across) | in_several(down) }
    }

    #[inline(always)]
    fn close_full_triads(&mut self) {
        (self.across, self.down) = (closed(self.across), closed(self.down));
    }

    /// Places singles, and stores the triads, and the cells if that is their `role`.
    #[inline(always)]
    fn finish(
        &self,
        strip: Strip<V>,
        board: &mut Board,
        role: CellRole,
        evidence: &mut Evidence<V>,
    ) {
        let &Self { box_row, box_column, across, down, roaming } = self;
        let corner = box_row * 27 + box_column * 3;
        let nothing = [V::splat(0); 3];
        let (mut open_across, mut open_down) = (nothing, nothing);
        let (mut placed_across, mut placed_down) = (nothing, nothing);
        for row in 0..3 {
            for column in 0..3 {
                let stored = &mut board.cells[corner + row * 9 + column];
                let mut allowed = down[column];
                if role != CellRole::Unused {
                    allowed = allowed & strip.load(stored);
                }
                let cell = across[row].and_avoiding(allowed, roaming);
                if role == CellRole::Narrowed {
                    strip.store(stored, cell);
                }
                open_across[row] = open_across[row] | cell;
                open_down[column] = open_down[column] | cell;
                let single = cell.if_single();
                placed_across[row] = placed_across[row] | single;
                placed_down[column] = placed_down[column] | single;
            }
        }
        let across = without_placed_elsewhere(open_across, placed_across);
        let down = without_placed_elsewhere(open_down, placed_down);
        strip.store_three(board.state.triads_mut(box_row, box_column), across);
        strip.store_three(board.state.triads_mut(3 + box_column, box_row), down);

        let placed = placed_across[0] | placed_across[1] | placed_across[2];
        evidence.emptiest = evidence.emptiest.min(V::splat(EMPTY).without(placed));
        // A hidden single that is not placed has lost its cell, or shares it with another.
        evidence.placeable = evidence.placeable & (placed | roaming);
        evidence.placed = evidence.placed & placed;
    }
}

/// The triads of box `own` of a band, less each digit for which the other two boxes cannot take the
/// other two lines.
#[inline(always)]
fn supported<V: Lanes>(strip: Strip<V>, state: &State<Row>, band: usize, own: usize) -> [V; 3] {
    let first = strip.load_three(state.triads(band, (own + 1) % 3));
    let second = strip.load_three(state.triads(band, (own + 2) % 3));
    let mut triads = strip.load_three(state.triads(band, own));
    for (line, triad) in triads.iter_mut().enumerate() {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        *triad = *triad & ((first[next] & second[last]) | (first[last] & second[next]));
    }
    triads
}

/// A triad that is the only place in its box for three digits has no room for any other.
#[inline(always)]
fn closed<V: Lanes>(mut triads: [V; 3]) -> [V; 3] {
    let shared = in_several(triads);
    for triad in &mut triads {
        *triad = triad.without(shared).if_three_or_more(*triad);
    }
    triads
}

#[inline(always)]
fn without_placed_elsewhere<V: Lanes>(open: [V; 3], placed: [V; 3]) -> [V; 3] {
    [
        open[0].without(placed[1] | placed[2]),
        open[1].without(placed[0] | placed[2]),
        open[2].without(placed[0] | placed[1]),
    ]
}

/// Sorts the lanes. If every box has placed every digit, the grid is a solution: the last box that
/// was visited in each band kept only what the final triads of the other two support.
#[inline(always)]
fn judge<V: Lanes>(
    strip: Strip<V>,
    board: &mut Board,
    evidence: &Evidence<V>,
    busy: LaneSet,
    verdicts: &mut Verdicts,
) {
    let (state, all) = (&mut board.state, V::splat(ALL));
    let has_room = strip.zeros(all.without(evidence.placeable));
    let alive = (busy & has_room).without(strip.zeros(evidence.emptiest));
    verdicts.dead |= busy.without(alive);
    verdicts.solved |= alive & strip.zeros(all.without(evidence.placed));

    let choices = Choices::new(strip, state);
    let undecided = choices.total();
    let progress = strip.load(state.undecided()).saturating_sub(undecided);
    let moving = progress.saturating_sub(V::splat(NEGLIGIBLE_PROGRESS)) | evidence.struck;
    strip.store(state.undecided(), undecided);

    let stuck = (alive & strip.zeros(moving)).without(strip.zeros(undecided));
    if !stuck.is_empty() {
        verdicts.stuck |= stuck;
        choices.guess(strip, state, &mut verdicts.guesses);
        board.fill_outbox(strip, stuck);
    }
}
