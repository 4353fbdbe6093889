//! Grids in rows that repeat one layout, with the rules, gaps and titles between them.
//!
//! A unit is the lines from one that starts a run of rows to the like line a grid later. A
//! rehearsal on copies of the first unit shows how such lines are cut. That rests on their looks,
//! and on the digits only in the cases that [`Grids::is_plain`] leaves out. Since the line after a
//! grid may still change it, a unit is taken only if another follows.

use super::look::{Judge, LONGEST_TITLE, Look, Titles};
use super::rows::Rows;
use crate::Symbols;
use crate::entry::Entries;
use crate::forms::text::header::Columns;
use crate::found::Found;
use crate::grid::Decoder;
use crate::input::split_line;
use crate::series::{Bounds, CELLS, Piece, SIZE, Series, Stencil, Taken, are_givens, has_blank};
use std::sync::{Mutex, PoisonError};

/// A shorter rest of the input is read sooner than learnt.
pub(super) const FEWEST_BYTES: usize = 1024;
const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 256;
/// More could pass for a run of another width.
const MOST_TITLE_ROWS: usize = 2;
const REHEARSED: u64 = 4;

struct Line<'a> {
    text: &'a [u8],
    end: &'a [u8],
    look: Look,
}

pub(super) struct Grids {
    /// The holes are titles.
    unit: Stencil<Look>,
    /// The unit up to its last cell, which is how an input may end.
    body: Stencil<Look>,
    /// The lines after the last row that are always the same.
    trailer: Vec<Vec<u8>>,
    rows: Rows,
    /// How many lines of a unit come before its first row.
    first_row: u64,
    /// Nothing ends the run between two grids, so damage anywhere may spoil them all.
    is_one_run: bool,
    /// A rule is as wide as a row, so only the grid's own blanks show that it is none.
    needs_blank: bool,
    judge: Judge,
    /// One for each thread that has come.
    titles: Mutex<Vec<Titles>>,
}

impl Grids {
    /// The layout of the unit that `bytes` start with.
    pub(super) fn learn(bytes: &[u8], columns: Columns, decoder: &Decoder) -> Option<Self> {
        let judge = Judge { columns, decoder: decoder.clone() };
        let (mut lines, period) = first_lines(bytes, &judge)?;
        let is_row = |line: &Line<'_>| line.look == Look::Cells;
        let rows =
            Rows::learn(&Vec::from_iter(lines.iter().filter(|it| is_row(it)).map(|it| it.text)))?;
        lines.truncate(period);
        let (first_row, last_row) =
            (lines.iter().position(is_row)?, lines.iter().rposition(is_row)?);
        let is_title = |line: &Line<'_>| {
            matches!(line.look, Look::Prose | Look::TitleRow)
                || line.text.iter().any(u8::is_ascii_alphanumeric)
        };
        let (mut pieces, mut body) = (Vec::new(), 0);
        for line in &lines {
            match line.look {
                Look::Cells => {
                    pieces.extend(&rows.pieces);
                    body = pieces.len();
                }
                look if is_title(line) => pieces.push(Piece::Hole(look)),
                _ => pieces.extend(line.text.iter().copied().map(Piece::Byte)),
            }
            pieces.extend(line.end.iter().copied().map(Piece::Byte));
        }
        let trailer = lines[last_row + 1..].iter().take_while(|line| !is_title(line));
        let is_wide_rule =
            |line: &Line<'_>| matches!(line.look, Look::Hollow(width) if width.abs_diff(SIZE) <= 1);
        let mut grids = Self {
            unit: Stencil::new(&pieces, rows.notation)?,
            body: Stencil::new(&pieces[..body], rows.notation)?,
            trailer: trailer.map(|line| line.text.to_vec()).collect(),
            rows,
            first_row: first_row as u64,
            is_one_run: false,
            needs_blank: lines.iter().any(is_wide_rule),
            judge,
            titles: Mutex::default(),
        };
        let mut cells = [[0; CELLS]; 2];
        let length = grids.read_unit(bytes, &mut cells, &mut Titles::default())?;
        grids.is_one_run = grids.rehearse(&bytes[..length], &cells[0])?;
        let title_rows = lines.iter().filter(|line| line.look == Look::TitleRow).count();
        let is_clear = title_rows <= if grids.is_one_run { MOST_TITLE_ROWS } else { 0 }
            && !(grids.needs_blank && grids.rows.may_be_hollow);
        is_clear.then_some(grids)
    }

    /// Whether copies of `unit` are one run, and not a run each. `None` if they are neither, or are
    /// not read as `cells`.
    fn rehearse(&self, unit: &[u8], cells: &[u8]) -> Option<bool> {
        let mut starts = Vec::new();
        let found = self.judge.text().rehearse(
            &unit.repeat(REHEARSED as usize),
            &self.judge.decoder,
            |text, line| starts.extend(text.holds_only(line).then_some(line)),
        )?;
        let firsts = (0..REHEARSED).map(|copy| 1 + copy * self.unit.lines);
        let is_read = |(found, first): (&Found, u64)| matches!(found, Found::Grid(line, grid) if *line == first + self.first_row && grid.is_classic(cells, None));
        let are_read =
            found.len() as u64 == REHEARSED && found.iter().zip(firsts.clone()).all(is_read);
        let is_one_run = starts.iter().all(|&line| line <= self.first_row + 1);
        let is_regular = is_one_run || firsts.clone().all(|first| starts.contains(&first));
        (are_read && is_regular).then_some(is_one_run)
    }

    pub(super) fn is_under(&self, columns: Columns) -> bool {
        self.judge.columns == columns
    }

    #[inline]
    fn read_unit(
        &self,
        bytes: &[u8],
        cells: &mut [[u8; CELLS]; 2],
        titles: &mut Titles,
    ) -> Option<usize> {
        let length =
            self.unit.read(bytes, cells, |look, rest| titles.measure(look, rest, &self.judge));
        length.filter(|_| self.is_plain(&cells[0]))
    }

    /// Whether the digits of a grid have no bearing on how its rows are cut.
    #[inline]
    fn is_plain(&self, cells: &[u8; CELLS]) -> bool {
        let Some(hollows) = self.rows.hollows(cells, &self.judge) else { return false };
        let is_clear = match self.is_one_run {
            true => hollows == 0,
            // A lone row among hollow ones could be a caption in a margin.
            false if hollows.count_ones() as usize + 1 >= SIZE => false,
            false => !self.rows.may_be_hollow || !may_have_labels(cells, hollows),
        };
        is_clear && are_givens(cells) && (!self.needs_blank || has_blank(cells))
    }

    /// Whether `bytes` start with a unit whose first row, at the top of a long run, could not be
    /// taken for the names of the columns.
    pub(super) fn may_begin(&self, bytes: &[u8]) -> bool {
        let mut cells = [[0; CELLS]; 2];
        let is_unit = self.read_unit(bytes, &mut cells, &mut Titles::default()).is_some();
        let first_row = || self.judge.judge(&self.rows.written(cells[0].as_chunks().0[0]))?.1;
        is_unit && first_row().is_some_and(|row| row.caption().is_none())
    }

    /// Whether the lines in `rest` add nothing to a run, and either end it or are all that come.
    fn ends_run(&self, mut rest: &[u8], is_all: bool, trailer: &[Vec<u8>]) -> bool {
        let mut trailer = trailer.iter();
        while let Some((line, length)) =
            split_line(rest).or((is_all && !rest.is_empty()).then_some((rest, rest.len())))
        {
            let is_trailer = trailer.next().is_some_and(|known| known == line);
            match self.judge.look(line) {
                Some(Look::Prose) => return true,
                Some(Look::Gap(_)) => {}
                _ if is_trailer => {}
                _ => return false,
            }
            rest = &rest[length..];
        }
        is_all
    }
}

