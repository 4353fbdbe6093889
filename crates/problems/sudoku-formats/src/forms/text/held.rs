//! Holds lines back until it is clear what they are, and queues their records.
//!
//! Lines of 16 cells are 4x4 puzzles if the first 16 of them use only 1 to 4, and likewise for 25,
//! 36 and 49 cells. Other lines are rows, whose run ends at anything else, at a grid that stands
//! apart, or at a new width.

use super::candidate::Candidate;
use super::cut;
use super::queue::Queue;
use super::row::{EMPTY_LINE, Row};
use super::run::Run;
use crate::grid::Decoder;
use std::mem;
use std::sync::Arc;

/// By how many cells a damaged puzzle may be off.
const SLACK: usize = 3;

#[derive(Default)]
pub(super) struct Held {
    /// The size of the small puzzles that are being listed, or that `on_trial` may be.
    size: Option<usize>,
    on_trial: Vec<Candidate>,
    run: Run,
    /// The width that the run has shown so far, or 0.
    width: usize,
}

impl Held {
    pub(super) fn push(&mut self, line: Candidate, decoder: &Decoder, out: &mut Queue) {
        let (options, near) = (&decoder.settings().options, line.near_size(SLACK));
        if !line.row.is_hollow && near != self.size {
            self.judge(decoder, out);
        }
        let is_listed = |size| line.continues_list(size, SLACK, options.symbols.as_ref());
        let may_start = near.is_some() && options.fixed_size().is_none();
        if self.on_trial.is_empty() && self.size.is_some_and(is_listed)
            || near.is_some() && near == options.fixed_size()
        {
            self.release(false, decoder, out);
            out.push(line.row.line, line.into_record());
        } else if !self.on_trial.is_empty() || may_start && !self.run.is_continued_by(&line.row) {
            self.on_trial.push(line);
            self.size = self.on_trial[0].near_size(SLACK);
            if self.size.is_some_and(|size| self.on_trial.len() >= size * size) {
                self.judge(decoder, out);
            }
        } else {
            self.size = self.size.filter(|_| line.row.is_hollow);
            self.push_row(line.row, decoder, out);
        }
    }

    /// The latest rows, unless lines are held or awaited as small puzzles.
    pub(super) fn rows(&self) -> Option<&[Arc<Row>]> {
        self.size.is_none().then(|| self.run.recent())
    }

    /// Releases everything, or at a mere pause what is whole as it stands.
    pub(super) fn release(&mut self, is_pause: bool, decoder: &Decoder, out: &mut Queue) {
        self.judge(decoder, out);
        self.cut_apart(u32::MAX, decoder, out);
        cut::take(&mut self.run, is_pause, decoder, out);
    }

    /// Makes the lines on trial small puzzles or rows.
    fn judge(&mut self, decoder: &Decoder, out: &mut Queue) {
        let Some(size) = self.size.filter(|_| !self.on_trial.is_empty()) else { return };
        let (lines, symbols) = (mem::take(&mut self.on_trial), &decoder.settings().options.symbols);
        let whole = lines.iter().filter(|line| line.near_size(0).is_some());
        let (small, others): (Vec<_>, Vec<_>) =
            whole.partition(|line| line.small_size(symbols.as_ref()).is_some());
        if small.len() <= others.len() || !others.iter().all(|line| line.has_typo(size)) {
            self.size = None;
            return lines.into_iter().for_each(|line| self.push_row(line.row, decoder, out));
        }
        self.release(false, decoder, out);
        let puzzles = lines.into_iter().filter(|line| line.as_puzzle.is_some());
        puzzles.for_each(|line| out.push(line.row.line, line.into_record()));
    }

    fn push_row(&mut self, row: Row, decoder: &Decoder, out: &mut Queue) {
        self.cut_apart(row.gap, decoder, out);
        let width = row.width();
        self.run.push(row).unwrap_or_else(|error| out.fail(error));
        let recent = self.run.recent();
        let solid = (0..recent.len()).rev().take(16).filter(|&at| recent[at].is_solid()).take(4);
        let mut alike = solid.filter(|&at| recent[at].width() == width);
        if self.width == 0 || recent.len() == 1 {
            self.width = alike.nth(2).map_or(0, |_| width);
        } else if let Some(first) = alike.nth(3).filter(|_| self.width != width) {
            let starts = |&at: &usize| recent[at].gap > 0 || recent[at - 1].width() == self.width;
            let start = (1..=first).rev().find(starts).unwrap_or(first);
            let rest = self.run.split_off(recent.len() - start);
            cut::take(&mut self.run, false, decoder, out);
            (self.run, self.width) = (rest, width);
        }
    }

    /// Cuts everything if the last rows are one grid, with wider gaps around it than within.
    fn cut_apart(&mut self, gap_after: u32, decoder: &Decoder, out: &mut Queue) {
        let Some((grid, size)) = (gap_after > 0).then(|| self.run.last_square()).flatten() else {
            return;
        };
        let before = self.run.len() - grid.len();
        let within = grid[1..].iter().map(|row| row.gap).max().unwrap_or(0);
        // Where bands are set off and grids are not, the halves of two grids look like one.
        let is_set_off = grid[0].gap >= EMPTY_LINE.max(within.saturating_add(1))
            && (size % 2 == 1 || (before % size).abs_diff(size / 2) > 1);
        if gap_after > within && (before == 0 || is_set_off) {
            let mut grid = self.run.split_off(grid.len());
            cut::take(&mut self.run, false, decoder, out);
            cut::take(&mut grid, false, decoder, out);
        }
    }
}
