//! Keeps count in a run that has lost or gained rows, so that the damage stops at its own grid.
//!
//! Gaps cut the run into parts, each meant to be whole grids or whole bands. A part of another
//! length stands for the nearest such, and spoils the grids that it reaches.

use super::layout::Layout;
use crate::forms::text::row::{EMPTY_LINE, Row};
use itertools::{Itertools, iproduct, repeat_n};
use std::sync::Arc;

/// How many rows a part has, and how many it is meant to have.
type Part = (usize, usize);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Parting {
    /// The narrowest gap that ends a part.
    gap: u32,
    /// How many parts make a grid: one, or its bands.
    bands: usize,
    /// Which way a part goes that lies halfway.
    rounds_up: bool,
}

impl Parting {
    pub(super) const NONE: Self = Self { gap: u32::MAX, bands: 1, rounds_up: true };
    pub(super) const EACH_ROW: Self = Self { gap: 0, ..Self::NONE };

    /// One under which most parts are right, the others are a row off or cut short, and all add up.
    pub(super) fn find(layout: &Layout) -> Option<Self> {
        let (size, keeps_blanks) = (layout.size(), layout.margins == Some((0, 0)));
        let suits = |parting: &Self| {
            let (mut parts, mut wrong, mut total, mut was_scrap) = (0, 0, 0, false);
            let is_near = parting.parts(layout).all(|(rows, meant)| {
                (parts, total) = (parts + 1, total + meant);
                wrong += usize::from(rows != meant);
                // Two scraps in a row may be one grid, and half a grid may be a band.
                let is_half = size.is_multiple_of(2) && rows.abs_diff(size / 2) <= 1;
                let may_be_scrap = keeps_blanks && !is_half && !was_scrap;
                was_scrap = may_be_scrap && rows + 1 < meant && meant <= size;
                let is_short = parting.bands == 1 || meant * parting.bands <= 2 * size;
                was_scrap || rows.abs_diff(meant) <= 1 && is_short
            });
            is_near && total % size == 0 && (1..=parts / 2).contains(&wrong)
        };
        // A margin of fixed height falls out of step at a lost row, and any other hides blank rows.
        let most = if keeps_blanks { size / 2 } else { usize::from(layout.margins.is_none()) };
        let bands = (1..=most).filter(|&bands| size.is_multiple_of(bands));
        let ways = iproduct!(bands, [true, false], [1, 2, EMPTY_LINE]);
        ways.map(|(bands, rounds_up, gap)| Self { gap, bands, rounds_up }).find(suits)
    }

    fn parts(self, layout: &Layout) -> impl Iterator<Item = Part> + use<> {
        let (size, unit, mut total) = (layout.size(), layout.size() / self.bands, 0);
        layout.kept().peekable().batching(move |kept| {
            kept.next()?;
            let rows = 1 + kept.peeking_take_while(|(gap, _)| gap.weight < self.gap).count();
            let units = (2 * rows + unit - usize::from(!self.rounds_up)) / (2 * unit);
            let mut meant = units.max(1) * unit;
            // A short last band stands for all that its grid lacks.
            if rows < meant && unit > 2 && kept.peek().is_none() {
                meant = (total + meant).next_multiple_of(size) - total;
            }
            total += meant;
            Some((rows, meant))
        })
    }

    /// Each row with its part, which is cut or padded to the length that it is meant to have.
    pub(super) fn places(self, layout: &Layout) -> impl Iterator<Item = (Arc<Row>, Part)> + use<> {
        let rows = self.parts(layout).flat_map(|part| (1..=part.0).map(move |nth| (nth, part)));
        layout.kept().zip(rows).flat_map(|((_, row), (nth, (rows, meant)))| {
            let left = (meant + 1).saturating_sub(nth);
            repeat_n((row, (rows, meant)), if nth == rows { left } else { left.min(1) })
        })
    }
}
