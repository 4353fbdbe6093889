//! The search of a subtree on bitsets alone, once few enough options and items are left.
//!
//! Tallies cost some work for each option that a step removes. Here a step instead masks the set of
//! live options with each of the chosen option's items, and counts the bits that every open item
//! has left: 64 options at a time, and with nothing to undo. As options die, the rest are numbered
//! afresh in a narrower [frame](frame::Frame), so most nodes work on a single word.

mod costs;
mod frame;
mod live;
mod residue;
mod walk;

pub(crate) use costs::{Costs, Handover};

use crate::cover::Mark;
use crate::matrix::Matrix;
use crate::monitor::Monitor;
use crate::state::State;
use arcwise_core::Status;
use residue::Residue;
use walk::{Memory, Walk};

pub(crate) struct Kernel<'a> {
    matrix: &'a Matrix,
    costs: &'a Costs,
    residue: Residue,
    memory: Memory,
}

impl<'a> Kernel<'a> {
    pub(crate) fn new(matrix: &'a Matrix, costs: &'a Costs) -> Self {
        Self { matrix, costs, residue: Residue::new(matrix), memory: Memory::new() }
    }

    /// Forgets what earlier searches taught it.
    pub(crate) fn reset(&mut self) {
        self.memory.reset();
    }

    /// Whether it would be quicker on the subtree of `state`, which has `open` items to cover and
    /// will take some `steps`.
    pub(crate) fn pays(&self, state: &State<'_>, open: usize, steps: usize) -> bool {
        let chosen = state.cover.chosen_since(Mark::default()).len();
        self.costs.favour_kernel(state.cover.open_count(), open, chosen, steps)
    }

    /// Reports the solutions that extend `state`, and gives the steps that it took. `open` holds
    /// the uncovered primary items.
    pub(crate) fn search(
        &mut self,
        state: &State<'_>,
        open: &[u32],
        monitor: &mut Monitor<'_, '_, '_>,
    ) -> Result<usize, Status> {
        self.residue.load(self.matrix, state, open);
        let chosen = state.cover.chosen_since(Mark::default());
        Walk::run(&self.residue, self.costs, chosen, &mut self.memory, monitor)
    }
}
