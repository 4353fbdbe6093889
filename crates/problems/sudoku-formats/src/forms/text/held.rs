//! Holds rows back until their run ends: at anything else, a grid that stands apart, or a new width.

use super::cut::Plan;
use super::record::Queue;
use super::row::{EMPTY_LINE, Row};
use super::run::Run;
use crate::grid::Decoder;
use std::io;

#[derive(Default)]
pub(super) struct HeldRows {
    pub(super) run: Run,
    /// The width that the rows have shown so far.
    width: Option<usize>,
}

impl HeldRows {
    pub(super) fn push(&mut self, row: Row, decoder: &Decoder, out: &mut Queue) -> io::Result<()> {
        self.release_apart(row.gap, decoder, out);
        let width = row.width();
        self.run.push(row)?;
        let recent = self.run.recent();
        let solid = (0..recent.len()).rev().take(16).filter(|&at| recent[at].is_solid()).take(4);
        let alike = solid.filter(|&at| recent[at].width() == width);
        if let (Some(old), Some(first)) =
            (self.width.filter(|&old| old != width), alike.clone().nth(3))
        {
            let starts = |&at: &usize| recent[at].gap > 0 || recent[at - 1].width() == old;
            self.release_but(
                recent.len() - (1..=first).rev().find(starts).unwrap_or(first),
                decoder,
                out,
            );
        } else if self.width.is_none() && alike.count() >= 3 {
            self.width = Some(width);
        }
        Ok(())
    }

    /// Ends the run. At a mere pause, it has to be whole grids as it stands.
    pub(super) fn release(&mut self, is_pause: bool, decoder: &Decoder, out: &mut Queue) {
        self.release_apart(u32::MAX, decoder, out);
        if !is_pause || Plan::of(&self.run, decoder).is_whole {
            self.release_but(0, decoder, out);
        }
    }

    fn release_but(&mut self, count: usize, decoder: &Decoder, out: &mut Queue) {
        let rest = self.run.split_off(count);
        let run = std::mem::replace(self, Self { run: rest, width: None }).run;
        if run.len() > 0 {
            let plan = Plan::of(&run, decoder);
            out.push_cut(plan.records(&run), plan.is_guess, run);
        }
    }

    /// Releases everything if the last rows are one grid, with wider gaps around it than within.
    fn release_apart(&mut self, gap_after: u32, decoder: &Decoder, out: &mut Queue) {
        let Some((grid, size)) = (gap_after > 0).then(|| self.run.last_square()).flatten() else {
            return;
        };
        let (before, within) =
            (self.run.len() - grid.len(), grid[1..].iter().map(|row| row.gap).max());
        // Where bands are set off and grids are not, the halves of two grids look like one.
        let is_set_off = grid[0].gap >= EMPTY_LINE
            && Some(grid[0].gap) > within
            && (size % 2 == 1 || (before % size).abs_diff(size / 2) > 1);
        if Some(gap_after) > within && (before == 0 || is_set_off) {
            self.release_but(grid.len(), decoder, out);
            self.release_but(0, decoder, out);
        }
    }
}
