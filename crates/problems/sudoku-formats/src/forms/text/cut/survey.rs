//! What the rows of a run have in common, and which columns could be a grid's.

use crate::forms::text::row::{Caption, Doubt, Row, follows};
use crate::forms::text::run::Run;
use crate::grid::Mark;
use arcwise_sudoku::Shape;

/// The sizes that empty margins are trimmed to reach.
const USUAL_SIZES: [usize; 6] = [4, 6, 9, 12, 16, 25];
const WIDEST_MARGIN: usize = 3;

#[derive(Default)]
pub(super) struct Survey {
    /// How many cells most rows have. The rest is about rows of this width.
    pub(super) width: usize,
    rows: usize,
    odd_rows: usize,
    blanks: Vec<Mark>,
    used: u64,
    pub(super) is_labelled: bool,
    /// What the first row would be, if it is no row.
    pub(super) caption: Option<Caption>,
    pub(super) leading_hollows: usize,
    /// The lines of the last row that is hollow, and of the last that is not.
    pub(super) last_hollow: u64,
    pub(super) last_filled: u64,
    /// Two neighbouring rows with givens are the same, so one may be a slip.
    pub(super) has_twins: bool,
}

impl Survey {
    pub(super) fn of(run: &Run, fixed_size: Option<usize>) -> Self {
        let mut votes = [[0; 2]; 64];
        run.rows().for_each(|row| votes[row.width()][row.is_hollow as usize] += row.weight());
        let width = (1..votes.len()).max_by_key(|&width| votes[width]).unwrap_or(1);
        let (mut survey, mut previous, mut steps) = (Self { width, ..Self::default() }, None, 0);
        for row in run.rows().filter(|row| row.width() == width) {
            survey.note(&row);
            if let Some(previous) =
                (!row.is_hollow).then(|| previous.replace(row.clone())).flatten()
            {
                steps += usize::from(follows(previous.label(), row.label()));
                survey.has_twins |=
                    previous.marks == row.marks && !row.marks.iter().all(Mark::is_blank);
            }
        }
        steps += usize::from(survey.caption == Some(Caption::Corner));
        let may_have_labels = width > Shape::MIN_SIZE && fixed_size != Some(width);
        survey.is_labelled = may_have_labels && steps >= 3 && steps * 2 > survey.rows;
        // Above labels, a caption starts with a blank.
        survey.caption.take_if(|kind| survey.is_labelled && *kind < Caption::Zero);
        // Hollow rows alone are a margin, unless they are just one grid.
        if survey.rows == 0 && run.len() == width {
            (survey.leading_hollows, survey.last_hollow, survey.last_filled) = (0, 0, u64::MAX);
        }
        survey
    }

    fn note(&mut self, row: &Row) {
        if row.is_hollow {
            self.leading_hollows += usize::from(self.rows == 0);
            return self.last_hollow = row.line;
        }
        self.caption = if self.rows == 0 { row.caption() } else { self.caption };
        (self.rows, self.last_filled) = (self.rows + 1, row.line);
        self.odd_rows += usize::from(!row.is_solid());
        self.used |= if self.is_caption(row) { 0 } else { row.used() };
        let is_new = |mark: &&Mark| mark.is_blank() && !self.blanks.contains(mark);
        self.blanks.extend(row.marks.iter().find(is_new).filter(|_| row.is_solid()).cloned());
    }

    /// Whether the rows and the columns both have names, with an empty corner between them.
    pub(super) fn has_header(&self) -> bool {
        self.is_labelled && self.caption == Some(Caption::Corner)
    }

    pub(super) fn is_caption(&self, row: &Row) -> bool {
        self.caption.is_some() && row.caption() == self.caption
    }

    /// Whether a hollow row could be a row of blanks, whole or damaged. It has no label.
    pub(super) fn may_be_blanks(&self, row: &Row) -> bool {
        let is_used = self.blanks.contains(&row.marks[0]);
        let fits = row.width().abs_diff(self.width) <= usize::from(is_used);
        let is_blank = is_used || self.blanks.is_empty();
        fits && is_blank && self.width >= Shape::MIN_SIZE && !self.is_labelled
    }

    /// Whether a row could be a title. Many odd ones alike are a grid with an unknown blank.
    pub(super) fn may_be_title(&self, row: &Row) -> bool {
        let is_usual = self.width >= Shape::MIN_SIZE && self.odd_rows >= 4.max(self.rows / 2);
        let is_alone = row.width() != self.width || self.rows == 1 && self.last_hollow == 0;
        row.doubt > Doubt::None && is_alone || !row.is_solid() && !is_usual
    }

    /// Each set of columns that could be the grid's, as bits, the commonest sizes first.
    pub(super) fn column_choices(&self, fixed_size: Option<usize>) -> Vec<u64> {
        let (width, labels) = (self.width, usize::from(self.is_labelled));
        let window = |start: usize, size: usize| ((1_u64 << size) - 1) << start;
        let mut choices = vec![window(labels, width - labels)];
        choices.extend((self.is_labelled && !self.has_header()).then(|| window(0, width)));
        let used = self.used >> labels << labels;
        let span = (64 - used.leading_zeros()).saturating_sub(used.trailing_zeros()) as usize;
        // A sparse grid of a usual size is not a smaller one with margins.
        let spans = |size: usize| !USUAL_SIZES.contains(&width) || span + size / 9 >= size;
        for size in USUAL_SIZES.into_iter().filter(|&size| size < width - labels && spans(size)) {
            let across = Shape::new(size).map_or(size, Shape::box_columns);
            for start in labels..=WIDEST_MARGIN.min(width - size) {
                let boxes = (0..size / across).map(|at| window(start + at * (across + 1), across));
                choices
                    .extend(Some(window(start, size)).filter(|all| span > 0 && used & !all == 0));
                choices.extend((size >= 9 && boxes.sum::<u64>() == used).then_some(used));
            }
        }
        let rarity = |size| (Some(size) != fixed_size, size != 9, !USUAL_SIZES.contains(&size));
        choices.sort_by_key(|columns| rarity(columns.count_ones() as usize));
        choices
    }
}
