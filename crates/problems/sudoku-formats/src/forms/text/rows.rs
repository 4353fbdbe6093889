//! Holds rows back until it is clear which grids they make.

use super::layout::{self, Piece};
use super::row::{Doubt, EMPTY_LINE, Row};
use crate::found::Findings;
use crate::grid::{Mark, has_clash};

/// Rows are resolved in batches of this many, which every usual size divides.
const BATCH: usize = 14_400;
/// How many rows of look-ahead a batch has.
const MARGIN: usize = 200;

/// What is known to follow the rows that are held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Horizon {
    /// Something that is no row.
    End,
    /// Nothing for now.
    Pause,
    /// More rows than are worth holding.
    More,
}

#[derive(Default)]
pub(super) struct HeldRows {
    rows: Vec<Row>,
    gap: u32,
    has_news: bool,
    /// Set once lines of 16, 25, 36 or 49 cells have proved to be puzzles of this size.
    small_size: Option<usize>,
}

impl HeldRows {
    pub(super) fn note_gap(&mut self) {
        self.gap = self.gap.saturating_add(EMPTY_LINE);
    }

    pub(super) fn note_rule(&mut self) {
        self.gap = self.gap.saturating_add(1);
    }

    /// Whether rows have come since the last look at them.
    pub(super) fn has_news(&self) -> bool {
        self.has_news
    }

    pub(super) fn push(&mut self, mut row: Row, findings: &mut Findings) {
        row.gap = std::mem::take(&mut self.gap);
        if self.rows.is_empty() && self.read_small(&row, findings) {
            return;
        }
        self.rows.push(row);
        self.has_news = true;
        if self.rows.len() >= BATCH + MARGIN {
            self.resolve(Horizon::More, findings);
        }
    }

    /// Finds the records among the rows, and keeps those rows that later ones may complete.
    pub(super) fn resolve(&mut self, horizon: Horizon, findings: &mut Findings) {
        let mut rows = std::mem::take(&mut self.rows);
        let mut done = 0;
        while done < rows.len() {
            let rest = &rows[done..];
            if self.read_small(&rest[0], findings) {
                done += 1;
                continue;
            }
            if horizon == Horizon::More && rest.len() < MARGIN {
                break;
            }
            self.small_size = small_list(rest, findings);
            if self.read_small(&rest[0], findings) {
                done += 1;
                continue;
            }
            let (width, length) = run(rest, findings);
            let (pieces, used) = match horizon {
                _ if length < rest.len() => (layout::pieces(&rest[..length], width), length),
                Horizon::End => (layout::pieces(rest, width), length),
                Horizon::Pause => settled(layout::pieces(rest, width), length),
                Horizon::More if done > 0 => break,
                Horizon::More => batch(rest, width),
            };
            pieces.into_iter().for_each(|piece| read_piece(piece, findings));
            done += used;
            if used < length {
                break;
            }
        }
        rows.drain(..done);
        (self.rows, self.has_news) = (rows, false);
        if horizon == Horizon::End {
            self.small_size = None;
        }
    }

    /// Reads `row` as a puzzle, whole or damaged, if it continues a list of small ones.
    fn read_small(&self, row: &Row, findings: &mut Findings) -> bool {
        let (Some(size), Some(cells)) = (self.small_size, &row.as_puzzle) else { return false };
        let is_near = cells.puzzle.len().abs_diff(size * size) <= 3
            && row.gap == 0
            && row.hollow_mark().is_none();
        let continues = is_near
            || small_size(row, findings) == Some(size)
            || fixed_size(findings) == Some(size);
        if continues {
            cells.read(row.line, findings);
        }
        continues
    }
}

fn fixed_size(findings: &Findings) -> Option<usize> {
    findings.decoder.settings().options.fixed_size()
}

fn small_size(row: &Row, findings: &Findings) -> Option<usize> {
    let is_rule = row.hollow_mark().is_some_and(|mark| *mark != Mark::Single('_'));
    row.small_size(findings.decoder.settings().options.symbols.as_ref()).filter(|_| !is_rule)
}

