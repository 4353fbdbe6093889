//! What the rows of a run have in common, and which columns could be a grid's.

use crate::forms::text::row::{Caption, Doubt, Row, follows};
use crate::forms::text::run::Run;
use crate::grid::Mark;
use arcwise_sudoku::Shape;
use rustc_hash::FxHashSet;

/// The sizes that empty margins are trimmed to reach.
const USUAL_SIZES: [usize; 6] = [4, 6, 9, 12, 16, 25];
const WIDEST_MARGIN: usize = 3;

#[derive(Default)]
pub(super) struct Survey {
    pub(super) run: Run,
    /// How many cells most rows have. The rest is about rows of this width.
    pub(super) width: usize,
    rows: usize,
    odd_rows: usize,
    blanks: FxHashSet<Mark>,
    used: u64,
    pub(super) is_labelled: bool,
    /// The columns have names too, with an empty corner before them.
    pub(super) has_header: bool,
    /// What the first row would be, if it is no row.
    pub(super) caption: Option<Caption>,
    /// How many rows may be blanks or a margin, and the line of the last row that is neither.
    pub(super) hollows: usize,
    pub(super) last_filled: u64,
    /// Two neighbouring rows with givens are the same, so one may be a slip.
    pub(super) has_twins: bool,
}

impl Survey {
    pub(super) fn of(run: &Run, fixed_size: Option<usize>) -> Self {
        let mut votes = [[0; 2]; 64];
        run.rows().for_each(|row| votes[row.width()][row.is_hollow as usize] += row.weight());
        let width = (1..votes.len()).max_by_key(|&width| votes[width]).unwrap_or(1);
        let filled = || run.rows().filter(|row| row.width() == width && !row.is_hollow);
        let caption = filled().next().and_then(|first| first.caption());
        let mut survey = Self { run: run.clone(), width, caption, ..Self::default() };
        let (mut previous, mut steps) = (None, usize::from(caption == Some(Caption::Corner)));
        for row in filled() {
            if let Some(above) = previous.replace(row.clone()) {
                steps += usize::from(follows(above.label(), row.label()));
                survey.has_twins |= above.marks == row.marks && !row.is_blank();
            }
            (survey.rows, survey.last_filled) = (survey.rows + 1, row.line);
            survey.odd_rows += usize::from(!row.is_solid());
            survey.used |= if survey.is_caption(&row) { 0 } else { row.used() };
            survey.blanks.extend(row.inner_blank().filter(|_| row.is_solid()).cloned());
        }
        let may_have_labels = width > Shape::MIN_SIZE && fixed_size != Some(width);
        survey.is_labelled = may_have_labels && steps >= 3 && steps * 2 > survey.rows;
        // Above labels, a caption starts with a blank.
        survey.caption.take_if(|kind| survey.is_labelled && *kind < Caption::Zero);
        survey.has_header = survey.is_labelled && survey.caption == Some(Caption::Corner);
        // Hollow rows alone are a margin, unless they are just one grid.
        if survey.rows == 0 && run.len() == width {
            survey.last_filled = u64::MAX;
        } else {
            survey.hollows = run.rows().filter(|row| survey.may_be_blanks(row)).count();
        }
        survey
    }

    /// Whether a row is like the first, which could be a caption.
    pub(super) fn is_caption(&self, row: &Row) -> bool {
        self.caption.is_some() && row.caption() == self.caption
    }

    /// Whether a row is hollow and could be a row of blanks, whole or damaged. It has no label.
    pub(super) fn may_be_blanks(&self, row: &Row) -> bool {
        let is_used = self.blanks.contains(&row.marks[0]);
        let fits = row.width().abs_diff(self.width) <= usize::from(is_used);
        let is_blank = row.is_hollow && (is_used || self.blanks.is_empty());
        fits && is_blank && self.width >= Shape::MIN_SIZE && !self.is_labelled
    }

    /// Whether a row looks like a title. Many odd ones alike are a grid with an unknown blank, and
    /// below the top of a grid, one of about its width is damaged.
    pub(super) fn is_title(&self, row: &Row, is_top: bool) -> bool {
        let is_usual = self.width >= Shape::MIN_SIZE && self.odd_rows >= 4.max(self.rows / 2);
        let is_alone = row.width() != self.width || self.rows == 1 && self.hollows == 0;
        let is_odd = row.doubt > Doubt::None && is_alone || !row.is_solid() && !is_usual;
        is_odd && (is_top || row.width().abs_diff(self.width) > 1 || row.marks[0].is_letter())
    }

    /// Each set of columns that could be the grid's, as bits, the commonest sizes first.
    pub(super) fn column_choices(&self, fixed_size: Option<usize>) -> Vec<u64> {
        let (width, labels) = (self.width, usize::from(self.is_labelled));
        let window = |start: usize, size: usize| ((1_u64 << size) - 1) << start;
        let mut choices = vec![window(labels, width - labels)];
        choices.extend((self.is_labelled && !self.has_header).then(|| window(0, width)));
        let used = self.used >> labels << labels;
        let span = (64 - used.leading_zeros()).saturating_sub(used.trailing_zeros()) as usize;
        // A sparse grid of a usual size is not a smaller one with margins.
        let spans = |size: usize| !USUAL_SIZES.contains(&width) || span + size / 9 >= size;
        for size in USUAL_SIZES.into_iter().filter(|&size| size < width - labels && spans(size)) {
            let across = Shape::new(size).map_or(size, Shape::box_columns);
            for start in labels..=WIDEST_MARGIN.min(width - size) {
                let boxes = (0..size / across).map(|at| window(start + at * (across + 1), across));
                let is_within = span > 0 && used & !window(start, size) == 0;
                choices.extend(is_within.then(|| window(start, size)));
                choices.extend((size >= 9 && boxes.sum::<u64>() == used).then_some(used));
            }
        }
        let rarity = |size| (Some(size) != fixed_size, size != 9, !USUAL_SIZES.contains(&size));
        choices.sort_by_key(|bits| (rarity(bits.count_ones() as usize), bits & labels as u64));
        choices
    }
}
