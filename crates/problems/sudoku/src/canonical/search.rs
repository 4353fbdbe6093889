//! The least arrangement under the classic group, by partition refinement.
//!
//! The result is built a row at a time. Only the candidates that tie for the least rows so far go
//! on, and each leaves its columns unordered until a row tells them apart.

use super::arrangement::Arrangement;
use super::candidate::{Candidate, Home};
use super::full;
use super::lines::Lines;
use crate::Shape;
use crate::constraints::mask;

/// Limits on the search for one grid: about a second, and the memory of its candidates.
const MOST_STEPS: usize = 1 << 24;
const MOST_BYTES: usize = 64 << 20;

/// Above any label.
const UNSET: u8 = u8::MAX;

/// `None` if the search passes its limits. The grid has at most `N` rows, and all 9 if that is 9.
pub(super) fn least<const N: usize>(shape: Shape, cells: &[u8]) -> Option<Arrangement> {
    // The usual shape is a constant, so that its loops are unrolled.
    let lines = match shape {
        Shape::CLASSIC => Lines::<N>::both(Shape::CLASSIC, cells),
        _ => Lines::both(shape, cells),
    };
    if shape == Shape::CLASSIC
        && let Some(least) = full::least(&lines)
    {
        return Some(least);
    }
    let (size, result) = (shape.size(), [[UNSET; N]; N]);
    let ties = Vec::with_capacity(32);
    let mut search = Search { lines: &lines, size, row: 0, result, ties, steps: MOST_STEPS };
    search.first_row();
    let (mut candidates, mut labels) = (Vec::with_capacity(32), 0);
    for row in 1..size {
        labels = search.result[row - 1][..size].iter().copied().fold(labels, u8::max);
        std::mem::swap(&mut candidates, &mut search.ties);
        search.ties.clear();
        search.row = row;
        candidates.iter().for_each(|candidate| search.next_row(candidate, labels));
        if search.steps == 0 {
            return None;
        }
    }
    let least = search.ties.first()?;
    Some(Arrangement::new(least.is_transposed, &least.rows[..size], &least.columns[..size]))
}

struct Search<'a, const N: usize> {
    /// The rows of the grid, and those of its transpose.
    lines: &'a [Lines<N>; 2],
    size: usize,
    /// The row of the result that is being found.
    row: usize,
    /// The least rows so far.
    result: [[u8; N]; N],
    /// The candidates that give `result`, up to and including `row`.
    ties: Vec<Candidate<N>>,
    /// How many are left.
    steps: usize,
}

