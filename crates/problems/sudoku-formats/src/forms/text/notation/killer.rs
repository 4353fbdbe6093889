//! The two strings in which killer sudokus are passed around.

use crate::forms::text::record::Record;
use arcwise_sudoku::{Cell, Puzzle, Rule, RuleError, Rules, Shape};
use std::collections::BTreeMap;

/// Each pointer of the short string, and its step down and to the right.
const POINTERS: [(u8, (isize, isize)); 8] = [
    (b'<', (0, -1)),
    (b'>', (0, 1)),
    (b'^', (-1, 0)),
    (b'v', (1, 0)),
    (b'`', (-1, -1)),
    (b'\'', (-1, 1)),
    (b',', (1, -1)),
    (b'.', (1, 1)),
];

/// What the number 0 stands for.
const NO_CAGE: (usize, u32) = (0, 0);

/// `3x3::k:`, or `3x3:d:k:` with diagonals, then for each cell its cage's sum * 256 + its id.
pub(super) fn numbered(word: &str) -> Option<Result<Record, String>> {
    let (head, numbers) = word.split_once(":k:")?;
    let (boxes, flags) = head.split_once(':')?;
    let (rows, columns) = boxes.split_once('x')?;
    let (rows, columns) = (rows.parse().ok()?, columns.parse().ok()?);
    let read = || {
        let shape = Shape::with_boxes(rows, columns).map_err(|error| error.to_string())?;
        if !["", "d"].contains(&flags) {
            return Err("only d, for diagonals, may stand before the k of a killer string".into());
        }
        let numbers: Result<Vec<u32>, _> = numbers.split_terminator(':').map(str::parse).collect();
        let numbers = numbers.map_err(|_| "this killer string has a cell that is no number")?;
        check_length(numbers.len(), shape)?;
        killer(shape, flags == "d", numbers.iter().map(|&number| (number as usize, number / 256)))
    };
    Some(read())
}

/// A character a cell: the cage's sum, or a pointer to a neighbour in the cage.
pub(super) fn pointed(word: &str) -> Option<Result<Record, String>> {
    let sum = |byte: u8| {
        (b'0'..=b'9').chain(b'A'..=b'Z').chain(b'a'..=b'j').position(|each| each == byte)
    };
    let step =
        |byte: u8| POINTERS.iter().find(|pointer| pointer.0 == byte).map(|pointer| pointer.1);
    let (bytes, shape) = (word.as_bytes(), Shape::CLASSIC);
    let count = |wanted: &[u8]| bytes.iter().filter(|byte| wanted.contains(byte)).count();
    let is_string = (60..=120).contains(&bytes.len())
        && count(b"<>^v`'") >= 12
        && count(b"<>^`") >= 4
        && count(b"/") == 0;
    // A comma is a pointer too, so only its place shows that it ends a field.
    let bytes = match bytes.len().checked_sub(82) {
        Some(comma) if bytes[comma] == b',' => &bytes[comma + 1..],
        _ if bytes.get(81) == Some(&b',') => &bytes[..81],
        _ => bytes,
    };
    let cage = |first: Cell| {
        let mut cell = first;
        for _ in 0..bytes.len() {
            let index = shape.var(cell).index();
            if let Some(sum) = sum(bytes[index]) {
                return Ok((index + 1, sum as u32));
            }
            let Some(next) = step(bytes[index]).and_then(|step| shape.step(cell, step)) else {
                break;
            };
            cell = next;
        }
        Err(format!("{first} of this killer string leads to no sum"))
    };
    is_string.then(|| {
        check_length(bytes.len(), shape)?;
        killer(shape, false, shape.cells().map(cage).collect::<Result<Vec<_>, _>>()?)
    })
}

fn check_length(cells: usize, shape: Shape) -> Result<(), String> {
    let wanted = shape.cell_count();
    if cells == wanted {
        Ok(())
    } else {
        Err(format!("this killer string has {cells} cells, not {wanted}"))
    }
}

/// The puzzle whose cells are in these cages, each an id and a sum. A sum of 0 is not given.
fn killer(
    shape: Shape,
    has_diagonals: bool,
    cages: impl IntoIterator<Item = (usize, u32)>,
) -> Result<Record, String> {
    let mut members: BTreeMap<_, Vec<_>> = BTreeMap::new();
    shape.cells().zip(cages).for_each(|(cell, cage)| members.entry(cage).or_default().push(cell));
    let mut rules = Rules::new(shape);
    let add = || -> Result<(), RuleError> {
        if has_diagonals {
            rules.add_named("diagonal")?;
        }
        for ((_, sum), cells) in members.into_iter().filter(|(cage, _)| *cage != NO_CAGE) {
            let cage = Rule::new("killer-cage")?.with_cells(cells);
            rules.add(if sum > 0 { cage.with_number("sum", sum.into()) } else { cage })?;
        }
        Ok(())
    };
    add().map_err(|error| format!("in this killer string, {error}"))?;
    let puzzle =
        Puzzle::new(rules, vec![0; shape.cell_count()]).map_err(|error| error.to_string())?;
    Ok(Record::Variant(Box::new(puzzle)))
}
