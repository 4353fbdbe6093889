//! Tells a list of small puzzles from the rows of a large grid.
//!
//! Lines of 16 cells are 4x4 puzzles if the first 16 of them use only 1 to 4, and likewise for 25,
//! 36 and 49 cells. Lines that prove to be rows go on to [`HeldRows`].

use super::candidate::Candidate;
use super::held::HeldRows;
use super::record::Queue;
use crate::grid::Decoder;
use std::io;

/// By how many cells a damaged puzzle may be off.
const SLACK: usize = 3;

#[derive(Default)]
pub(super) struct SmallPuzzles {
    /// The size of the list that is being read.
    size: Option<usize>,
    /// Lines that may begin a list.
    on_trial: Vec<Candidate>,
    rows: HeldRows,
}

impl SmallPuzzles {
    pub(super) fn push(
        &mut self,
        line: Candidate,
        decoder: &Decoder,
        out: &mut Queue,
    ) -> io::Result<()> {
        let (options, near) = (&decoder.settings().options, line.near_size(SLACK));
        if !line.row.is_hollow && self.tried_size().is_some_and(|size| Some(size) != near) {
            self.judge(decoder, out)?;
        }
        let is_listed = |size| line.continues_list(size, SLACK, options.symbols.as_ref());
        let may_start = near.is_some() && options.fixed_size().is_none();
        if self.on_trial.is_empty() && self.size.is_some_and(is_listed)
            || near.is_some() && near == options.fixed_size()
        {
            self.rows.release(false, decoder, out);
            out.push(line.row.line, line.into_record());
        } else if !self.on_trial.is_empty()
            || may_start && !self.rows.run.is_continued_by(&line.row)
        {
            self.on_trial.push(line);
            if self.tried_size().is_some_and(|size| self.on_trial.len() >= size * size) {
                self.judge(decoder, out)?;
            }
        } else {
            self.size = self.size.filter(|_| line.row.is_hollow);
            self.rows.push(line.row, decoder, out)?;
        }
        Ok(())
    }

    fn tried_size(&self) -> Option<usize> {
        self.on_trial.first()?.near_size(SLACK)
    }

    fn judge(&mut self, decoder: &Decoder, out: &mut Queue) -> io::Result<()> {
        let Some(size) = self.tried_size() else { return Ok(()) };
        let (lines, symbols) =
            (std::mem::take(&mut self.on_trial), &decoder.settings().options.symbols);
        let whole = lines.iter().filter(|line| line.near_size(0).is_some());
        let (small, others): (Vec<_>, Vec<_>) =
            whole.partition(|line| line.small_size(symbols.as_ref()).is_some());
        let is_list = small.len() > others.len() && others.iter().all(|line| line.has_typo(size));
        self.size = is_list.then_some(size);
        if !is_list {
            return lines.into_iter().try_for_each(|line| self.rows.push(line.row, decoder, out));
        }
        self.rows.release(false, decoder, out);
        let puzzles = lines.into_iter().filter(|line| line.as_puzzle.is_some());
        puzzles.for_each(|line| out.push(line.row.line, line.into_record()));
        Ok(())
    }

    /// Releases everything, or at a mere pause what is whole.
    pub(super) fn release(
        &mut self,
        is_pause: bool,
        decoder: &Decoder,
        out: &mut Queue,
    ) -> io::Result<()> {
        self.judge(decoder, out)?;
        self.rows.release(is_pause, decoder, out);
        self.size = self.size.filter(|_| is_pause);
        Ok(())
    }
}
