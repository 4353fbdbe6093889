//! Cuts a run of rows into grids.
//!
//! A run can often be read in several ways: an empty spreadsheet row may be a row of blanks or a
//! separator, and a first column may be cells or labels. Each way is tried, and the one that
//! leaves the fewest rows over wins. If two tie, the run is refused.

use super::row::{Doubt, EMPTY_LINE, Row, counts_up};
use crate::grid::{Mark, has_clash};
use arcwise_sudoku::Shape;
use std::ops::Range;

/// The only sizes that empty margins are trimmed to reach.
const USUAL_SIZES: [usize; 6] = [4, 6, 9, 12, 16, 25];
const WIDEST_MARGIN: usize = 3;

/// A grid, or the place of a damaged one.
pub(super) struct Piece {
    pub(super) line: u64,
    /// How many rows of the run are used up with it.
    pub(super) end: usize,
    pub(super) cells: Result<Vec<Mark>, String>,
}

/// A row that a reading keeps.
#[derive(Clone, Copy)]
struct Kept<'a> {
    row: &'a Row,
    index: usize,
    gap: u32,
    is_doubtful: bool,
}

/// One way to read a run.
struct Reading {
    pieces: Vec<Piece>,
    rows_left_over: usize,
}

impl Reading {
    fn grids(&self) -> impl Iterator<Item = &Vec<Mark>> {
        self.pieces.iter().filter_map(|piece| piece.cells.as_ref().ok())
    }

    fn clashes(&self) -> usize {
        self.grids().filter(|marks| has_clash(marks)).count()
    }

    /// Lower is better.
    fn score(&self) -> (usize, u8, usize, usize) {
        // A 9x9 grid with an empty row and column beside it also makes a 10x10 one.
        let rarity = match self.grids().next().map(|marks| marks.len().isqrt()) {
            Some(9) | None => 0,
            Some(size) if USUAL_SIZES.contains(&size) => 1,
            Some(_) => 2,
        };
        (self.rows_left_over, rarity, self.clashes(), self.grids().count())
    }
}

/// The grids in `rows`, most of which have `width` cells.
pub(super) fn pieces(rows: &[Row], width: usize) -> Vec<Piece> {
    let kept = candidates(rows, width);
    let all_columns: Vec<_> = (0..width).collect();
    let literal = read(&kept, width, &all_columns);
    let is_simple = kept.iter().all(|kept| !kept.is_doubtful && kept.row.hollow_mark().is_none());
    let is_one_grid = kept.len() == width && literal.grids().count() == 1;
    let is_sure = is_one_grid && (is_simple || width == 9) || is_simple && literal.clashes() == 0;
    if literal.rows_left_over == 0 && is_sure {
        return literal.pieces;
    }
    let (mut best_score, mut best) = (literal.score(), literal);
    let (mut is_literal, mut is_tied) = (true, false);
    let mut consider = |reading: Reading| {
        let score = reading.score();
        if score < best_score {
            (best_score, best, is_literal, is_tied) = (score, reading, false, false);
        } else if score == best_score && !is_literal && !reading.grids().eq(best.grids()) {
            is_tied = true;
        }
    };
    for kept in without_titles(kept) {
        for columns in column_choices(&kept, width) {
            for mut kept in without_separators(&kept, columns.len()) {
                let reading = read(&kept, width, &columns);
                let has_faults = reading.rows_left_over > 0;
                consider(reading);
                if has_faults && kept.len() % columns.len() == 0 {
                    // The gaps may be stray. Nothing but sound grids would show that.
                    kept.iter_mut().for_each(|kept| kept.gap = 0);
                    Some(read(&kept, width, &columns))
                        .filter(|flat| flat.rows_left_over == 0 && flat.clashes() == 0)
                        .map(&mut consider);
                }
            }
        }
    }
    if is_tied {
        for piece in &mut best.pieces {
            piece.cells = Err("empty rows or columns leave it unclear where the grid starts: remove those that are not part of it".into());
        }
    }
    best.pieces
}

