//! Keeps count in a run that has lost or gained rows, so that the damage stops at its own grid.
//!
//! Gaps cut the run into parts, each meant to be whole grids or whole bands. A part of another
//! length stands for the nearest such, and spoils the grids that it reaches.

use super::layout::Layout;
use crate::forms::text::row::EMPTY_LINE;
use crate::forms::text::run::Run;

#[derive(Clone, Copy)]
pub(super) struct Parting {
    /// The narrowest gap that ends a part.
    pub(super) gap: u32,
    /// The height of a grid or a band.
    pub(super) unit: usize,
    /// Which way a part goes that lies halfway.
    pub(super) rounds_up: bool,
}

impl Parting {
    /// One under which most parts are right, the others are a row off or cut short, and all add up.
    pub(super) fn find(layout: &Layout, run: &Run) -> Option<Self> {
        let size = layout.size();
        let suits = |parting: &Self| {
            let (mut parts, mut wrong, mut total, mut was_scrap) = (0, 0, 0, false);
            let is_near = parting.parts(layout, run).all(|(rows, meant)| {
                (parts, wrong, total) =
                    (parts + 1, wrong + usize::from(rows != meant), total + meant);
                // Two scraps in a row may be one grid, and half a grid may be a band.
                let is_half = size.is_multiple_of(2) && rows.abs_diff(size / 2) <= 1;
                let may_be_scrap = layout.margins.is_some() && !is_half && !was_scrap;
                was_scrap = may_be_scrap && rows + 1 < meant && meant <= size;
                was_scrap
                    || rows.abs_diff(meant) <= 1
                        && (parting.unit == size || meant <= 2 * parting.unit)
            });
            is_near && total % size == 0 && (1..=parts / 2).contains(&wrong)
        };
        let lowest = match layout.margins {
            None => size,
            Some((0, 0)) => 2,
            Some(_) => return None,
        };
        let units = (lowest..=size).rev().filter(|&unit| size.is_multiple_of(unit));
        let ways = units.flat_map(|unit| [true, false].map(|rounds_up| (unit, rounds_up)));
        let gaps = |(unit, rounds_up)| [1, 2, EMPTY_LINE].map(|gap| Self { gap, unit, rounds_up });
        ways.flat_map(gaps).find(suits)
    }

    /// How many rows each part has, and how many it is meant to have.
    pub(super) fn parts(
        self,
        layout: &Layout,
        run: &Run,
    ) -> impl Iterator<Item = (usize, usize)> + Send + use<> {
        let (mut kept, size, mut total) = (layout.kept(run).peekable(), layout.size(), 0);
        std::iter::from_fn(move || {
            kept.next()?;
            let rows = 1 + std::iter::from_fn(|| kept.next_if(|row| row.gap < self.gap)).count();
            let units = (2 * rows + self.unit - usize::from(!self.rounds_up)) / (2 * self.unit);
            let meant = units.max(1) * self.unit;
            // A short last band stands for all that its grid lacks.
            let is_cut_off = rows < meant && self.unit > 2 && kept.peek().is_none();
            let meant =
                if is_cut_off { (total + meant).next_multiple_of(size) - total } else { meant };
            total += meant;
            Some((rows, meant))
        })
    }
}
