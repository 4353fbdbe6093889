//! Builds the tables of a board from its layout.

use super::sums::{Part, Sum, Tables};
use super::{Bitset, Board, Cell, Layout};
use crate::bits::bits;
use crate::engine::{Builder, MOST_CELLS, MOST_GROUPS, MOST_VALUES, Position, Wake};
use arcwise_core::Var;
use std::array::from_fn;
use std::cmp::Reverse;

/// The cells take values from `base` to `top`.
pub(super) fn post<const W: usize>(layout: Layout, [base, top]: [i64; 2], builder: &mut Builder) {
    let Layout { variables, distinct, equations, .. } = layout;
    let scope = |set: Bitset<W>| set.members().map(|cell| variables[usize::from(cell)]);
    // With two values at least, every cell starts open.
    let width = top.abs_diff(base).max(1) as usize + 1;
    let distinct: Vec<Bitset<W>> = distinct.into_iter().map(Bitset::from_iter).collect();
    let mut cells = cells_with_peers(&distinct);

    let sum = |(terms, total): (Vec<(i64, u8)>, i64)| {
        let weight: i64 = terms.iter().map(|term| term.0).sum();
        // No sum of the board comes near these ends.
        let total = (i128::from(total) - i128::from(weight) * i128::from(base))
            .clamp(i32::MIN.into(), i32::MAX.into());
        Sum::new(split(terms, &distinct, &cells), total as i64, width)
    };
    let mut sums: Vec<_> = equations.into_iter().map(sum).collect();
    sums.sort_by_key(|sum| (!sum.is_cage(), sum.cells().len()));

    let permutation = |&set: &Bitset<W>| {
        let values = scope(set).fold(0, |all, var| all | builder.store.window(var, base));
        (values.count_ones() as usize == set.len()).then_some((set, values))
    };
    let permutations: Vec<_> = distinct.iter().filter_map(permutation).take(MOST_GROUPS).collect();
    let mut groups = Vec::new();
    for sum in sums.iter_mut().filter(|sum| sum.is_cage()).take(MOST_GROUPS - permutations.len()) {
        sum.cage = Some(groups.len() as u8);
        groups.push(sum.cells());
    }
    let cages = (0..groups.len()).map(|cage| 1 << cage).sum();
    let mut start = first_position(variables.len(), width);
    for (set, values) in permutations {
        bits(values).for_each(|value| start.wanting[value] |= 1 << groups.len());
        groups.push(set);
    }
    join_groups(&mut cells[..variables.len()], &groups);
    let groups = from_fn(|group| groups.get(group).copied().unwrap_or(Bitset::EMPTY));

    let mut sums_of = [Bitset::EMPTY; MOST_CELLS];
    for (number, sum) in (0..=u8::MAX).zip(&sums) {
        sum.cells().members().for_each(|cell| sums_of[usize::from(cell)] |= Bitset::of(number));
    }
    let parts = groups.into_iter().chain(sums.iter().map(Sum::cells));
    let scopes: Vec<Box<[Var]>> = parts.map(|set| scope(set).collect()).collect();
    // A watch for each constraint keeps a variable's degree what the model says.
    let is_repeat = |set: Bitset<W>| groups.iter().any(|&it| it != set && (set - it).is_empty());
    let watched = distinct.into_iter().filter(|&set| !is_repeat(set));
    let watched = watched.chain(sums.iter().map(Sum::cells)).flat_map(scope);
    let watches = watched.map(|var| (var, Wake::AnyChange)).collect();

    let terms: usize = sums.iter().map(|sum| sum.cells().len()).sum();
    builder.has_cages = 3 * terms >= variables.len();
    let tables = if sums.is_empty() { Tables::default() } else { Tables::new(width) };
    let board = Board {
        variables,
        base,
        width,
        cells,
        sums_of,
        groups,
        cages,
        sums,
        tables,
        scopes,
        start,
    };
    builder.add_composite(board, watches);
}

fn cells_with_peers<const W: usize>(distinct: &[Bitset<W>]) -> [Cell<W>; MOST_CELLS] {
    let mut cells = from_fn(|cell| {
        let alone = Bitset::of(cell as u8);
        Cell { peers: Bitset::EMPTY, aligned: alone, alone, groups: 0 }
    });
    for &set in distinct {
        set.members().for_each(|cell| cells[usize::from(cell)].peers |= set - Bitset::of(cell));
    }
    cells
}

fn join_groups<const W: usize>(cells: &mut [Cell<W>], groups: &[Bitset<W>]) {
    for (group, set) in groups.iter().enumerate() {
        set.members().for_each(|cell| cells[usize::from(cell)].groups |= 1 << group);
    }
    for at in 0..cells.len() {
        let own = cells[at];
        let is_aligned = |&peer: &u8| {
            let other = &cells[usize::from(peer)];
            let mut shared = bits(own.groups & other.groups);
            let first = shared.next().map_or(Bitset::EMPTY, |group| groups[group]);
            shared.next().is_some() || !((own.peers & other.peers) - first).is_empty()
        };
        let aligned = own.peers.members().filter(is_aligned).collect();
        cells[at].aligned |= aligned;
    }
}

/// Each of `count` cells may take any of `width` values, until the store is first read.
fn first_position(count: usize, width: usize) -> Position {
    let all: Bitset<2> = (0..=u8::MAX).take(count).collect();
    Position {
        candidates: [u16::MAX >> (MOST_VALUES - width); _],
        places: from_fn(|value| all.when(value < width).0),
        wanting: [0; _],
        required: [0; _],
    }
}

/// Cuts weighted cells into few parts.
fn split<const W: usize>(
    mut terms: Vec<(i64, u8)>,
    distinct: &[Bitset<W>],
    cells: &[Cell<W>],
) -> Vec<Part<W>> {
    let mut parts = Vec::new();
    terms.sort_by_key(|term| Reverse(term.0));
    for same in terms.chunk_by(|a, b| a.0 == b.0) {
        let mut rest: Bitset<W> = same.iter().map(|term| term.1).collect();
        while !rest.is_empty() {
            let shares = distinct.iter().map(|&set| set & rest).filter(|share| !share.is_empty());
            let mut set = shares.max_by_key(|it| it.len()).unwrap_or(Bitset::of(rest.first()));
            for cell in (rest - set).members().map(|cell| &cells[usize::from(cell)]) {
                set |= cell.alone.when((set - cell.peers).is_empty() && set.len() < MOST_VALUES);
            }
            rest = rest - set;
            parts.push(Part { weight: same[0].0, cells: set.members().collect(), set });
        }
    }
    parts
}