impl<const N: usize> Search<'_, N> {
    /// A constant for the usual grid, which saves checks of bounds.
    #[inline(always)]
    fn size(&self) -> usize {
        if N == 9 { N } else { self.size }
    }

    fn first_row(&mut self) {
        let is_square = self.lines[0].height == self.lines[1].height;
        let sides = &self.lines[..if is_square { 2 } else { 1 }];
        // Unless a row repeats a value, its pattern of blanks alone says how it would start.
        let has_repeats = sides.iter().any(|lines| lines.repeating != 0);
        let least = sides.iter().flat_map(|lines| &lines.patterns[..self.size()]).min();
        let least = least.copied().filter(|_| !has_repeats);
        for (side, lines) in sides.iter().enumerate() {
            for row in 0..self.size() {
                if least.is_none_or(|least| lines.patterns[row] == least) && lines.is_due(row, 0) {
                    self.order_stacks(side, row, least.is_some(), &mut [0; N], 0);
                }
            }
        }
    }

    /// Tries `row` first under each order of the stacks that follows the `used` columns. If the
    /// row `is_sorted`, the stacks with fewer of its clues go first.
    fn order_stacks(
        &mut self,
        side: usize,
        row: usize,
        is_sorted: bool,
        columns: &mut [u8; N],
        used: u64,
    ) {
        let (lines, across) = (&self.lines[side], &self.lines[1 - side]);
        let (width, place) = (across.height, used.count_ones() as usize);
        if place == self.size() {
            return self.try_row(
                &Candidate::new(side == 1, &columns[..place], across.tops),
                row,
                0,
            );
        }
        let wanted = lines.patterns[row] >> (self.size() - place - width) & ((1 << width) - 1);
        for left in mask::values(across.tops & !used) {
            let clues = (lines.filled[row] & across.band(left)).count_ones();
            let fits = !is_sorted || wanted == (1 << clues) - 1;
            if fits && across.is_due(left, used) && self.steps > 0 {
                (0..width).for_each(|step| columns[place + step] = (left + step) as u8);
                self.order_stacks(side, row, is_sorted, columns, used | across.band(left));
            }
        }
    }

    /// Tries the rest of the current band, or else the rows of all other bands.
    fn next_row(&mut self, candidate: &Candidate<N>, labels: u8) {
        let lines = &self.lines[usize::from(candidate.is_transposed)];
        let unused = !candidate.used_rows & ((1 << self.size()) - 1);
        let in_band = unused & lines.band(candidate.rows[self.row - 1].into());
        for row in mask::values(if in_band == 0 { unused } else { in_band }) {
            if lines.is_due(row, candidate.used_rows) {
                self.try_row(candidate, row, labels);
            }
        }
    }

    fn try_row(&mut self, candidate: &Candidate<N>, row: usize, labels: u8) {
        let mut longer = *candidate;
        longer.rows[self.row] = row as u8;
        longer.used_rows |= 1 << row;
        self.refine(&mut longer, 0, labels);
    }

    /// Orders the columns from `place` on to make the candidate's last row least, and keeps each
    /// way that is no greater than the result. Before `place` the two are equal, and use `labels`
    /// labels.
    fn refine(&mut self, candidate: &mut Candidate<N>, mut place: usize, mut labels: u8) {
        if self.steps == 0 || self.ties.len() * size_of::<Candidate<N>>() > MOST_BYTES {
            return self.steps = 0;
        }
        self.steps -= 1;
        let lines = &self.lines[usize::from(candidate.is_transposed)];
        let source = usize::from(candidate.rows[self.row]);
        let values = &lines.values[source];
        // Up to here, the row needs no further order of the columns.
        let mut settled = 0;
        while place < self.size() {
            let end = candidate.class_end(place);
            if place >= settled && end > place + 1 {
                settled = blanks_first(candidate, values, place, end);
                if settled == place {
                    let is_known = |&column: &u8| candidate.home(values[column as usize]).is_some();
                    if lines.repeating >> source & 1 == 1
                        || candidate.columns[place..end].iter().any(is_known)
                    {
                        return self.branch(candidate, values, place, labels);
                    }
                    settled = end;
                }
            }
            let column = candidate.columns[place];
            let label = match values[usize::from(column)] {
                0 => 0,
                value => match candidate.home(value) {
                    Some(home) => {
                        self.result[usize::from(home.row)][candidate.individualise(home.column)]
                    }
                    None => {
                        candidate.set_home(value, Home { row: self.row as u8, column });
                        labels += 1;
                        labels
                    }
                },
            };
            if !self.admit(place, label) {
                return;
            }
            place += 1;
        }
        self.ties.push(*candidate);
    }

    /// Tries at `place` each column of its class that would get the least label. None is blank.
    fn branch(&mut self, candidate: &Candidate<N>, values: &[u8; N], place: usize, labels: u8) {
        let label = |column: u8| {
            candidate.home(values[usize::from(column)]).map_or(labels + 1, |home| {
                let first = candidate.first_place(home.column);
                let is_displaced = first == place && home.column != column;
                self.result[usize::from(home.row)][first + usize::from(is_displaced)]
            })
        };
        let (mut least, mut tied) = (self.result[self.row][place], 0_u64);
        for &column in &candidate.columns[place..candidate.class_end(place)] {
            let label = label(column);
            if label < least {
                (least, tied) = (label, 0);
            }
            tied |= u64::from(label == least) << column;
        }
        let across = &self.lines[usize::from(!candidate.is_transposed)];
        for column in mask::values(tied) {
            if across.is_due(column, !tied) {
                let mut branch = *candidate;
                branch.individualise(column as u8);
                self.refine(&mut branch, place, labels);
            }
        }
    }

    /// Whether `label` at `place` keeps the row no greater than the result, which it may lower.
    #[inline]
    fn admit(&mut self, place: usize, label: u8) -> bool {
        let least = &mut self.result[self.row];
        if label < least[place] {
            // What follows an unset label is unset already.
            if least[place] != UNSET {
                least[place..].fill(UNSET);
                self.ties.clear();
            }
            least[place] = label;
        }
        label == least[place]
    }
}

/// Makes the blanks of the class `place..end` a class before the rest, and returns its end.
#[inline]
fn blanks_first<const N: usize>(
    candidate: &mut Candidate<N>,
    values: &[u8; N],
    place: usize,
    end: usize,
) -> usize {
    let mut blanks_end = place;
    for other in place..end {
        let is_blank = values[usize::from(candidate.columns[other])] == 0;
        // Swapping two clues does no harm, and saves a branch.
        candidate.swap(blanks_end, other);
        blanks_end += usize::from(is_blank);
    }
    candidate.split(blanks_end);
    blanks_end
}
