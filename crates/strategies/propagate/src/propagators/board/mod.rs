//! One propagator for the all-different constraints and the equations of a puzzle-sized model: up to
//! 256 variables, its *cells*, whose values lie within 16 of each other.
//!
//! It reaches its fixpoint on bitboards of its own, and only then writes to the store. A *group* is
//! a set of cells that differ and that may be known to need some values: a permutation needs all of
//! them, and a *cage*, whose sum is known, those that all its combinations share. Values count from
//! 0 here.

mod bitset;
mod combinations;
mod few_terms;
mod fixpoint;
mod layout;
mod sum_filter;
mod sums;
mod wiring;

pub(super) use layout::Layout;

use crate::engine::{MOST_CELLS, MOST_GROUPS, Memory, Position, RunStatus, StatefulPropagator};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Var};
use bitset::Bitset;
use fixpoint::Fixpoint;
use sums::{Sum, SumSet, Tables};

/// Reading the store and writing to it take as long as so many small propagators.
const RUNS_FOR_READING: u64 = 8;

/// What a cell is part of.
#[derive(Clone, Copy)]
struct Cell<const W: usize> {
    /// The cells that it must differ from.
    peers: Bitset<W>,
    /// Itself, and the peers that have more in common with it than one group. Unless all the places
    /// of a value are among these, nothing follows from them.
    aligned: Bitset<W>,
    alone: Bitset<W>,
    groups: u64,
}

/// `W` double words hold a set of its cells.
struct Board<const W: usize> {
    variables: Vec<Var>,
    /// The value that bit 0 stands for, and how many values there are.
    base: i64,
    width: usize,
    cells: [Cell<W>; MOST_CELLS],
    sums_of: [SumSet; MOST_CELLS],
    groups: [Bitset<W>; MOST_GROUPS],
    /// Those of the groups that are cages.
    cages: u64,
    /// Those that are cages come first, and each has the number of its group.
    sums: Vec<Sum<W>>,
    tables: Tables,
    /// The variables of each of the groups, used or not, and then of each sum.
    scopes: Vec<Box<[Var]>>,
    start: Position,
}

impl<const W: usize> StatefulPropagator for Board<W> {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let (position, is_new) = memory.position(&self.start);
        let mut fixpoint = Fixpoint::new(self, position, is_new);
        fixpoint.read(store);
        let result = fixpoint.reach();
        // Even after a conflict, the search learns from which cells were fixed on the way.
        for cell in fixpoint.news(result.is_ok()).members() {
            let kept = u64::from(fixpoint.candidates(cell)).rotate_left(self.base as u32);
            let var = self.variables[usize::from(cell)];
            if kept != 0 && store.residues(var) & !kept != 0 {
                store.shrink_residues(var, kept)?;
            }
        }
        let (steps, culprit) = (fixpoint.steps, fixpoint.culprit);
        memory.count_runs(RUNS_FOR_READING + 2 * steps);
        memory.culprit = culprit;
        result.map(|()| RunStatus::Fixpoint)
    }

    fn usual_scope(&self) -> Option<usize> {
        Some(self.width)
    }

    fn part(&self, number: usize) -> Option<&[Var]> {
        self.scopes.get(number).map(|scope| &**scope)
    }
}
