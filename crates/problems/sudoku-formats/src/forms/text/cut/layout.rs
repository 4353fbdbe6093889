//! One way in which a run may be laid out, and whether it accounts for every row.

use super::survey::Survey;
use crate::forms::text::row::{EMPTY_LINE, Row};
use crate::forms::text::run::Run;
use crate::grid::Mark;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Layout {
    pub(super) survey: Arc<Survey>,
    /// A bit for each column of cells.
    pub(super) columns: u64,
    pub(super) has_titles: bool,
    pub(super) has_captions: bool,
    /// How many hollow rows stand above the first grid, and between grids. Without margins, no
    /// hollow row is a row of blanks.
    pub(super) margins: Option<(usize, usize)>,
}

/// A row of a grid, and what was left out just before it.
pub(super) struct Kept {
    pub(super) row: Arc<Row>,
    pub(super) gap: u32,
    follows_caption: bool,
    follows_margin: bool,
    is_astray: bool,
}

/// What a layout makes of a run that it fits.
pub(super) struct Fit {
    pub(super) grids: usize,
    /// A hash of where the rows with givens lie.
    pub(super) places: u64,
    /// Gaps and margins fall between grids or bands, or between all rows.
    pub(super) is_regular: bool,
    /// Rows that are left out set each grid off from the one before.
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

    pub(super) fn kept(&self, run: &Run) -> impl Iterator<Item = Kept> + Send + use<> {
        let Self { survey, has_titles, has_captions, margins, .. } = self.clone();
        let (size, (mut owed, between)) = (self.size(), margins.unwrap_or_default());
        let mut rows = run.rows();
        (0..).map_while(move |count: usize| {
            let (place, mut gap) = (count % size, 0_u32);
            let (mut follows_caption, mut follows_margin) = (false, false);
            let row = rows.find(|row| {
                gap = gap.saturating_add(row.gap);
                let is_set_off = count == 0 || gap > 0 || place == 0 && row.marks[0].is_blank();
                let is_headed =
                    survey.has_header() || has_captions && is_set_off && !follows_caption;
                if row.is_hollow && survey.may_be_blanks(row) {
                    if margins.is_some()
                        && owed == 0
                        && (place > 0 || row.line < survey.last_filled)
                    {
                        return true;
                    }
                    (owed, follows_margin) = (owed.saturating_sub(1), true);
                } else if is_headed && survey.is_caption(row) {
                    (follows_caption, follows_margin) = (true, follows_margin || row.used() == 1);
                } else if !row.is_hollow {
                    let is_near = row.width().abs_diff(survey.width) <= 1;
                    let is_within = place > 0 && is_near && !row.marks[0].is_letter();
                    if !has_titles || is_within || !survey.may_be_title(row) {
                        return true;
                    }
                }
                gap = gap.saturating_add(if row.is_rule() { 1 } else { EMPTY_LINE });
                false
            })?;
            let is_astray = owed > 0 || follows_caption && place > 0;
            owed = if place + 1 == size { between } else { 0 };
            Some(Kept {
                row,
                gap: if count == 0 { 0 } else { gap },
                follows_caption,
                follows_margin,
                is_astray,
            })
        })
    }

    pub(super) fn fit(&self, run: &Run) -> Option<Fit> {
        let (size, survey, mut places) = (self.size(), &self.survey, DefaultHasher::new());
        let [mut rows, mut parted, mut titles, mut captions, mut blanks] = [0; 5];
        // How many of the widest gaps and of margins there are, and what divides their places.
        let (mut widest, mut gaps, mut margins, mut last_line) = (1, (0, size), (0, size), 0);
        for Kept { row, gap, follows_caption, follows_margin, is_astray } in self.kept(run) {
            let place = Some(rows % size).filter(|_| !is_astray)?;
            let noted = |(count, period): (usize, usize)| (count + 1, gcd(period, place));
            (!row.is_hollow).then(|| (row.line, place, self.columns).hash(&mut places));
            (widest, gaps) = if gap > widest { (gap, (0, size)) } else { (widest, gaps) };
            gaps = if gap == widest { noted(gaps) } else { gaps };
            margins = if follows_margin { noted(margins) } else { margins };
            parted += usize::from(rows > 0 && place == 0 && (follows_caption || follows_margin));
            titles += usize::from(!row.is_hollow && survey.may_be_title(&row));
            captions += usize::from(follows_caption && !survey.has_header());
            (rows, blanks, last_line) = (rows + 1, blanks + usize::from(row.is_hollow), row.line);
        }
        let (grids, has_margin) = (rows / size, margins.0 > 0 || last_line < survey.last_hollow);
        let parts_all_bands = margins.1 > 1 && margins.0 + grids >= rows / margins.1;
        let is_regular =
            rows == 0 || parts_all_bands && (gaps.1 > 1 || gaps.0 * 2 > rows || grids == 1);
        let is_strained = margins.0 > 1 && !is_regular || titles > 2.max(grids / 2);
        let (is_parted, is_mixed) = (is_regular && parted + 1 == grids, has_margin && blanks > 0);
        let is_selective = has_margin || captions > 0 || titles > 1;
        let fit =
            Fit { grids, places: places.finish(), is_regular, is_parted, is_selective, is_mixed };
        (rows % size == 0 && !is_strained).then_some(fit)
    }

    /// The cells of a grid's rows, or the line and the fault of a damaged one.
    pub(super) fn cells(&self, rows: &[Arc<Row>]) -> Result<Vec<Mark>, (u64, String)> {
        let (width, labels) = (self.survey.width, u64::from(self.survey.is_labelled));
        // The last row of a table may lack the comma that ends the others.
        let may_be_short = |row: &Row| row.has_remark || row.marks.last() != Some(&Mark::Empty);
        let is_sound = |row: &Row| {
            let reaches = row.width() < width && self.columns >> row.width() == 0;
            (row.width() == width || reaches && may_be_short(row))
                && row.used() & !self.columns <= labels
        };
        if let Some(row) = rows.iter().find(|row| !is_sound(row)) {
            return Err((row.line, row.fault_among(width)));
        }
        let cells = rows.iter().flat_map(|row| row.marks.iter().enumerate());
        Ok(cells
            .filter(|cell| self.columns >> cell.0 & 1 == 1)
            .map(|cell| cell.1.clone())
            .collect())
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
