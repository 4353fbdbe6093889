//! One way in which a run may be laid out, and whether it accounts for every row.

use super::survey::Survey;
use crate::forms::text::record::Record;
use crate::forms::text::row::{EMPTY_LINE, Row};
use crate::grid::Mark;
use num_integer::gcd;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Layout {
    pub(super) survey: Arc<Survey>,
    /// A bit for each column of cells.
    pub(super) columns: u64,
    pub(super) has_titles: bool,
    /// Captions stand nowhere (0), after gaps (1), or wherever a row looks like one (2).
    pub(super) captions: u8,
    /// How many hollow rows stand above the first grid, and between grids. Without margins, no
    /// hollow row is a row of blanks.
    pub(super) margins: Option<(usize, usize)>,
}

/// What is left out just before a row of a grid.
#[derive(Default)]
pub(super) struct Gap {
    pub(super) weight: u32,
    /// How many rows the margin lacks.
    owed: usize,
    has_margin: bool,
    has_caption: bool,
}

/// What a layout makes of a run that it fits.
pub(super) struct Fit {
    pub(super) grids: usize,
    /// A hash of where the rows with givens lie.
    pub(super) places: u64,
    /// Gaps and margins fall between grids or bands, or between all rows.
    pub(super) is_regular: bool,
    /// Empty lines, or rows that are left out, set each grid off from the one before.
    pub(super) is_parted: bool,
    /// Some row is left out that could be a grid's, or several are kept that could be titles.
    pub(super) is_selective: bool,
    /// Hollow rows are taken for blanks in one place and for a margin in another.
    pub(super) is_mixed: bool,
}

impl Layout {
    pub(super) fn size(&self) -> usize {
        self.columns.count_ones() as usize
    }

    /// The rows of grids, each with what was left out before it.
    pub(super) fn kept(&self) -> impl Iterator<Item = (Gap, Arc<Row>)> + use<> {
        let Self { survey, has_titles, captions, margins, .. } = self.clone();
        let (size, mut rows) = (self.size(), survey.run.rows());
        let (above, between) = margins.unwrap_or_default();
        (0..).map_while(move |count: usize| {
            let is_top = count.is_multiple_of(size);
            let owed = if count == 0 { above } else { between * usize::from(is_top) };
            let mut gap = Gap { owed, ..Gap::default() };
            let row = rows.find(|row| {
                gap.weight = gap.weight.saturating_add(row.gap);
                let is_set_off = count == 0 || gap.weight > 0 || captions > 1;
                let is_no_row = row.is_hollow || survey.has_header && survey.is_caption(row);
                if survey.may_be_blanks(row) {
                    let is_inside = !is_top || row.line < survey.last_filled;
                    if is_inside && margins.is_some() && gap.owed == 0 {
                        return true;
                    }
                    (gap.owed, gap.has_margin) = (gap.owed.saturating_sub(1), true);
                } else if captions > 0 && is_set_off && !gap.has_caption && survey.is_caption(row) {
                    (gap.has_caption, gap.has_margin) = (true, true);
                } else if !(is_no_row || has_titles && survey.is_title(row, is_top)) {
                    return true;
                }
                gap.weight = gap.weight.saturating_add(if row.is_rule() { 1 } else { EMPTY_LINE });
                false
            })?;
            Some((gap, row))
        })
    }

    pub(super) fn fit(&self) -> Option<Fit> {
        let (size, survey, mut hasher) = (self.size(), &self.survey, DefaultHasher::new());
        let [mut rows, mut parted, mut titles, mut blanks] = [0; 4];
        // How many of the widest gaps and of margins there are, and what divides their places.
        let (mut widest, mut gaps, mut margins) = (1, (0, size), (0, size));
        for (Gap { weight, owed, has_margin, has_caption }, row) in self.kept() {
            let place = Some(rows % size).filter(|&at| owed == 0 && (at == 0 || !has_caption))?;
            let noted = |(count, period): (usize, usize)| (count + 1, gcd(period, place));
            (!row.is_hollow).then(|| (row.line, place, self.columns).hash(&mut hasher));
            if rows > 0 && weight >= widest {
                (widest, gaps) = (weight, noted(if weight > widest { (0, size) } else { gaps }));
            }
            margins = if has_margin { noted(margins) } else { margins };
            let is_set_off = has_margin || weight >= EMPTY_LINE && !survey.has_twins;
            parted += usize::from(rows > 0 && place == 0 && is_set_off);
            titles += usize::from(!row.is_hollow && survey.is_title(&row, true));
            (rows, blanks) = (rows + 1, blanks + usize::from(row.is_hollow));
        }
        let (grids, places) = (rows / size, hasher.finish());
        let parts_all_bands = margins.1 > 1 && margins.0 + grids >= rows / margins.1;
        let is_regular = parts_all_bands && (gaps.1 > 1 || gaps.0 * 2 > rows || grids == 1);
        let is_strained = margins.0 > 1 && !is_regular || titles > 2.max(grids / 2);
        let is_parted = is_regular && parted + 1 == grids;
        let is_selective = margins.0 > 0 || blanks < survey.hollows || titles > 1;
        let is_mixed = (1..survey.hollows).contains(&blanks);
        let fit = Fit { grids, places, is_regular, is_parted, is_selective, is_mixed };
        (rows % size == 0 && !is_strained).then_some(fit)
    }

    /// The record that a grid's rows make, with its line or that of a damaged row.
    pub(super) fn grid(&self, rows: &[Arc<Row>]) -> (u64, Record) {
        let (width, labels) = (self.survey.width, u64::from(self.survey.is_labelled));
        let mut cells = Vec::with_capacity(rows.len() * rows.len());
        for row in rows {
            // The last row of a table may lack the comma that ends the others.
            let may_be_short = row.has_remark || row.marks.last() != Some(&Mark::Empty);
            let reaches = may_be_short && row.width() < width && self.columns >> row.width() == 0;
            if row.width() != width && !reaches || row.used() & !self.columns > labels {
                return (row.line, Record::Damaged(row.fault_among(width)));
            }
            let columns = (0..row.width()).filter(|column| self.columns >> column & 1 == 1);
            cells.extend(columns.map(|column| row.marks[column].clone()));
        }
        (rows[0].line, Record::Square(cells))
    }
}