/// The lines that `bytes` start with, to the first row of a second grid and then as far as they are
/// rows and rules, and how many lines a grid takes.
fn first_lines<'a>(mut bytes: &'a [u8], judge: &Judge) -> Option<(Vec<Line<'a>>, usize)> {
    let (mut lines, mut rows) = (Vec::new(), Vec::new());
    while lines.len() < 3 * MOST_LINES
        && rows.len() < 3 * SIZE
        && let Some((text, length)) = split_line(&bytes[..bytes.len().min(LONGEST_LINE)])
        && let Some(look) = judge.look(text)
    {
        rows.extend((look == Look::Cells).then_some(lines.len()));
        lines.push(Line { text, end: &bytes[text.len()..length], look });
        bytes = &bytes[length..];
    }
    let period = rows.get(SIZE)? - rows[0];
    (period <= MOST_LINES && rows[SIZE - 1] < period).then_some((lines, period))
}

/// Whether the first column counts up enough to be taken for labels, the `hollows` aside.
fn may_have_labels(cells: &[u8; CELLS], hollows: u16) -> bool {
    let firsts = (0..SIZE).filter(|row| hollows >> row & 1 == 0).map(|row| cells[row * SIZE]);
    let follows = |(above, below): &(u8, u8)| (*above != 0) & (above + 1 == *below);
    // The corner of a header counts as a step too.
    let steps = 1 + firsts.clone().zip(firsts.skip(1)).filter(follows).count();
    steps >= 3 && steps * 2 > SIZE - hollows.count_ones() as usize
}

impl Series for Grids {
    fn read(&self, bytes: &[u8], bounds: Bounds, taken: &mut Taken, entries: &mut Entries<'_>) {
        let Some(rules) = self.judge.decoder.settings().plain_rules() else { return };
        let spare = || self.titles.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut titles, mut cells) = (spare().pop().unwrap_or_default(), [[0; CELLS]; 2]);
        let mut next = self.read_unit(&bytes[taken.bytes..], &mut cells, &mut titles);
        while let Some(length) = next.filter(|_| taken.is_within(bounds)) {
            let grid = cells[0];
            next = self.read_unit(&bytes[taken.bytes + length..], &mut cells, &mut titles);
            if next.is_some() {
                entries.block(rules, Symbols::standard()).push(taken.lines + self.first_row, &grid);
                taken.add_record(length, self.unit.lines);
            }
        }
        spare().push(titles);
    }

    fn reach(&self) -> usize {
        2 * (self.unit.reach + self.unit.holes * LONGEST_TITLE)
    }

    fn is_provisional(&self) -> bool {
        self.is_one_run
    }

    /// What is left are the last grid or two, which will be read as a run of their own.
    fn is_closed_by(&self, mut rest: &[u8], is_all: bool) -> bool {
        if !self.may_begin(rest) {
            return false;
        }
        let (mut cells, mut titles) = ([[0; CELLS]; 2], Titles::default());
        rest = &rest[self.read_unit(rest, &mut cells, &mut titles).unwrap_or_default()..];
        let measure = |look, rest: &[u8]| titles.measure(look, rest, &self.judge);
        match self.body.read_last(rest, &mut cells, measure).map(|length| &rest[length..]) {
            Some(after) if self.is_plain(&cells[0]) => match split_line(after) {
                Some(([], end)) => self.ends_run(&after[end..], is_all, &self.trailer),
                _ => after.is_empty() && is_all,
            },
            _ => self.ends_run(rest, is_all, &[]),
        }
    }
}