/// The size of the small puzzles that start here: lines of 16 cells are 4x4 puzzles if the first
/// 16 of them use only 1 to 4, and likewise for other squares.
fn small_list(rows: &[Row], findings: &Findings) -> Option<usize> {
    let length = rows[0].as_puzzle.as_ref()?.puzzle.len();
    if let Some(size) = fixed_size(findings) {
        return (size.saturating_mul(size).abs_diff(length) <= 3).then_some(size);
    }
    // The first line may be a damaged one.
    let size = rows.iter().take(2).find_map(|row| small_size(row, findings))?;
    let cells = size * size;
    let near =
        rows.iter().take(MARGIN).map_while(|row| Some((row, row.as_puzzle.as_ref()?.puzzle.len())));
    let mut lines = near
        .take_while(|line| line.1.abs_diff(cells) <= 3)
        .filter(|line| line.1 == cells)
        .take(cells)
        .peekable();
    lines.peek()?;
    lines.all(|line| small_size(line.0, findings) == Some(size)).then_some(size)
}

/// The width of the grids that start here, and how many rows go with them.
fn run(rows: &[Row], findings: &Findings) -> (usize, usize) {
    let is_solid = |row: &&Row| row.doubt != Doubt::Odd && row.hollow_mark().is_none();
    let mut widths: Vec<_> =
        rows.iter().take(MARGIN).filter(is_solid).take(7).map(Row::width).collect();
    if widths.is_empty() {
        widths.extend(rows.iter().take(7).map(Row::width));
    }
    let votes = |width: &&usize| widths.iter().filter(|other| other == width).count();
    let width = widths.iter().rev().max_by_key(votes).copied().unwrap_or(0);
    let mut count = 0;
    for (index, row) in rows.iter().enumerate() {
        let starts_others = || {
            let next = rows[index..].iter().take(16).filter(is_solid).take(4);
            is_solid(&row) && next.filter(|next| next.width() == row.width()).count() == 4
        };
        let starts_small = (row.width().abs_diff(width) > 3
            || row.gap >= EMPTY_LINE && count % width == 0)
            && small_size(row, findings).is_some();
        let is_in_list = || {
            small_size(row, findings).is_some() && small_list(&rows[index..], findings).is_some()
        };
        if index > 0 && count == 0 && is_in_list() {
            // The lines so far are damaged puzzles of that list, each a record of its own.
            return (width, 1);
        }
        if index > 0
            && (starts_small && small_list(&rows[index..], findings).is_some()
                || row.width() != width && starts_others())
        {
            return (width, index);
        }
        count += usize::from(row.width() == width);
    }
    (width, rows.len())
}

/// The pieces up to the last grid that ends within `limit` rows, and how many rows they cover.
fn settled(mut pieces: Vec<Piece>, limit: usize) -> (Vec<Piece>, usize) {
    while pieces.pop_if(|piece| piece.cells.is_err() || piece.end > limit).is_some() {}
    let used = pieces.last().map_or(0, |piece| piece.end);
    (pieces, used)
}

/// The pieces at the start of a run that is too long to hold.
fn batch(rows: &[Row], width: usize) -> (Vec<Piece>, usize) {
    let titles = rows.iter().take(MARGIN / 2).take_while(|row| row.width() != width).count();
    let body = &rows[titles + 1..];
    if body
        .iter()
        .any(|row| row.gap != body[0].gap || row.doubt == Doubt::Odd || row.hollow_mark().is_some())
    {
        let by_gaps = settled(layout::pieces(rows, width), BATCH);
        if by_gaps.1 > 0 {
            return by_gaps;
        }
    }
    // With nothing between the grids, only counting tells where one ends.
    let cut = |count: usize| (layout::pieces(&rows[..titles + count], width), titles + count);
    let by_width = cut(BATCH - BATCH % width);
    if by_width.0.iter().any(|piece| piece.cells.is_ok()) { by_width } else { cut(BATCH) }
}

fn read_piece(piece: Piece, findings: &mut Findings) {
    let grid = piece.cells.and_then(|marks| {
        let size = marks.len().isqrt();
        let givens: Vec<_> = marks.iter().filter(|mark| !mark.is_blank()).collect();
        let is_classic = |mark: &&Mark| matches!(mark, Mark::Single('1'..='9'));
        let is_guess = size > 9 && fixed_size(findings).is_none();
if is_guess && givens.len() > 3 * size && givens.iter().all(is_classic) && has_clash(&marks) {
            return Err(format!("{size} lines of {size} cells use only 1 to 9: are they 9x9 puzzles cut short, or side by side?"));
        }
        findings.decoder.square(&marks)
    });
    findings.record(piece.line, grid);
}