/// The rows, less those that can only be rules.
fn candidates(rows: &[Row], width: usize) -> Vec<Kept<'_>> {
    let mut blanks: Vec<&Mark> = Vec::new();
    let solid = || rows.iter().filter(|row| row.hollow_mark().is_none() && row.doubt != Doubt::Odd);
    for mark in solid().flat_map(|row| &row.marks).filter(|mark| mark.is_blank()) {
        if !blanks.contains(&mark) {
            blanks.push(mark);
        }
    }
    let has_solid = solid().next().is_some();
    let is_rule = |row: &Row| {
        row.hollow_mark().is_some_and(|mark| {
            let is_used = blanks.contains(&mark)
                || blanks.is_empty() && (has_solid || *mark == Mark::Single('_'));
            row.width() != width || !is_used
        })
    };
    // Many odd rows of one width are a grid with an unknown blank or bar, not titles.
    let odd_rows =
        rows.iter().filter(|row| row.doubt == Doubt::Odd && row.width() == width).count();
    let odd_grid =
        width >= Shape::MIN_SIZE && odd_rows >= Shape::MIN_SIZE && odd_rows * 2 > rows.len();
    let same_width = rows.iter().filter(|row| row.width() == width).count();
    let kept = rows.iter().enumerate().map(|(index, row)| {
        let is_doubtful = match row.doubt {
            Doubt::None => false,
            Doubt::Number => row.width() != width || same_width == 1,
            Doubt::Odd => !odd_grid,
        };
        Kept { row, index, gap: row.gap, is_doubtful }
    });
    keep(&kept.collect::<Vec<_>>(), |index, kept| {
        !is_rule(kept.row) && !heads_a_table(&rows[index..])
    })
}

/// Whether `rows` start with an empty corner, names of columns beside it and of rows below it.
fn heads_a_table(rows: &[Row]) -> bool {
    let [head, first, second, ..] = rows else { return false };
    head.marks[0] == Mark::Empty
        && counts_up(head.marks[1..].iter())
        && counts_up([&first.marks[0], &second.marks[0]].into_iter())
}

/// The rows that `wanted` accepts. Each of the others leaves a gap.
fn keep<'a>(rows: &[Kept<'a>], mut wanted: impl FnMut(usize, &Kept<'_>) -> bool) -> Vec<Kept<'a>> {
    let (mut kept, mut gap) = (Vec::new(), 0_u32);
    for (position, row) in rows.iter().enumerate() {
        gap = gap.saturating_add(row.gap);
        if wanted(position, row) {
            kept.push(Kept { gap: std::mem::take(&mut gap), ..*row });
        } else {
            let is_rule = matches!(row.row.hollow_mark(), Some(Mark::Single(_)));
            gap = gap.saturating_add(if is_rule { 1 } else { EMPTY_LINE });
        }
    }
    kept
}

/// The rows as they are, less those that may be titles, and less column headings too.
fn without_titles(rows: Vec<Kept<'_>>) -> Vec<Vec<Kept<'_>>> {
    let untitled = keep(&rows, |_, kept| !kept.is_doubtful);
    let is_set_off = |position: usize| {
        untitled.get(position).is_none_or(|kept| {
            position == 0 || kept.gap > 0 || untitled[position - 1].row.hollow_mark().is_some()
        })
    };
    let is_heading = |position: usize, kept: &Kept<'_>| {
        kept.row.is_caption()
            && (is_set_off(position)
                || is_set_off(position + 1) && kept.row.marks.last() != Some(&Mark::Empty))
    };
    let unheaded = keep(&untitled, |position, kept| !is_heading(position, kept));
    let mut choices = vec![rows, untitled, unheaded];
    choices.dedup_by_key(|rows| rows.len());
    choices
}

/// Each set of columns that could be the grid's.
fn column_choices(rows: &[Kept<'_>], width: usize) -> Vec<Vec<usize>> {
    let solid = || rows.iter().map(|kept| kept.row).filter(|row| row.hollow_mark().is_none());
    let is_empty = |column: &usize| {
        solid().all(|row| row.marks.get(*column).is_none_or(|mark| *mark == Mark::Empty))
    };
    let mut choices = vec![(0..width).collect::<Vec<_>>()];
    let labels = usize::from(counts_up(solid().map(|row| &row.marks[0])));
    if labels == 1 && width > Shape::MIN_SIZE {
        choices.push((1..width).collect());
    }
    let (empty, used): (Vec<_>, Vec<_>) = (labels..width).partition(is_empty);
    if let (Some(&first), Some(&last), false) = (used.first(), used.last(), empty.is_empty()) {
        for size in USUAL_SIZES {
            let starts = (labels..=first.min(WIDEST_MARGIN))
                .filter(|start| (last + 1..=width).contains(&(start + size)));
            choices.extend(starts.map(|start| (start..start + size).collect()));
        }
        // Narrow empty columns between the boxes.
        if used.len() >= 9 && USUAL_SIZES.contains(&used.len()) {
            choices.push(used);
        }
    }
    choices.dedup();
    choices
}

/// Each way to tell rows of blanks from separators: none are blank, or the grids are evenly spaced.
fn without_separators<'a>(rows: &[Kept<'a>], size: usize) -> Vec<Vec<Kept<'a>>> {
    let is_hollow = |kept: &Kept<'_>| kept.row.hollow_mark().is_some();
    let Some(first) =
        rows.iter().position(|kept| !is_hollow(kept)).filter(|_| rows.iter().any(is_hollow))
    else {
        return vec![rows.to_vec()];
    };
    let last = rows.iter().rposition(|kept| !is_hollow(kept)).unwrap_or(first);
    let mut choices = vec![keep(rows, |_, kept| !is_hollow(kept))];
    for start in first.saturating_sub(WIDEST_MARGIN)..=first {
        for spacing in 0..=2 {
            choices.push(keep(rows, |position, kept| {
                let place = position.checked_sub(start).map(|offset| offset % (size + spacing));
                !is_hollow(kept)
                    || place.is_some_and(|place| place < size && position - place <= last)
            }));
        }
    }
    choices
}

fn read(rows: &[Kept<'_>], width: usize, columns: &[usize]) -> Reading {
    let size = columns.len();
    let mut groups = Vec::new();
    if !rows.is_empty() {
        group(rows, 0..rows.len(), size, &mut groups);
    }
    let mut reading = Reading { pieces: Vec::new(), rows_left_over: 0 };
    for rows in groups.into_iter().map(|range| &rows[range]) {
        let end = rows[rows.len() - 1].index + 1;
        let is_solid = |kept: &&Kept<'_>| {
            !kept.is_doubtful && matches!(kept.row.hollow_mark(), None | Some(Mark::Single('_')))
        };
        let solid = rows.iter().filter(is_solid).count();
        if solid == 0
            || rows.len() != size && rows.iter().all(|kept| kept.row.hollow_mark().is_some())
        {
            continue;
        }
        let fits = |row: &Row| (columns[size - 1] + 1..=width).contains(&row.width());
        let line = rows[0].row.line;
        let faults = if rows.len() != size || size < Shape::MIN_SIZE {
            miscounted(rows, size)
        } else if let Some(Kept { row, .. }) = rows.iter().find(|kept| !fits(kept.row)) {
            vec![(
                row.line,
                format!(
                    "this row has {} cells, but the other rows of its grid have {width}",
                    row.width()
                ),
            )]
        } else {
            let cells = rows
                .iter()
                .flat_map(|kept| columns.iter().map(|&column| kept.row.marks[column].clone()));
            reading.pieces.push(Piece { line, end, cells: Ok(cells.collect()) });
            continue;
        };
        reading.rows_left_over += solid;
        reading.pieces.extend(faults.into_iter().map(|(line, cause)| Piece {
            line,
            end,
            cells: Err(cause),
        }));
    }
    reading
}

/// A fault for each record that `rows` were probably meant to be.
fn miscounted(rows: &[Kept<'_>], size: usize) -> Vec<(u64, String)> {
    let count = rows.len();
    if count == 1 || size > 16 && count < size / 2 {
        let alone = |row: &Row| {
            format!("{} cells are no puzzle, and no grid has them as a row", row.width())
        };
        return rows.iter().map(|kept| (kept.row.line, alone(kept.row))).collect();
    }
    let (first, last) = (rows[0].row.line, rows[count - 1].row.line);
    let cause = format!(
        "lines {first} to {last} have {count} rows of {size} cells, but a grid has as many rows as columns"
    );
    let meant = ((count + size / 2) / size).max(1);
    rows.chunks(size).take(meant).map(|rows| (rows[0].row.line, cause.clone())).collect()
}

/// Cuts `range` at its strongest gaps, joins parts that together make one grid, and cuts the
/// longer ones again. A range of `size` rows is a grid; any other is damaged.
fn group(rows: &[Kept<'_>], range: Range<usize>, size: usize, groups: &mut Vec<Range<usize>>) {
    // Capping the strength bounds the recursion.
    let strength = |position: usize| {
        (rows[position].gap / EMPTY_LINE).min(3) * 4 + (rows[position].gap % EMPTY_LINE).min(3)
    };
    let inner = range.start + 1..range.end;
    let strongest = inner.clone().map(strength).max().unwrap_or(0);
    if range.len() == size || inner.clone().all(|position| strength(position) == strongest) {
        if range.len().is_multiple_of(size) {
            groups.extend(range.step_by(size).map(|start| start..start + size));
        } else {
            groups.push(range);
        }
        return;
    }
    let cuts = inner.filter(|&position| strength(position) == strongest).chain([range.end]);
    let (mut open, mut previous) = (range.start, range.start);
    for cut in cuts {
        // A part that would overshoot by more than the open rows fall short starts afresh.
        let (held, joined) = (previous - open, cut - open);
        if held > 0 && joined > size && (joined - size >= size - held || cut - previous >= size) {
            groups.push(open..previous);
            open = previous;
        }
        if open == previous && cut - open > size {
            group(rows, open..cut, size, groups);
            open = cut;
        } else if cut - open >= size || cut == range.end {
            groups.push(open..cut);
            open = cut;
        }
        previous = cut;
    }
}
